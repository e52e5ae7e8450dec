#include "query/solver.hpp"

#include <algorithm>
#include <numeric>

#include "model/log.hpp"

namespace credence::detail {
namespace {

/// Reducing costs about this many nanoseconds per variable in play.
constexpr double reduce_overhead = 200;

}  // namespace

std::vector<std::size_t> row_layout(const Network& network, std::span<const VariableId> targets) {
  std::vector<std::size_t> starts{0};
  for (const VariableId v : targets) starts.push_back(starts.back() + network[v].states.size());
  return starts;
}

std::vector<VariableId> targets_or_all(const Network& network, const std::vector<std::string>& names) {
  if (!names.empty()) return network.ids(names);
  std::vector<VariableId> all(network.size());
  std::iota(all.begin(), all.end(), 0);
  return all;
}

std::vector<VariableId> distinct_targets_or_all(const Network& network, const std::vector<std::string>& names) {
  std::vector<VariableId> distinct;
  std::vector<bool> taken(network.size());
  for (const VariableId v : targets_or_all(network, names)) {
    if (!taken[v]) distinct.push_back(v);
    taken[v] = true;
  }
  return distinct;
}

double log10_of_evidence(Wide weight, bool any_observed, bool any_likelihood) {
  if (any_likelihood) return weight.log10();
  return any_observed ? std::min(0.0, weight.log10()) : 0;
}

Solver::Solver(const Network& network) : reducer(factor_graph(network)), graph_(factor_graph(network)) {}

Solution& Solver::solve(Job& job) {
  Search search(reducer.problem);
  search.improve(1, job);
  return runner.solve(Executable(reducer.problem, search, job), reducer.tables, job);
}

bool Solver::reduce_for_marginals(Question question, std::span<const VariableId> targets) {
  question.targets = targets;
  question.prune = true;
  if (!reducer.reduce(question)) return false;
  for (const VariableId v : targets) {
    if (reducer.axis(v) != none) reducer.problem.wanted.push_back(reducer.axis(v));
  }
  return true;
}

double Solver::estimate(const Question& question) {
  const double time = reduce_for_marginals(question, question.targets) ? Search(reducer.problem).time() : 0;
  return time + reduce_overhead * static_cast<double>(reducer.in_play().size());
}

/// A target below the evidence ties its parents together only for its own sake. So where one plan for all is dear,
/// each lowest target may get a plan of its own, shared with its ancestors. Empty if that is not clearly cheaper than
/// `together`; otherwise `time` is their estimate. The reducer must hold the whole question.
std::vector<Solver::Group> Solver::separate_groups(const Question& question, double together, double& time, Job& job) {
  std::vector<Group> waiting(graph_.size());
  for (std::uint32_t i = 0; i < question.targets.size(); ++i) waiting[question.targets[i]].push_back(i);
  const std::vector<VariableId> upward(reducer.in_play().rbegin(), reducer.in_play().rend());

  Question part = question;
  part.targets = {};
  const double base = estimate(part);
  std::vector<std::uint8_t> above(graph_.size());
  for (const VariableId v : reducer.in_play()) above[v] = true;
  std::vector<VariableId> lowest;
  for (const VariableId v : upward) {
    if (!above[v]) lowest.push_back(v);
    for (const VariableId parent : graph_.parents(v)) above[parent] = true;
  }
  // A longer search does more for one large plan than for many small ones.
  const double bound = together / 3;
  if (lowest.size() < 2 || base * static_cast<double>(lowest.size()) > bound) return {};

  std::vector<Group> groups;
  time = 0;
  for (const VariableId& v : lowest) {
    part.targets = {&v, 1};
    if (time += estimate(part); time > bound) return {};
    Group& group = groups.emplace_back();
    for (const VariableId member : reducer.in_play()) {
      group.insert(group.end(), waiting[member].begin(), waiting[member].end());
      waiting[member].clear();
    }
    job.poll();
  }
  log(LogLevel::info, "{} separate plans of about {:.3g} s in all, in place of one of {:.3g} s", groups.size(),
      time / 1e9, together / 1e9);
  return groups;
}

/// Calls `answer(search, group, job)` with the reducer set up for each group of targets; a null group is all of them.
/// False if the evidence is seen to be impossible.
template <class Answer>
bool Solver::for_each_plan(const Question& question, bool to_run, Job& job, Answer answer) {
  constexpr double worth_separating = 30;  // times the cost of planning
  if (!reduce_for_marginals(question, question.targets)) return false;
  Search search(reducer.problem);
  if (search.time() > worth_separating * search.effort() + 1e6) {
    double time = 0;
    const std::vector<Group> groups = separate_groups(question, search.time(), time, job);
    if (to_run && !groups.empty() && time / 1e9 > job.max_seconds) {
      // No single plan may show what they cost together.
      if (const Cost all = cost(question, job); !all.affordable) refuse(all, job);
    }
    std::vector<VariableId> targets;
    job.expect(static_cast<double>(groups.size()));
    for (const Group& group : groups) {
      targets.clear();
      for (const std::uint32_t i : group) targets.push_back(question.targets[i]);
      if (!reduce_for_marginals(question, targets)) return false;
      Search own(reducer.problem);
      Job part(job, 1);
      own.improve(1, part);
      answer(own, &group, part);
      job.advance(1);
    }
    if (!groups.empty()) return true;
    reduce_for_marginals(question, question.targets);
  }
  search.improve(1, job);
  answer(search, nullptr, job);
  return true;
}

Wide Solver::marginals(const Question& question, std::span<double> row, Job& job) {
  starts_.assign(1, 0);
  for (const VariableId v : question.targets) starts_.push_back(starts_.back() + graph_.sizes[v]);
  std::ranges::fill(row, 0);
  Wide weight;
  const bool possible = for_each_plan(question, true, job, [&](Search& search, const Group* group, Job& part) {
    const Solution& solution = runner.solve(Executable(reducer.problem, search, part), reducer.tables, part);
    weight = solution.weights[0] * reducer.constant;
    const double* next = solution.posteriors.data();
    for (std::size_t k = 0; k < (group ? group->size() : question.targets.size()); ++k) {
      const std::size_t i = group ? (*group)[k] : k;
      const VariableId v = question.targets[i];
      for (const std::uint32_t state : reducer.states(v))
        row[starts_[i] + state] = reducer.axis(v) == none ? 1 : *next++;
    }
  });
  if (possible && !weight.is_zero()) return weight;
  std::ranges::fill(row, 0);
  return {};
}

Cost Solver::cost(const Question& question, Job& job) {
  Cost total;
  for_each_plan(question, false, job, [&](Search& search, const Group* /*group*/, Job& part) {
    auto& tree = search.tree();
    const Cost one =
        cost_of(tree ? fit(reducer.problem, std::move(*tree), {}, true, part) : std::nullopt, search.time(), part);
    total = {.operations = total.operations + one.operations,
             .seconds = total.seconds + one.seconds,
             .bytes = std::max(total.bytes, one.bytes),
             .largest_table = std::max(total.largest_table, one.largest_table),
             .slices = std::max(total.slices, one.slices),
             .affordable = total.affordable && one.affordable && total.seconds + one.seconds <= job.max_seconds};
  });
  return total;
}

}  // namespace credence::detail
