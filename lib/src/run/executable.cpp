#include "run/executable.hpp"

#include "model/log.hpp"
#include "run/kernels.hpp"

namespace credence::detail {
namespace {

Plan affordable_plan(const Problem& problem, std::optional<Tree> tree, double tree_time, const RunMode& mode,
                     bool may_slice, Job& job) {
  std::optional<Plan> plan = tree ? fit(problem, std::move(*tree), mode, may_slice, job) : std::nullopt;
  if (!plan || plan->time() / 1e9 > job.max_seconds) refuse(cost_of(plan, tree_time, job), job);
  log(LogLevel::info,
      "plan: {} axes, {} steps, {} lanes, {} slices, {:.3g} operations, {:.3g} MB, about {:.3g} s in {}",
      problem.sizes.size(), plan->schedule.steps.size(), mode.lanes, plan->slices, plan->slices * plan->schedule.work,
      plan->bytes() / 1e6, plan->time() / 1e9, mode.wide ? "wide numbers" : kernels().target);
  return std::move(*plan);
}

}  // namespace

Executable::Version::Version(const Problem& problem, Plan fitted)
    : plan(std::move(fitted)), program(problem, plan.tree, plan.sizes, plan.mode, plan.schedule, kernels().width) {}

Executable::Executable(const Problem& source, Search& search, Job& job, std::uint32_t lanes, bool may_slice)
    : problem(source),
      may_slice_(may_slice),
      fast_(source,
            affordable_plan(source, std::move(search.tree()), search.time(), {.lanes = lanes}, may_slice, job)) {}

const Executable::Version& Executable::wide(Job& job) const {
  const std::lock_guard lock(mutex_);
  if (!wide_) {
    Tree tree = fast_.plan.tree;
    tree.measure(problem.sizes);
    const RunMode mode{.lanes = fast_.plan.mode.lanes, .wide = true};
    wide_.emplace(problem, affordable_plan(problem, std::move(tree), fast_.plan.time(), mode, may_slice_, job));
  }
  return *wide_;
}

}  // namespace credence::detail
