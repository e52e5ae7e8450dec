#include <algorithm>
#include <array>

#include "credence/draw.hpp"
#include "report/json_writer.hpp"

namespace credence {
namespace {

using detail::JsonWriter;

void write_texts(JsonWriter& json, std::span<const std::string> texts) {
  json.begin_array();
  for (const std::string& text : texts) json.text(text);
  json.end_array();
}

void write_box(JsonWriter& json, const Network& network, const Diagram::Box& box) {
  const Variable& variable = network[box.variable];
  json.begin_object().key("name").text(variable.name).key("heading").text(box.heading);
  json.key("x").number(box.x).key("y").number(box.y).key("width").number(box.width).key("height").number(box.height);
  write_texts(json.key("states"), variable.states);
  write_texts(json.key("labels"), box.labels);
  if (!variable.edges.empty()) json.key("edges").numbers(variable.edges);
  json.key("histogram")
      .boolean(box.histogram)
      .key("hidden_neighbours")
      .number(static_cast<double>(box.hidden_neighbours));
  json.end_object();
}

void write_arc(JsonWriter& json, const Diagram::Arc& arc) {
  json.begin_object().key("from").number(static_cast<double>(arc.from)).key("to").number(static_cast<double>(arc.to));
  json.key("curve").begin_array();
  for (const Position& point : arc.curve) json.number(point.x).number(point.y);
  json.end_array().key("tip").numbers(std::array{arc.tip.x, arc.tip.y}).end_object();
}

void write_row(JsonWriter& json, std::span<const std::string> given, std::span<const double> probabilities) {
  write_texts(json.begin_object().key("given"), given);
  json.key("probabilities").numbers(probabilities).end_object();
}

/// Each returns the number of rows that there are, and writes at most `room` of them.
std::size_t write_table(JsonWriter& json, const Network& network, VariableId id, std::size_t room) {
  const Variable& variable = network[id];
  const std::size_t width = variable.states.size(), rows = variable.table.size() / width;
  std::vector<std::string> given(variable.parents.size());
  for (std::size_t row = 0; row < std::min(rows, room); ++row) {
    for (std::size_t i = given.size(), rest = row; i-- > 0;) {
      const std::vector<std::string>& states = network[network.parents(id)[i]].states;
      given[i] = states[rest % states.size()];
      rest /= states.size();
    }
    write_row(json, given, std::span(variable.table).subspan(row * width, width));
  }
  return rows;
}

std::size_t write_causes(JsonWriter& json, const Network& network, VariableId id, std::size_t room) {
  const NoisyMax& noisy = *network[id].noisy_max;
  const std::size_t width = noisy.leak.size();
  std::size_t rows = 0;
  if (rows++ < room) write_row(json, std::array<std::string, 1>{"leak"}, noisy.leak);
  for (std::size_t i = 0; i < noisy.effects.size(); ++i) {
    const Variable& cause = network[network.parents(id)[i]];
    for (std::size_t s = 0; s < cause.states.size(); ++s) {
      if (rows++ >= room) continue;
      write_row(json, std::array{cause.name + "=" + cause.states[s]},
                std::span(noisy.effects[i]).subspan(s * width, width));
    }
  }
  return rows;
}

}  // namespace

std::string to_json(const Diagram& diagram) {
  JsonWriter json;
  json.begin_object()
      .key("width")
      .number(diagram.width)
      .key("height")
      .number(diagram.height)
      .key("boxes")
      .begin_array();
  for (const Diagram::Box& box : diagram.boxes) write_box(json, diagram.network, box);
  json.end_array().key("arcs").begin_array();
  for (const Diagram::Arc& arc : diagram.arcs) write_arc(json, arc);
  return json.end_array().end_object().finish();
}

std::string to_json(const Network& network, VariableId variable, std::size_t most_entries) {
  const Variable& v = network[variable];
  JsonWriter json;
  json.begin_object().key("name").text(v.name).key("title").text(v.title).key("description").text(v.description);
  write_texts(json.key("states"), v.states);
  json.key("parents")
      .names(network, network.parents(variable))
      .key("children")
      .names(network, network.children(variable));
  json.key("form").text(v.noisy_max               ? "noisy_max"
                        : !v.counts.empty()       ? "counts"
                        : !v.distribution.empty() ? "distribution"
                                                  : "table");
  json.key("distribution").text(v.distribution).key("rows").begin_array();
  const std::size_t rows =
      (v.noisy_max ? write_causes : write_table)(json, network, variable, most_entries / v.states.size());
  return json.end_array().key("row_count").number(static_cast<double>(rows)).end_object().finish();
}

}  // namespace credence
