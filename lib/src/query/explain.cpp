#include "credence/explain.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "credence/error.hpp"
#include "query/retraction.hpp"
#include "query/solver.hpp"

namespace credence {
namespace {

using detail::Odds;
using detail::Wide;

/// log2(above / below), and exactly 0 where they differ by rounding alone.
double bits(Wide above, Wide below) {
  if (below.is_zero()) return above.is_zero() ? NAN : HUGE_VAL;
  const double logarithm = (above / below).log10() * std::numbers::ln10;
  return std::abs(logarithm) <= detail::rounding ? 0 : logarithm / std::numbers::ln2;
}

/// The probability of each finding on its own, under the interventions.
std::vector<Wide> own_weights(const detail::Context& before, const std::vector<Finding>& findings,
                              const Options& options) {
  const Network& network = before.network;
  std::vector<VariableId> variables;
  variables.reserve(findings.size());
  for (const Finding& finding : findings) variables.push_back(network.id(finding.variable));
  std::ranges::sort(variables);
  variables.erase(std::unique(variables.begin(), variables.end()), variables.end());
  const std::vector<double> marginals = detail::marginal_weights(before, variables, options).probabilities;
  const std::vector<std::size_t> starts = detail::row_layout(network, variables);

  std::vector<Wide> weights;
  for (const Finding& finding : findings) {
    const detail::Likelihood likelihood{network.id(finding.variable), detail::weights_of(network, finding)};
    const std::size_t first = starts[std::ranges::lower_bound(variables, likelihood.variable) - variables.begin()];
    Wide sum;
    for (std::size_t s = 0; s < likelihood.weights.size(); ++s)
      sum += Wide(marginals[first + s]) * likelihood.weights[s];
    if (sum < Wide(1e-280) * std::ranges::max(likelihood.weights)) {  // the marginal may have lost it
      detail::Context alone = before;
      alone.likelihoods.push_back(likelihood);
      sum = detail::evidence_weight(alone, options);
    }
    weights.push_back(sum);
  }
  return weights;
}

/// Adds what needs the network without its observations. The findings are still in the order of the evidence.
void add_prior_and_conflict(EvidenceEffects& effects, const Evidence& evidence, Wide total,
                            const std::vector<Odds>& retracted, const Options& options) {
  const detail::Context before = detail::resolve(effects.target.network, detail::interventions(evidence));
  effects.prior = detail::target_odds(before, effects.target.event[0], options).probability();
  const std::vector<Wide> own = own_weights(before, evidence.findings(), options);
  Wide product = 1;
  for (std::size_t i = 0; i < own.size(); ++i) {
    if (evidence.findings()[i].kind == Finding::Kind::intervention) continue;
    product *= own[i];
    effects.findings[i].conflict = bits(own[i] * retracted[i].total(), total);
  }
  const double conflict = bits(product, total);
  effects.conflict = std::abs(conflict) <= detail::rounding * static_cast<double>(own.size()) ? 0 : conflict;
}

}  // namespace

EvidenceEffects explain(const Network& network, Target target, const Evidence& evidence, std::size_t count,
                        const Options& options) {
  detail::check_event(network, target);
  const detail::Context context = detail::resolve(network, evidence);
  const Odds odds = detail::target_odds(context, target, detail::for_run(options, 0, 3));
  if (odds.total().is_zero()) detail::throw_impossible(network, evidence, options);
  EvidenceEffects effects{.target = {network, {target}, odds.probability()},
                          .log10_evidence = detail::log10_of_evidence(odds.total(), context)};

  const std::vector<Odds> retracted = detail::retract_each(network, evidence, target, detail::for_run(options, 1, 3));
  for (std::size_t i = 0; i < retracted.size(); ++i) {
    const Odds& rest = retracted[i];
    effects.findings.push_back({evidence.findings()[i],
                                rest.total().is_zero() ? std::nullopt : std::optional(rest.probability()),
                                bits(odds.yes * rest.no, odds.no * rest.yes)});
  }
  try {
    add_prior_and_conflict(effects, evidence, odds.total(), retracted, detail::for_run(options, 2, 3));
  } catch (const TooCostly&) {
    effects.conflict.reset();
  }

  std::ranges::stable_sort(effects.findings, std::greater(), [](const FindingEffect& effect) {
    return std::isnan(effect.weight) ? -1 : std::abs(effect.weight);
  });
  effects.findings.resize(std::min(count, effects.findings.size()));
  return effects;
}

}  // namespace credence
