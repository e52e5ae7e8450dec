#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "credence/error.hpp"
#include "credence/io.hpp"
#include "credence/text.hpp"
#include "inputs.hpp"

namespace credence::cli {
namespace {

constexpr auto repeated = Parameter::Arity::repeated;
constexpr Parameter given{"--given", "X=x", "Observe a state; on a binned variable a number selects its bin", repeated};
constexpr Parameter excluded{"--not", "X=x", "Rule a state out", repeated};
constexpr Parameter one_of{"--one-of", "X=x", "Allow only the states that are named this way", repeated};
constexpr Parameter range{"--range", "X=LOW..HIGH", "Confine a numeric variable; either end may be left out", repeated};
constexpr Parameter likelihood{"--likelihood", "X=W1,W2...", "Uncertain evidence: a weight for each state", repeated};
constexpr Parameter intervention{"--do", "X=x", "Set a variable from outside, cutting the arcs into it", repeated};
constexpr Parameter evidence_file{"--evidence", "FILE", "Observations from a YAML mapping or a UAI .evid file",
                                  repeated};

/// One "X=value" on the command line.
struct Setting {
  const Parameter* parameter;
  VariableId id;
  std::string variable, value;

  double number(std::string_view text) const {
    if (const auto found = read_number(text)) return *found;
    throw InputError(fmt::format("{} {}={}: found '{}'; expected a number", parameter->name, variable, value, text));
  }
};

/// The first '=' splits, unless only a later one ends a variable's name.
Setting split(const Network& network, const Parameter& parameter, const std::string& text) {
  std::size_t equals = text.find('=');
  if (equals == std::string::npos) {
    throw UsageError(fmt::format("{}: found '{}'; expected {}", parameter.name, text, parameter.value));
  }
  for (std::size_t at = equals; at != std::string::npos; at = text.find('=', at + 1)) {
    if (!network.find(text.substr(0, at))) continue;
    equals = at;
    break;
  }
  const VariableId id = network.id(text.substr(0, equals));
  return {&parameter, id, network[id].name, text.substr(equals + 1)};
}

void add_range(Evidence& evidence, const Setting& setting) {
  const auto [low, high] = read_range(range, setting.value, setting.variable + "=");
  evidence.range(setting.variable, low, high);
}

void add_likelihood(Evidence& evidence, const Setting& setting) {
  std::vector<double> weights;
  for (std::size_t first = 0, comma = 0; comma != std::string::npos; first = comma + 1) {
    comma = setting.value.find(',', first);
    weights.push_back(setting.number(setting.value.substr(first, comma - first)));
  }
  evidence.likelihood(setting.variable, std::move(weights));
}

}  // namespace

Network read_network(const Arguments& arguments) { return load(arguments.text(network_argument)); }

std::pair<double, double> read_range(const Parameter& parameter, const std::string& text, std::string_view prefix) {
  const std::size_t dots = text.find("..");
  if (dots == std::string::npos) {
    throw UsageError(fmt::format("{}: found '{}{}'; expected {}", parameter.name, prefix, text, parameter.value));
  }
  const auto end = [&](const std::string& part, double open) {
    if (const auto number = part.empty() ? open : read_number(part)) return *number;
    throw InputError(fmt::format("{} {}{}: found '{}'; expected a number", parameter.name, prefix, text, part));
  };
  return {end(text.substr(0, dots), -HUGE_VAL), end(text.substr(dots + 2), HUGE_VAL)};
}

Parameters evidence_parameters() { return {given, excluded, one_of, range, likelihood, intervention, evidence_file}; }

Evidence read_evidence(const Arguments& arguments, const Network& network, std::vector<std::string>& conditions) {
  const auto each = [&](const Parameter& parameter, const auto& add) {
    for (const std::string& text : arguments.all(parameter)) {
      if (parameter.name == given.name && (text.find('=') == std::string::npos || network.find(text))) {
        conditions.push_back(network[text].name);
      } else {
        add(split(network, parameter, text));
      }
    }
  };
  const auto state = [&](const Setting& s) { return network[s.id].states[network.state(s.id, s.value)]; };

  Evidence evidence;
  for (const std::string& file : arguments.all(evidence_file)) {
    const Evidence from_file = load_evidence(file, network);
    for (const Finding& finding : from_file.findings()) evidence.add(finding);
  }
  each(given, [&](const Setting& s) { evidence.observe(s.variable, state(s)); });
  each(excluded, [&](const Setting& s) { evidence.exclude(s.variable, state(s)); });
  std::map<VariableId, std::vector<std::string>> allowed;
  each(one_of, [&](const Setting& s) { allowed[s.id].push_back(state(s)); });
  for (auto& [id, states] : allowed) evidence.one_of(network[id].name, std::move(states));
  each(range, [&](const Setting& s) { add_range(evidence, s); });
  each(likelihood, [&](const Setting& s) { add_likelihood(evidence, s); });
  each(intervention, [&](const Setting& s) { evidence.intervene(s.variable, state(s)); });
  return evidence;
}

Evidence read_evidence(const Arguments& arguments, const Network& network) {
  std::vector<std::string> conditions;
  Evidence evidence = read_evidence(arguments, network, conditions);
  if (conditions.empty()) return evidence;
  throw UsageError(
      fmt::format("--given {0} needs a state, as in --given {0}={1}", conditions[0], network[conditions[0]].states[0]));
}

std::string describe(const Evidence& evidence) {
  constexpr std::size_t most = 6;
  const std::vector<Finding>& findings = evidence.findings();
  std::string text;
  for (std::size_t i = 0; i < std::min(findings.size(), most); ++i)
    text += (i > 0 ? ", " : "") + to_string(findings[i]);
  return findings.size() > most ? fmt::format("{} and {} more", text, findings.size() - most) : text;
}

}  // namespace credence::cli
