#include "credence/json.hpp"

#include "credence/size.hpp"
#include "report/json_writer.hpp"

namespace credence {
namespace {

using detail::JsonWriter;

void write_event(JsonWriter& json, const EventProbability& event) {
  json.begin_object().key("event").text(event.name()).probability("probability", event.probability).end_object();
}

void write_working(JsonWriter& json, const Working& working) {
  const Variable& variable = working.network[working.id];
  json.key(variable.name).begin_object();
  for (std::size_t s = 0; s < working.rows.size(); ++s) {
    const Working::Row& row = working.rows[s];
    json.key(variable.states[s]).begin_object().probability("prior", row.prior);
    if (row.likelihood) {
      json.probability("likelihood", *row.likelihood);
    } else {
      json.key("likelihood").null().key("log10_likelihood").null();
    }
    json.probability("product", row.product).probability("posterior", row.posterior).end_object();
  }
  json.end_object();
}

Posterior posterior_of(std::span<const Working> workings) {
  Posterior result;
  for (const Working& working : workings) {
    Marginal marginal{working.network, working.id};
    for (const Working::Row& row : working.rows) marginal.probabilities.push_back(row.posterior.value);
    result.marginals.push_back(std::move(marginal));
    result.log10_evidence = working.normalising_constant.log10;
  }
  return result;
}

}  // namespace

void detail::write_members(JsonWriter& json, const Posterior& posterior, const SummaryRequest& request) {
  json.key("marginals").begin_object();
  for (const Marginal& marginal : posterior.marginals) {
    const Variable& variable = marginal.variable();
    json.key(variable.name).begin_object();
    for (std::size_t s = 0; s < variable.states.size(); ++s) {
      json.key(variable.states[s]).number(marginal.probabilities[s]);
    }
    json.end_object();
  }
  json.end_object().key("log10_evidence").number(posterior.log10_evidence);
  write_summaries(json, posterior, request);
}

std::string to_json(const Posterior& posterior, std::span<const EventProbability> events) {
  JsonWriter json;
  write_members(json.begin_object(), posterior);
  if (events.size() == 1) json.probability("probability", events[0].probability);
  if (!events.empty()) {
    json.key("events").begin_array();
    for (const EventProbability& event : events) write_event(json, event);
    json.end_array();
  }
  return json.end_object().finish();
}

std::string to_json(const EventProbability& event) {
  JsonWriter json;
  write_event(json, event);
  return json.finish();
}

std::string to_json(const JointTable& table, std::span<const Target> only) {
  std::vector<VariableId> variables = table.conditions;
  variables.insert(variables.end(), table.targets.begin(), table.targets.end());
  JsonWriter json;
  json.begin_object().key("table").begin_array();
  for (const std::size_t entry : entries_with(table, only)) {
    json.begin_object().key("states").states(table.network, variables, table.states(entry)).key("probability");
    table.probabilities[entry] ? json.number(*table.probabilities[entry]) : json.null();
    json.end_object();
  }
  return json.end_array().key("log10_evidence").number(table.log10_evidence).end_object().finish();
}

std::string to_json(std::span<const Working> workings) {
  JsonWriter json(3);
  write_members(json.begin_object(), posterior_of(workings));
  json.key("working").begin_object();
  for (const Working& working : workings) write_working(json, working);
  json.end_object();
  if (!workings.empty()) json.probability("normalising_constant", workings[0].normalising_constant);
  return json.end_object().finish();
}

std::string to_json(const Independence& independence) {
  JsonWriter json(1);
  json.begin_object().key("d_separated").boolean(independence.d_separated()).key("independent");
  independence.independent ? json.boolean(*independence.independent) : json.null();
  json.key("mutual_information");
  independence.mutual_information ? json.number(*independence.mutual_information) : json.null();
  json.key("open_path");
  independence.d_separated() ? json.null() : json.names(independence.network, independence.open_path);
  return json.end_object().finish();
}

std::string to_json(const VariableSet& set) {
  JsonWriter json(1);
  json.begin_object().key("variables");
  set.variables ? json.names(set.network, *set.variables) : json.null();
  return json.end_object().finish();
}

std::string to_json(const Network& network, const Cost& cost) {
  const NetworkSize size = size_of(network);
  JsonWriter json;
  json.begin_object().key("name").text(network.info().name);
  json.key("variables").number(size.variables).key("arcs").number(size.arcs).key("entries").number(size.entries);
  json.key("most_states").number(size.most_states).key("most_parents").number(size.most_parents);
  json.key("cost").begin_object().key("operations").number(cost.operations).key("seconds").number(cost.seconds);
  json.key("bytes").number(cost.bytes).key("largest_table").number(cost.largest_table);
  json.key("slices").number(cost.slices).key("affordable").boolean(cost.affordable).end_object();
  return json.key("vector_target").text(vector_target()).end_object().finish();
}

}  // namespace credence
