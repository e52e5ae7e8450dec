#include "query/analysis.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "credence/error.hpp"
#include "model/names.hpp"
#include "query/solver.hpp"

namespace credence::detail {

Probability share_of(Wide part, Wide whole) {
  const Wide share = std::min(part / whole, Wide(1));
  return {share.value(), share.log10()};
}

double log10_of_evidence(Wide weight, const Context& context) {
  const bool any_observed = std::ranges::any_of(context.observed, [](StateId state) { return state != unobserved; });
  return log10_of_evidence(weight, any_observed, !context.likelihoods.empty());
}

void check_target(const Network& network, Target target) {
  if (target.variable >= network.size() || target.state < unobserved ||
      target.state >= std::ssize(network[target.variable].states)) {
    throw InputError("the target is no variable or state of this network");
  }
}

void check_event(const Network& network, Target target) {
  check_target(network, target);
  if (target.is_event()) return;
  const Variable& variable = network[target.variable];
  throw InputError(fmt::format("the target {0} needs a state, as in {0}={1}; its states are {2}", variable.name,
                               variable.states[0], list_names(variable.states)));
}

Likelihood indicator(const Network& network, Target target, bool holds) {
  Likelihood result{target.variable, std::vector<double>(network[target.variable].states.size(), !holds)};
  result.weights[target.state] = holds;
  return result;
}

Context narrowed(Context context, Target target, bool holds) {
  StateId& observed = context.observed[target.variable];
  if (observed == unobserved && (holds || context.network[target.variable].states.size() == 2)) {
    observed = holds ? target.state : 1 - target.state;
  } else {
    context.likelihoods.push_back(indicator(context.network, target, holds));
  }
  return context;
}

Evidence interventions(const Evidence& evidence) {
  Evidence result;
  for (const Finding& finding : evidence.findings()) {
    if (finding.kind == Finding::Kind::intervention) result.add(finding);
  }
  return result;
}

Options for_run(const Options& options, std::size_t index, std::size_t runs) {
  Options part = options;
  if (!options.progress) return part;
  part.progress = [whole = options.progress, index, runs](double done) {
    return whole((static_cast<double>(index) + done) / static_cast<double>(runs));
  };
  if (index > 0 && !part.progress(0)) throw Cancelled();
  return part;
}

}  // namespace credence::detail
