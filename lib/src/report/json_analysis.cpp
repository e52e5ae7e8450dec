#include <array>
#include <cmath>

#include "credence/explain.hpp"
#include "credence/map.hpp"
#include "credence/sensitivity.hpp"
#include "credence/suggest.hpp"
#include "report/json_writer.hpp"

namespace credence {
namespace {

using detail::JsonWriter;

constexpr Probability undefined{NAN, NAN};

JsonWriter& write_target(JsonWriter& json, const EventProbability& target) {
  return json.key("target").text(target.name()).probability("probability", target.probability);
}

JsonWriter& write_finding(JsonWriter& json, const Finding& finding) {
  return json.key("finding").text(to_string(finding)).key("variable").text(finding.variable);
}

void write_setting(JsonWriter& json, const EntryEffect::Setting& setting) {
  json.begin_object().key("value").number(setting.value).key("probability").number(setting.probability).end_object();
}

void write_entry(JsonWriter& json, const Network& network, const TableEntry& entry) {
  constexpr std::array kinds{"table", "effect", "leak"};
  const Variable& variable = network[entry.outcome.variable];
  json.key("entry").text(to_string(network, entry)).key("kind").text(kinds[static_cast<std::size_t>(entry.kind)]);
  json.key("variable").text(variable.name).key("state").text(variable.states[entry.outcome.state]);
  json.key("parents").begin_object();
  for (const auto& [parent, state] : entry.conditions)
    json.key(network[parent].name).text(network[parent].states[state]);
  json.end_object().key("value").number(entry.value);
}

}  // namespace

std::string to_json(const Explanations& explanations) {
  JsonWriter json;
  json.begin_object().key("explanations").begin_array();
  for (const Explanation& explanation : explanations.best) {
    json.begin_object().key("states").states(explanations.network, explanations.variables, explanation.states);
    json.probability("probability", explanation.probability).end_object();
  }
  return json.end_array().key("log10_evidence").number(explanations.log10_evidence).end_object().finish();
}

std::string to_json(const EvidenceEffects& effects) {
  JsonWriter json;
  write_target(json.begin_object(), effects.target).probability("prior", effects.prior.value_or(undefined));
  json.key("findings").begin_array();
  for (const FindingEffect& effect : effects.findings) {
    write_finding(json.begin_object(), effect.finding).probability("without", effect.without.value_or(undefined));
    json.key("weight").number(effect.weight).key("conflict").number(effect.conflict.value_or(NAN)).end_object();
  }
  json.end_array().key("conflict").number(effects.conflict.value_or(NAN)).key("conflicting");
  effects.conflict ? json.boolean(effects.conflicting()) : json.null();
  return json.key("log10_evidence").number(effects.log10_evidence).end_object().finish();
}

std::string to_json(const Contradiction& contradiction) {
  JsonWriter json;
  json.begin_object().key("contradiction").begin_array();
  for (const Finding& finding : contradiction.findings) write_finding(json.begin_object(), finding).end_object();
  return json.end_array().key("minimal").boolean(contradiction.minimal).end_object().finish();
}

std::string to_json(const Sensitivity& sensitivity) {
  JsonWriter json;
  write_target(json.begin_object(), sensitivity.target);
  if (sensitivity.request.wanted) json.key("wanted").number(*sensitivity.request.wanted);
  json.key("entries").begin_array();
  for (const EntryEffect& effect : sensitivity.entries) {
    write_entry(json.begin_object(), sensitivity.target.network, effect.entry);
    json.key("derivative").number(effect.derivative).key("log_odds_derivative").number(effect.log_odds_derivative);
    write_setting(json.key("lowered"), effect.lowered);
    write_setting(json.key("raised"), effect.raised);
    if (effect.change)
      json.key("change").number(*effect.change).key("new_value").number(effect.entry.value + *effect.change);
    json.end_object();
  }
  return json.end_array().key("log10_evidence").number(sensitivity.log10_evidence).end_object().finish();
}

std::string to_json(const Suggestions& suggestions) {
  JsonWriter json;
  json.begin_object().key("target").text(suggestions.target_name());
  json.key("entropy").number(suggestions.entropy).key("suggestions").begin_array();
  for (const Suggestion& suggestion : suggestions.ranking) {
    json.begin_object().key("variable").text(suggestions.network[suggestion.variable].name);
    json.key("mutual_information").number(suggestion.mutual_information).key("share").number(suggestion.share);
    json.end_object();
  }
  return json.end_array().key("log10_evidence").number(suggestions.log10_evidence).end_object().finish();
}

}  // namespace credence
