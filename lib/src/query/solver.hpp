#pragma once

#include "plan/reduce.hpp"
#include "run/runner.hpp"

namespace credence::detail {

/// Where each target's states start in a row of posteriors; the last entry is the row's width.
std::vector<std::size_t> row_layout(const Network& network, std::span<const VariableId> targets);

/// The variables named, or all of them if none is.
std::vector<VariableId> targets_or_all(const Network& network, const std::vector<std::string>& names);

/// The same, with each variable only where it is first named.
std::vector<VariableId> distinct_targets_or_all(const Network& network, const std::vector<std::string>& names);

/// The logarithm of P(evidence), free of the rounding that would show where it is known to be 0, or at most 0.
double log10_of_evidence(Wide weight, bool any_observed, bool any_likelihood);

/// Answers one question after another about one network, each by a plan of its own. For one thread at a time.
class Solver {
 public:
  explicit Solver(const Network& network);

  /// Plans and runs the problem that the reducer holds.
  Solution& solve(Job& job);

  /// Writes each target's posterior to `row`, as row_layout() has it, and returns P(evidence).
  Wide marginals(const Question& question, std::span<double> row, Job& job);
  Cost cost(const Question& question, Job& job);
  /// A quick estimate of the nanoseconds that marginals() takes.
  double estimate(const Question& question);

  Reducer reducer;
  Runner runner;

 private:
  /// Targets that are answered by one plan, as indices into the question's.
  using Group = std::vector<std::uint32_t>;

  bool reduce_for_marginals(Question question, std::span<const VariableId> targets);
  std::vector<Group> separate_groups(const Question& question, double together, double& time, Job& job);
  template <class Answer>
  bool for_each_plan(const Question& question, bool to_run, Job& job, Answer answer);

  const FactorGraph& graph_;
  std::vector<std::size_t> starts_;
};

}  // namespace credence::detail
