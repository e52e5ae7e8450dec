#include "plan/plan.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "credence/error.hpp"
#include "credence/text.hpp"
#include "model/log.hpp"
#include "plan/anneal.hpp"

namespace credence::detail {
namespace {

/// Offsets are 32 bits wide.
constexpr double most_entries = 2e9;
constexpr double most_slices = 1e15;
/// An arena of this size stays in the caches, so slicing it further cannot pay.
constexpr double cached_bytes = 8e6;

double largest_table(const Tree& tree) {
  double largest = 1;
  for (const Tree::Node& node : tree.nodes) largest = std::max(largest, node.size);
  return largest;
}

/// The axis that takes the most memory away for the least work added; `none` if no axis is left.
Axis best_to_slice(const Problem& problem, const Plan& plan) {
  const Tree& tree = plan.tree;
  std::vector<double> time_with(plan.sizes.size()), mass_with(plan.sizes.size());
  std::vector<std::uint32_t> seen(plan.sizes.size(), none);
  double time = 0, mass = 0;
  for (std::uint32_t i = 0; i < tree.nodes.size(); ++i) {
    const Tree::Node& node = tree.nodes[i];
    // Large tables count for more than their size: checkpoints can do nothing about them.
    const double own_mass = node.size * std::sqrt(node.size), own_time = step_time(node.work, node.size);
    mass += own_mass;
    for (const Axis axis : tree.axes_of(i)) mass_with[axis] += own_mass;
    if (node.is_leaf()) continue;
    time += own_time;
    for (const std::uint32_t child : {node.left, node.right}) {
      for (const Axis axis : tree.axes_of(child)) time_with[axis] += std::exchange(seen[axis], i) == i ? 0 : own_time;
    }
  }
  Axis best = none;
  double most = -1;
  for (Axis axis = 0; axis < plan.sizes.size(); ++axis) {
    const double size = plan.sizes[axis];
    // Slices are combined last, and a sum may not come after a maximum.
    if (size == 1 || (!problem.maximised.empty() && !problem.maximised[axis])) continue;
    const double saved = -std::log1p(-mass_with[axis] / mass * (1 - 1 / size));
    const double added = std::log1p((size - 1) * std::max(0.0, 1 - time_with[axis] / time));
    if (const double merit = saved / (added + 0.03 * std::log(size)); merit > most) {
      most = merit;
      best = axis;
    }
  }
  return best;
}

/// Slices one more axis, and lets the tree adapt to it.
bool slice(const Problem& problem, Plan& plan, Job& job) {
  const Axis axis = best_to_slice(problem, plan);
  if (axis == none) return false;
  plan.slices *= std::exchange(plan.sizes[axis], 1);
  plan.sliced.push_back(axis);
  plan.tree.measure(plan.sizes);

  const double effort = std::min(0.015 * plan.slices * forward_time(plan.tree), 1e8);
  const auto sweeps = static_cast<std::size_t>(effort / sweep_effort(plan.tree));
  const std::size_t chains = effort > 4e6 && sweeps >= 16 ? 2 : 1;
  if (sweeps >= 8) plan.tree = anneal(plan.tree, plan.sizes, {sweeps / chains, 4, 20, axis}, chains, job);
  return plan.slices < most_slices;
}

/// Schedules the plan with as few checkpoints as will fit.
bool schedule_within(const Problem& problem, Plan& plan, double bytes) {
  if (largest_table(plan.tree) * plan.mode.lanes > most_entries) return false;
  for (const double ratio : {0, 2, 4, 8, 16, 64, 256}) {
    plan.mode.checkpoint_ratio = ratio;
    plan.schedule = make_schedule(problem, plan.tree, plan.sizes, plan.mode);
    if (plan.bytes() <= bytes) return true;
    if (problem.wanted.empty()) break;
  }
  return false;
}

}  // namespace

std::optional<Plan> fit(const Problem& problem, Tree tree, const RunMode& mode, bool may_slice, Job& job) {
  Plan plan{.tree = std::move(tree), .sizes = problem.sizes, .mode = mode};
  std::optional<Plan> best;
  do {
    const bool fits = schedule_within(problem, plan, job.bytes);
    const bool done = fits && (!may_slice || (plan.bytes() <= cached_bytes && plan.mode.checkpoint_ratio == 0));
    if (done && !best) return plan;
    log(LogLevel::debug, "slices: {} of {:.3g} MB, checkpoint ratio {}, {:.3g} s", plan.slices, plan.bytes() / 1e6,
        plan.mode.checkpoint_ratio, plan.time() / 1e9);
    if (fits && (!best || plan.time() < best->time())) best = plan;
    if (done || (best && plan.time() > 1.3 * best->time())) break;
    if (!best && plan.slices * forward_time(plan.tree) > 1e11 * job.max_seconds && plan.slices > 1e6) break;
  } while (may_slice && slice(problem, plan, job));
  return best;
}

Cost cost_of(const std::optional<Plan>& plan, double tree_time, const Job& job) {
  if (!plan) return {.operations = tree_time * 3, .seconds = tree_time / 1e9, .bytes = 0, .affordable = false};
  return {.operations = plan->slices * plan->schedule.work,
          .seconds = plan->time() / 1e9,
          .bytes = plan->bytes(),
          .largest_table = largest_table(plan->tree),
          .slices = plan->slices,
          .affordable = plan->time() / 1e9 <= job.max_seconds};
}

void refuse(const Cost& cost, const Job& job) {
  const std::string memory = format_bytes(job.bytes), time = format_duration(cost.seconds);
  if (cost.seconds <= job.max_seconds) {
    throw TooCostly(fmt::format("no plan for the exact answer fits in {} of memory; raise --memory", memory));
  }
  const std::string limit = format_duration(job.max_seconds);
  if (cost.bytes == 0) {
    throw TooCostly(
        fmt::format("the best plan found for the exact answer would take over {}, and the limit is {} (--max-seconds); "
                    "observe more variables, name fewer targets, or approximate the posteriors with query --method",
                    time, limit));
  }
  throw TooCostly(fmt::format(
      "the exact answer would take about {} on one core, in {} of memory, and the limit is {}; "
      "allow it with --max-seconds {:.0f}{}",
      time, format_bytes(cost.bytes), limit, std::pow(10, std::max(0.0, std::ceil(std::log10(cost.seconds * 1.5)))),
      cost.slices > 1 ? ", or shorten it with more --memory" : ""));
}

}  // namespace credence::detail
