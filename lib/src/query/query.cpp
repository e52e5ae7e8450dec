#include "credence/query.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "credence/error.hpp"
#include "query/engine.hpp"
#include "query/solver.hpp"

namespace credence {
namespace {

using detail::Wide;

double log10_evidence(Wide weight, const Evidence& evidence) {
  const auto is_likelihood = [](const Finding& finding) { return finding.kind == Finding::Kind::likelihood; };
  return detail::log10_of_evidence(weight, !evidence.findings().empty(),
                                   std::ranges::any_of(evidence.findings(), is_likelihood));
}

void check_distinct(const Network& network, std::vector<VariableId> variables) {
  std::ranges::sort(variables);
  if (const auto twice = std::ranges::adjacent_find(variables); twice != variables.end()) {
    throw InputError(fmt::format("{} is named twice; a table takes each variable once", network[*twice].name));
  }
}

}  // namespace

const Marginal& Posterior::operator[](std::string_view variable) const {
  if (!marginals.empty()) {
    const VariableId id = marginals.front().network.id(variable);
    if (id < marginals.size() && marginals[id].id == id) return marginals[id];
    if (const auto found = std::ranges::find(marginals, id, &Marginal::id); found != marginals.end()) return *found;
  }
  throw InputError(fmt::format("{} was not among the targets of this posterior", variable));
}

Posterior posterior(const Network& network, const Evidence& evidence, const std::vector<std::string>& targets,
                    const Options& options) {
  const std::vector<VariableId> ids = detail::targets_or_all(network, targets);
  const auto weights = detail::marginal_weights(detail::resolve(network, evidence), ids, options);
  if (weights.evidence.is_zero()) detail::throw_impossible(network, evidence, options);
  Posterior result{.log10_evidence = log10_evidence(weights.evidence, evidence)};
  result.marginals.reserve(ids.size());
  auto next = weights.probabilities.begin();
  for (const VariableId id : ids) {
    const auto first = std::exchange(next, next + std::ssize(network[id].states));
    result.marginals.push_back({network, id, {first, next}});
  }
  return result;
}

std::vector<StateId> JointTable::states(std::size_t entry) const {
  std::vector<StateId> result(conditions.size() + targets.size());
  for (std::size_t i = result.size(); i-- > 0;) {
    const std::size_t count =
        network[i < conditions.size() ? conditions[i] : targets[i - conditions.size()]].states.size();
    result[i] = static_cast<StateId>(entry % count);
    entry /= count;
  }
  return result;
}

JointTable joint(const Network& network, const std::vector<std::string>& targets, const Evidence& evidence,
                 const Options& options) {
  return conditional(network, targets, {}, evidence, options);
}

JointTable conditional(const Network& network, const std::vector<std::string>& targets,
                       const std::vector<std::string>& conditions, const Evidence& evidence, const Options& options) {
  JointTable table{network, network.ids(conditions), network.ids(targets)};
  std::vector<VariableId> variables = table.conditions;
  variables.insert(variables.end(), table.targets.begin(), table.targets.end());
  check_distinct(network, variables);
  const std::vector<Wide> weights = detail::joint_weights(detail::resolve(network, evidence), variables, options);

  std::ptrdiff_t width = 1;
  for (const VariableId v : table.targets) width *= std::ssize(network[v].states);
  Wide total;
  table.probabilities.reserve(weights.size());
  for (auto row = weights.begin(); row != weights.end(); row += width) {
    const Wide sum = std::accumulate(row, row + width, Wide());
    total += sum;
    for (auto weight = row; weight != row + width; ++weight) {
      table.probabilities.push_back(sum.is_zero() ? std::nullopt : std::optional((*weight / sum).value()));
    }
  }
  if (total.is_zero()) detail::throw_impossible(network, evidence, options);
  table.log10_evidence = log10_evidence(total, evidence);
  return table;
}

Probability probability(const Network& network, const Evidence& event, const Evidence& evidence,
                        const Options& options) {
  Evidence both = evidence, given = evidence;
  for (const Finding& finding : event.findings()) {
    both.add(finding);
    // An intervention is no event: it changes the network for the evidence too.
    if (finding.kind == Finding::Kind::intervention) given.add(finding);
  }
  const Wide whole = detail::evidence_weight(detail::resolve(network, given), options);
  if (whole.is_zero()) detail::throw_impossible(network, given, options);
  const Wide share = detail::evidence_weight(detail::resolve(network, both), options) / whole;
  const double log10 = log10_evidence(share, event);
  return {log10 == 0 ? 1 : share.value(), log10};
}

Cost cost(const Network& network, const Evidence& evidence, const std::vector<std::string>& targets,
          const Options& options) {
  const detail::Context context = detail::resolve(network, evidence);
  detail::Job job(options);
  return detail::Solver(context.network)
      .cost({detail::observations(context), context.likelihoods, detail::targets_or_all(network, targets)}, job);
}

std::string vector_target() { return detail::kernels().target; }

}  // namespace credence
