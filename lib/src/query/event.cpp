#include "credence/event.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <unordered_map>

#include "credence/error.hpp"

namespace credence {
namespace {

Target parse_target(const Network& network, std::string_view text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos || network.find(text)) return {network.id(text)};
  const VariableId variable = network.id(text.substr(0, equals));
  return {variable, network.state(variable, text.substr(equals + 1))};
}

}  // namespace

std::vector<Target> parse_targets(const Network& network, const std::vector<std::string>& texts) {
  std::vector<Target> targets;
  std::set<std::pair<VariableId, StateId>> seen;
  for (const std::string& text : texts) {
    const Target target = parse_target(network, text);
    if (seen.emplace(target.variable, target.state).second) targets.push_back(target);
  }
  if (texts.empty()) {
    for (VariableId v = 0; v < network.size(); ++v) targets.push_back({v});
  }
  return targets;
}

std::vector<std::string> variable_names(const Network& network, std::span<const Target> targets) {
  std::vector<std::string> names;
  std::vector<bool> seen(network.size());
  for (const Target& target : targets) {
    if (!seen[target.variable]) names.push_back(network[target.variable].name);
    seen[target.variable] = true;
  }
  return names;
}

std::string EventProbability::name() const {
  std::string text;
  for (const auto& [variable, state] : event) {
    if (!text.empty()) text += ", ";
    text += network[variable].name + "=" + network[variable].states[state];
  }
  return text;
}

EventProbability event_probability(const Network& network, std::span<const Target> event, const Evidence& evidence,
                                   const Options& options) {
  Evidence findings;
  for (const Target& target : event) {
    const Variable& variable = network[target.variable];
    if (!target.is_event()) throw InputError("an event needs a state of " + variable.name);
    findings.observe(variable.name, variable.states.at(target.state));
  }
  return {network, {event.begin(), event.end()}, probability(network, findings, evidence, options)};
}

std::vector<EventProbability> event_probabilities(const Posterior& posterior, std::span<const Target> targets,
                                                  const Evidence& evidence, const Options& options) {
  std::unordered_map<VariableId, const Marginal*> marginals;
  if (std::ranges::any_of(targets, &Target::is_event)) {
    for (const Marginal& marginal : posterior.marginals) marginals.emplace(marginal.id, &marginal);
  }
  std::vector<EventProbability> events;
  for (const Target& target : targets) {
    if (!target.is_event()) continue;
    const Marginal* marginal = marginals[target.variable];
    if (!marginal) throw InputError("the posterior lacks the variable of an event");
    const double value = marginal->probabilities.at(target.state);
    events.push_back(std::isnormal(value) ? EventProbability{marginal->network, {target}, {value, std::log10(value)}}
                                          : event_probability(marginal->network, {&target, 1}, evidence, options));
  }
  return events;
}

std::vector<std::size_t> entries_with(const JointTable& table, std::span<const Target> targets) {
  const auto matches = [&](std::size_t entry) {
    for (auto v = table.targets.rbegin(); v != table.targets.rend(); ++v) {
      const std::size_t width = table.network[*v].states.size();
      const auto state = static_cast<StateId>(entry % width);
      entry /= width;
      if (std::ranges::any_of(targets, [&](const Target& t) { return t.variable == *v && !t.covers(state); })) {
        return false;
      }
    }
    return true;
  };
  std::vector<std::size_t> entries;
  for (std::size_t entry = 0; entry < table.probabilities.size(); ++entry) {
    if (matches(entry)) entries.push_back(entry);
  }
  return entries;
}

}  // namespace credence
