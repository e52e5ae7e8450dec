#include "model/context.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "credence/error.hpp"
#include "model/names.hpp"
#include "model/network_data.hpp"

namespace credence::detail {
namespace {

using Kind = Finding::Kind;

std::vector<double> range_weights(const Network& network, VariableId id, const Finding& finding) {
  const Variable& variable = network[id];
  if (finding.numbers.size() != 2 || !(finding.numbers[0] <= finding.numbers[1])) {
    throw InputError(fmt::format("{}: expected a range from a low number to a high one", to_string(finding)));
  }
  const double low = finding.numbers[0], high = finding.numbers[1];
  std::vector<double> weights = state_values(variable);
  if (weights.empty()) {
    throw InputError(fmt::format("{} is not numeric, so it has no range; its states are {}", variable.name,
                                 list_names(variable.states)));
  }
  if (!variable.edges.empty() && low == high) {
    return weights_of(network, {Kind::is, variable.name, {fmt::format("{}", low)}});
  }
  for (std::size_t i = 0; i < weights.size(); ++i) {
    if (variable.edges.empty()) {
      weights[i] = low <= weights[i] && weights[i] <= high;
    } else {
      const double from = variable.edges[i], to = variable.edges[i + 1];
      weights[i] = std::max(0.0, std::min(high, to) - std::max(low, from)) / (to - from);
    }
  }
  return weights;
}

const std::vector<double>& likelihood_weights(const Variable& variable, const std::vector<double>& weights) {
  if (weights.size() != variable.states.size()) {
    throw InputError(fmt::format("the likelihood of {} has {} weights; expected {}, one for each of {}", variable.name,
                                 weights.size(), variable.states.size(), list_names(variable.states)));
  }
  for (const double weight : weights) {
    if (!std::isfinite(weight) || weight < 0) {
      throw InputError(fmt::format("the likelihood of {} has the weight {}; expected a finite number, 0 or more",
                                   variable.name, weight));
    }
  }
  return weights;
}

StateId only_state(const Network& network, VariableId id, const Finding& finding) {
  if (finding.states.size() != 1) throw InputError(fmt::format("{}: expected one state", to_string(finding)));
  return network.state(id, finding.states[0]);
}

Network cut_arcs(const Network& network, const std::map<VariableId, StateId>& settings) {
  auto variables = network.data().variables;
  std::vector<std::vector<VariableId>> parents(network.size());
  for (VariableId v = 0; v < network.size(); ++v) {
    if (!settings.contains(v)) parents[v].assign(network.parents(v).begin(), network.parents(v).end());
  }
  for (const auto& [id, state] : settings) {
    Variable set = network[id];
    set.parents.clear();
    set.counts.clear();
    set.distribution.clear();
    set.noisy_max.reset();
    set.table.assign(set.states.size(), 0);
    set.table[state] = 1;
    variables[id] = std::make_shared<const Variable>(std::move(set));
  }
  return Network(std::make_shared<const NetworkData>(network.info(), std::move(variables), Dag(parents)));
}

}  // namespace

std::vector<double> weights_of(const Network& network, const Finding& finding) {
  const VariableId id = network.id(finding.variable);
  if (finding.kind == Kind::range) return range_weights(network, id, finding);
  if (finding.kind == Kind::likelihood) return likelihood_weights(network[id], finding.numbers);
  const bool excluded = finding.kind == Kind::is_not;
  std::vector<double> weights(network[id].states.size(), excluded);
  for (const std::string& state : finding.states) weights[network.state(id, state)] = !excluded;
  return weights;
}

Context resolve(const Network& network, const Evidence& evidence) {
  Context context{network, std::vector<StateId>(network.size(), unobserved), {}};
  std::map<VariableId, StateId> settings;
  for (const Finding& finding : evidence.findings()) {
    const VariableId id = network.id(finding.variable);
    if (finding.kind == Kind::is || finding.kind == Kind::intervention) {
      const StateId state = only_state(network, id, finding);
      if (finding.kind == Kind::intervention && settings.emplace(id, state).first->second != state) {
        throw InputError(fmt::format("{} is set to two different states; expected one", network[id].name));
      }
      if (context.observed[id] == unobserved) context.observed[id] = state;
      if (context.observed[id] == state) continue;
    }
    context.likelihoods.push_back({id, weights_of(network, finding)});
  }
  if (!settings.empty()) context.network = cut_arcs(network, settings);
  return context;
}

}  // namespace credence::detail
