#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "credence/error.hpp"
#include "credence/text.hpp"
#include "query/engine.hpp"
#include "query/solver.hpp"
#include "run/traceback.hpp"

namespace credence::detail {
namespace {

/// A state per axis.
struct Path {
  Wide weight;
  std::vector<std::uint32_t> states;
};

/// Lists the best paths of one slice in order (Lawler 1972). Every path but the first leaves an earlier one at one
/// step and takes the best choices from there on, so its weight is known before it is walked.
class BestPaths {
 public:
  BestPaths(const SliceRun& slice, std::size_t count)
      : traceback_(slice, true), count_(count), best_(slice.machine.weight(0)) {}

  /// Those that weigh more than `floor`.
  std::vector<Path> find(Wide floor, Job& job) {
    paths_.push_back({best_, traceback_.start()});
    complete(0);
    while (paths_.size() < count_ && !forks_.empty() && floor < forks_.begin()->weight) {
      const Fork fork = forks_.extract(forks_.begin()).value();
      paths_.push_back({fork.weight, paths_[fork.path].states});
      traceback_.choose(fork.step, fork.choice, paths_.back().states);
      complete(fork.step + 1);
      job.poll();
    }
    return std::move(paths_);
  }

 private:
  struct Fork {
    Wide weight;
    std::size_t path, step, choice;

    bool operator<(const Fork& other) const {
      if (!(weight == other.weight)) return other.weight < weight;
      return std::tie(path, step, choice) < std::tie(other.path, other.step, other.choice);
    }
  };

  /// Takes the best choices for the newest path, and notes the others.
  void complete(std::size_t first_step) {
    Path& path = paths_.back();
    const std::size_t room = count_ - paths_.size();
    for (std::size_t step = first_step; step < traceback_.steps(); ++step) {
      traceback_.weigh(step, path.states, weights_);
      const std::size_t best = std::max_element(weights_.begin(), weights_.end()) - weights_.begin();
      traceback_.choose(step, best, path.states);
      for (std::size_t choice = 0; room > 0 && choice < weights_.size(); ++choice) {
        if (choice == best || weights_[choice].is_zero()) continue;
        const Fork fork{path.weight * (weights_[choice] / weights_[best]), paths_.size() - 1, step, choice};
        if (forks_.size() < room || fork < *forks_.rbegin()) forks_.insert(fork);
        if (forks_.size() > room) forks_.erase(std::prev(forks_.end()));
      }
    }
  }

  Traceback traceback_;
  std::size_t count_;
  Wide best_;
  std::vector<Path> paths_;
  std::set<Fork> forks_;
  std::vector<Wide> weights_;
};

/// Marks the axes to maximise. Beside summed axes, each gets a table of ones, which holds it back until they are gone.
void mark_maximised(Reducer& reducer, std::span<const VariableId> variables) {
  Problem& problem = reducer.problem;
  problem.traceback = true;
  problem.maximised.assign(problem.sizes.size(), false);
  for (const VariableId v : variables) {
    if (reducer.axis(v) != none) problem.maximised[reducer.axis(v)] = true;
  }
  if (std::find(problem.maximised.begin(), problem.maximised.end(), false) == problem.maximised.end()) return;
  for (Axis axis = 0; axis < problem.sizes.size(); ++axis) {
    if (problem.maximised[axis]) reducer.add_ones({&axis, 1});
  }
}

}  // namespace

BestAssignments best_assignments(const Context& context, std::span<const VariableId> variables, std::size_t count,
                                 const Options& options) {
  Job job(options);
  Solver solver(context.network);
  Reducer& reducer = solver.reducer;
  const std::vector<Observation> observed = observations(context);
  if (count == 0 ||
      !reducer.reduce({.observed = observed, .likelihoods = context.likelihoods, .targets = variables, .prune = true}))
    return {};
  mark_maximised(reducer, variables);

  double assignments = 1;
  for (const VariableId v : variables) assignments *= static_cast<double>(reducer.states(v).size());
  const double bytes =
      std::min(assignments, static_cast<double>(count)) * (12.0 * static_cast<double>(reducer.in_play().size()) + 200);
  if (bytes > job.bytes) {
    throw TooCostly(fmt::format("{} explanations would take {} of memory; ask for fewer, or raise --memory", count,
                                format_bytes(bytes)));
  }

  Search search(reducer.problem);
  search.improve(1, job);
  const Executable executable(reducer.problem, search, job);
  std::vector<Path> best;
  solver.runner.run(executable, reducer.tables, job, [&](const SliceRun& slice) {
    if (slice.index == 0) best.clear();
    const Wide floor = best.size() == count ? best.back().weight : Wide();
    if (!(floor < slice.machine.weight(0))) return;
    for (Path& path : BestPaths(slice, count).find(floor, job)) best.push_back(std::move(path));
    std::stable_sort(best.begin(), best.end(), [](const Path& a, const Path& b) { return b.weight < a.weight; });
    best.resize(std::min(count, best.size()));
  });

  BestAssignments result;
  if (const Executable::Version& fast = executable.fast();
      fast.plan.slices == 1 && fast.plan.time() < search.effort()) {
    Machine machine(Machine::Steps::all_sum);
    if (machine.run(fast.program, reducer.tables, 1, job)) result.evidence = machine.weight(0) * reducer.constant;
  }
  for (const Path& path : best) {
    Assignment& assignment = result.best.emplace_back();
    assignment.states.reserve(variables.size());
    assignment.weight = path.weight * reducer.constant;
    for (const VariableId v : variables) {
      assignment.states.push_back(
          static_cast<StateId>(reducer.states(v)[reducer.axis(v) == none ? 0 : path.states[reducer.axis(v)]]));
    }
  }
  std::sort(result.best.begin(), result.best.end(), [](const Assignment& a, const Assignment& b) {
    return a.weight == b.weight ? a.states < b.states : b.weight < a.weight;
  });
  return result;
}

}  // namespace credence::detail
