#pragma once

#include <optional>

#include "credence/query.hpp"
#include "plan/schedule.hpp"
#include "system/job.hpp"

namespace credence::detail {

/// A tree made to fit in memory. A sliced axis is fixed at each of its states in turn, and the runs are added up.
struct Plan {
  Tree tree;
  /// Those of the problem, with 1 for a sliced axis.
  std::vector<std::uint32_t> sizes;
  std::vector<Axis> sliced{};
  double slices = 1;
  RunMode mode{};
  /// Of one slice.
  Schedule schedule{};

  double bytes() const { return static_cast<double>(schedule.entries) * (mode.wide ? 16 : 8); }
  /// Modelled nanoseconds on one core, the first touch of the arena included.
  double time() const { return slices * schedule.time + 0.3 * bytes(); }
};

/// The fastest plan found that keeps to the job's memory, by checkpoints and slices; empty if there is none.
std::optional<Plan> fit(const Problem& problem, Tree tree, const RunMode& mode, bool may_slice, Job& job);

/// `tree_time` is the estimate to give where there is no plan.
Cost cost_of(const std::optional<Plan>& plan, double tree_time, const Job& job);

/// Throws TooCostly, with the estimate and the way out.
[[noreturn]] void refuse(const Cost& cost, const Job& job);

}  // namespace credence::detail
