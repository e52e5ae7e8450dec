#include "credence/working.hpp"

#include <array>
#include <numeric>

#include "query/engine.hpp"

namespace credence {
namespace {

using detail::Wide;

Probability as_probability(Wide weight) { return {weight.value(), weight.log10()}; }

Evidence interventions_in(const Evidence& evidence) {
  Evidence interventions;
  for (const Finding& finding : evidence.findings()) {
    if (finding.kind == Finding::Kind::intervention) interventions.add(finding);
  }
  return interventions;
}

}  // namespace

Working working(const Network& network, std::string_view variable, const Evidence& evidence, const Options& options) {
  const std::array target{network.id(variable)};
  const std::vector<Wide> products = detail::joint_weights(detail::resolve(network, evidence), target, options);
  const Wide total = std::accumulate(products.begin(), products.end(), Wide());
  if (total.is_zero()) detail::throw_impossible(network, evidence, options);
  const std::vector<Wide> priors =
      detail::joint_weights(detail::resolve(network, interventions_in(evidence)), target, options);

  Working result{network, target[0], {}, as_probability(total)};
  for (std::size_t s = 0; s < priors.size(); ++s) {
    Working::Row row{as_probability(priors[s]), {}, as_probability(products[s]), as_probability(products[s] / total)};
    if (!priors[s].is_zero()) row.likelihood = as_probability(products[s] / priors[s]);
    result.rows.push_back(row);
  }
  return result;
}

}  // namespace credence
