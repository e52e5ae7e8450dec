#pragma once

#include <functional>

#include "run/executable.hpp"
#include "run/machine.hpp"

namespace credence::detail {

/// The outputs of a problem, one after another, each [entry][lane] over the problem's full axes.
struct Solution {
  /// Per lane: the total.
  std::array<Wide, most_lanes> weights{};
  /// Marginals or beliefs. Each sums to 1, or is all 0 in a lane whose total is 0.
  std::vector<double> posteriors;
  std::vector<Wide> gradients;
};

/// One slice that has run.
struct SliceRun {
  const Executable::Version& version;
  const Machine& machine;
  /// From 0; a run that starts again in Wide goes back to 0.
  std::size_t index;
  /// Per axis: the state that it is fixed at, or 0. Empty if nothing is sliced.
  std::span<const std::uint32_t> states;
};

/// Runs executables slice by slice, in doubles or else in Wide. Keeps its memory from run to run.
class Runner {
 public:
  /// After this, solve() on one thread allocates nothing.
  void reserve(const Executable& executable, Job& job);

  /// `tables` is as for Machine::run. Slices run in parallel if memory allows, and are visited in order.
  /// `wide` skips the try in doubles.
  void run(const Executable& executable, std::span<const double* const> tables, Job& job,
           const std::function<void(const SliceRun&)>& visit, bool wide = false);

  /// The result holds until the next call.
  Solution& solve(const Executable& executable, std::span<const double* const> tables, Job& job, bool wide = false);

 private:
  struct Slot {
    Machine machine;
    std::vector<const double*> tables;
    std::vector<std::uint32_t> states;
  };

  bool run_version(const Problem& problem, const Executable::Version& version, std::span<const double* const> tables,
                   Job& job, const std::function<void(const SliceRun&)>& visit);
  void add(const Problem& problem, const SliceRun& slice);

  std::vector<Slot> slots_ = std::vector<Slot>(1);
  Solution solution_;
  std::vector<std::size_t> places_;
};

}  // namespace credence::detail
