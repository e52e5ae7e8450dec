#pragma once

#include <boost/container/small_vector.hpp>

#include "run/runner.hpp"

namespace credence::detail {

/// Walks from the roots of a finished forward pass to its leaves. Each step chooses states for the axes that it
/// eliminated, given those chosen above it: the best for an explanation, or at random for a sample.
class Traceback {
 public:
  /// Takes the steps that maximise, or those that sum. The slice's machine must not run again meanwhile.
  Traceback(const SliceRun& slice, bool maximising);

  /// Steps are numbered from the roots down.
  std::size_t steps() const { return steps_.size(); }
  /// A state per axis, with the sliced ones set.
  const std::vector<std::uint32_t>& start() const { return start_; }
  /// Whether the step's weights are the same whatever was chosen above it.
  bool unconditional(std::size_t step) const { return steps_[step].given[0].empty() && steps_[step].given[1].empty(); }

  /// The weight of each choice at a step, up to a common factor.
  void weigh(std::size_t step, std::span<const std::uint32_t> states, std::vector<Wide>& weights) const;
  void choose(std::size_t step, std::size_t choice, std::span<std::uint32_t> states) const;

 private:
  template <class T>
  using Few = boost::container::small_vector<T, 4>;
  struct Term {
    Axis axis;
    std::uint32_t stride;
  };
  struct Chosen {
    Axis axis;
    std::uint32_t count;
    std::array<std::uint32_t, 2> stride;
  };
  struct Step {
    std::array<Program::Address, 2> tables;
    std::array<Few<Term>, 2> given;
    /// The first changes fastest.
    Few<Chosen> chosen;
  };

  const Program& program_;
  const Machine& machine_;
  std::vector<Step> steps_;
  std::vector<std::uint32_t> start_;
};

}  // namespace credence::detail
