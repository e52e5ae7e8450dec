#pragma once

#include <optional>
#include <vector>

#include "plan/problem.hpp"
#include "run/wide.hpp"
#include "stats/random.hpp"

namespace credence::detail {

/// A few variables whose joint full conditional is drawn exactly: eliminate them one by one, then walk back (Dawid
/// 1992). The engine plans one large problem at length; a sampler has thousands of tiny ones, each run thousands of
/// times, so a block lists every offset beforehand and keeps every table.
class Block {
 public:
  /// What weigh() leaves for the walk back. One may serve many blocks in turn.
  struct Scratch {
    /// Per step, a row for each combination of the variables still to go, and each row's sum.
    std::vector<double> weights, sums;
    std::vector<double> masses;
    std::vector<std::uint32_t> rows;
  };

  /// None if a pass would take more than `most_work` multiplications. The leaves' entries must be at most 1.
  static std::optional<Block> plan(const Problem& problem, double most_work);

  double work() const { return work_; }
  /// The modelled nanoseconds of weigh() and a walk back.
  double time() const { return 1.2 * work_ + 20 * static_cast<double>(steps_.size()); }
  double bytes() const { return sizeof(Block) + sizeof(Step) * steps_.size() + 4.0 * code_.size(); }

  /// The sum over all states. Leaf i begins at `numbers + starts[i]`. The calls below need a sum above 0.
  Wide weigh(const double* numbers, const std::uint32_t* starts, Scratch& scratch) const;

  /// Calls `chosen(axis, state)` for each variable and `used(leaf, offset)` for each leaf's entry, for one draw.
  template <class Chosen, class Used>
  void draw(Scratch& scratch, Random& random, Chosen chosen, Used used) const {
    for (std::size_t i = steps_.size(); i-- > 0;) {
      const Step& step = steps_[i];
      const std::uint32_t row = step.rows == 1 ? 0 : scratch.rows[i] - step.sums;
      const std::uint32_t state =
          random.choose(&scratch.weights[step.weights + row * step.size], step.size, scratch.sums[step.sums + row]);
      chosen(step.axis, state);
      const std::uint32_t* input = &code_[step.code];
      for (std::uint32_t k = 0; k < step.leaves; ++k, input += 2 + step.rows)
        used(input[0], input[2 + row] + state * input[1]);
      for (std::uint32_t k = 0; k < step.messages; ++k, input += 2 + step.rows)
        scratch.rows[input[0]] = input[2 + row] + state * input[1];
    }
  }

  /// Adds, to `counts` laid out like the numbers, how often each entry is used by this many draws, or is expected to
  /// be. Both use the scratch up.
  void add_drawn(Scratch& scratch, Random& random, double draws, const std::uint32_t* starts, double* counts) const;
  void add_expected(Scratch& scratch, double draws, const std::uint32_t* starts, double* counts) const;

 private:
  struct Step {
    Axis axis;
    std::uint32_t size, rows;
    /// How many of its inputs are leaves, and how many are the sums of earlier steps.
    std::uint32_t leaves, messages;
    /// Where it begins in `code_` and in the scratch.
    std::uint32_t code, weights, sums;
    bool root;
  };
  class Planner;

  template <std::uint32_t Size, class Number>
  void run_step(const Step& step, const double* numbers, const std::uint32_t* starts, Number* weights,
                Number* sums) const;
  Wide weigh_wide(const double* numbers, const std::uint32_t* starts, Scratch& scratch) const;
  template <class Split>
  void spread(Scratch& scratch, double draws, const std::uint32_t* starts, double* counts, Split split) const;

  std::vector<Step> steps_;
  /// For each input of each step: its leaf or step, its stride along the step's axis, and its offset for each row.
  std::vector<std::uint32_t> code_;
  std::uint32_t weights_ = 0, sums_ = 0;
  double work_ = 0;
};

}  // namespace credence::detail
