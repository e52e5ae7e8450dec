#include "credence/suggest.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "query/analysis.hpp"
#include "query/divergence.hpp"
#include "query/solver.hpp"

namespace credence {
namespace {

using detail::MarginalWeights;
using detail::Wide;

std::vector<VariableId> open_candidates(const detail::Context& context, Target target,
                                        const std::vector<std::string>& names) {
  std::vector<VariableId> candidates = detail::targets_or_all(context.network, names);
  std::ranges::sort(candidates);
  candidates.erase(std::unique(candidates.begin(), candidates.end()), candidates.end());
  std::erase_if(candidates, [&](VariableId v) { return v == target.variable || context.observed[v] != unobserved; });
  return candidates;
}

/// The candidates' marginals under each possible answer about the target.
std::vector<MarginalWeights> weigh_answers(const detail::Context& context, Target target,
                                           std::span<const VariableId> candidates, const Options& options) {
  const std::size_t count = target.is_event() ? 2 : context.network[target.variable].states.size();
  std::vector<MarginalWeights> answers;
  for (std::size_t i = 0; i < count; ++i) {
    const detail::Context answered = target.is_event()
                                         ? narrowed(context, target, i == 0)
                                         : narrowed(context, {target.variable, static_cast<StateId>(i)}, true);
    MarginalWeights answer = marginal_weights(answered, candidates, detail::for_run(options, i, count));
    if (!answer.evidence.is_zero()) answers.push_back(std::move(answer));
  }
  return answers;
}

/// In nats. An answer that is all but certain takes its logarithm from the sum of the others.
Wide entropy(const std::vector<MarginalWeights>& answers, Wide total) {
  const auto likeliest = std::ranges::max_element(answers, std::less(), &MarginalWeights::evidence);
  Wide sum, others;
  for (auto answer = answers.begin(); answer != answers.end(); ++answer) {
    if (answer == likeliest) continue;
    others += answer->evidence;
    sum += answer->evidence * ((total / answer->evidence).log10() * std::numbers::ln10);
  }
  return (sum + likeliest->evidence * std::log1p((others / likeliest->evidence).value())) / total;
}

/// What one state of a candidate adds to its mutual information with the target, in nats.
Wide information(const std::vector<MarginalWeights>& answers, Wide total, std::size_t place) {
  Wide expected, sum;
  for (const MarginalWeights& answer : answers) expected += answer.evidence * answer.probabilities[place];
  if (expected.is_zero()) return {};
  expected = expected / total;
  for (const MarginalWeights& answer : answers) {
    const Wide found = answer.probabilities[place];
    if (std::abs((found / expected).value() - 1) <= detail::rounding) continue;
    sum += answer.evidence * detail::divergence(found, expected);
  }
  return sum / total;
}

}  // namespace

std::string Suggestions::target_name() const {
  const Variable& variable = network[target.variable];
  return target.is_event() ? variable.name + "=" + variable.states[target.state] : variable.name;
}

Suggestions suggest(const Network& network, Target target, const Evidence& evidence,
                    const std::vector<std::string>& candidates, std::size_t count, const Options& options) {
  detail::check_target(network, target);
  const detail::Context context = detail::resolve(network, evidence);
  const std::vector<VariableId> variables = open_candidates(context, target, candidates);
  const std::vector<MarginalWeights> answers = weigh_answers(context, target, variables, options);
  if (answers.empty()) detail::throw_impossible(network, evidence, options);
  Wide total;
  for (const MarginalWeights& answer : answers) total += answer.evidence;

  const Wide whole = entropy(answers, total);
  Suggestions result{network, target, whole.value() / std::numbers::ln2, {}, log10_of_evidence(total, context)};
  std::size_t place = 0;
  for (const VariableId v : variables) {
    Wide sum;
    for (std::size_t s = 0; s < network[v].states.size(); ++s) sum += information(answers, total, place++);
    sum = std::min(sum, whole);
    result.ranking.push_back({v, sum.value() / std::numbers::ln2, whole.is_zero() ? 0 : (sum / whole).value()});
  }
  std::ranges::stable_sort(result.ranking, std::greater(), &Suggestion::share);
  result.ranking.resize(std::min(count, result.ranking.size()));
  return result;
}

}  // namespace credence
