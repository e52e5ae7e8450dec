#include <algorithm>

#include "io/formats.hpp"
#include "io/yaml/probabilities.hpp"
#include "model/names.hpp"

namespace credence::detail {
namespace {

using yaml::Fields;
using yaml::Node;
using yaml::Values;

constexpr std::string_view network_keys[] = {"version", "name", "description", "variables", "meta"};
constexpr std::string_view variable_keys[] = {
    "states",   "parents",   "table",  "default", "counts",      "approximate_counts", "distribution", "bins",
    "noisy_or", "noisy_max", "values", "title",   "description", "position",           "meta"};

/// Inside { }, YAML ends `distribution: beta(4, 4)` at the comma and takes the rest for a key.
bool report_split_distribution(const Node& map, Values& values) {
  const auto open = [](std::string_view text) {
    const auto count = [&](char c) { return std::ranges::count(text, c); };
    return count('(') + count('[') > count(')') + count(']');
  };
  const auto items = map.items();
  for (std::size_t i = 0; map.is_map() && i + 3 < items.size(); i += 2) {
    if (items[i].text() != "distribution" || !open(items[i + 1].text()) || !items[i + 3].is_blank()) continue;
    std::string whole(items[i + 1].text());
    for (std::size_t k = i + 2; k < items.size() && items[k + 1].is_blank(); k += 2) {
      whole += fmt::format(", {}", items[k].text());
    }
    values.report(items[i].line(), "inside {{ }}, YAML splits the distribution at its comma; put it in quotes: \"{}\"",
                  whole);
    return true;
  }
  return false;
}

void read_annotations(const Fields& fields, Values& values, Variable& variable) {
  if (const Node* node = fields["title"]) variable.title = values.text(*node);
  if (const Node* node = fields["description"]) variable.description = values.text(*node);
  if (const Node* node = fields["meta"]) variable.meta = values.mapping(*node);
  if (const Node* node = fields["values"]) variable.values = values.numbers(*node);
  if (const Node* node = fields["position"]; node && node->is_list() && node->items().size() == 2) {
    variable.position = {values.number(node->items()[0]), values.number(node->items()[1])};
  } else if (node) {
    values.mismatch(*node, "a position as [x, y]");
  }
}

/// The one key, if any, that gives the probabilities.
std::string_view form_of(const Fields& fields, Values& values) {
  std::string_view form;
  for (const std::string_view key : {"table", "counts", "distribution", "noisy_or", "noisy_max"}) {
    if (!fields[key]) continue;
    if (!form.empty()) values.report(fields.line(key), "found both '{}' and '{}'; expected one of them", form, key);
    form = key;
  }
  return form;
}

void read_probabilities(const Fields& fields, Values& values, VariableDraft& draft) {
  std::string_view form = form_of(fields, values);
  const Node* const default_row = fields["default"];
  if (form.empty() && default_row) form = fields.line("counts") ? "counts" : "table";
  if (const Node* node = fields["approximate_counts"]) {
    draft.variable.approximate_counts = values.truth(*node);
    if (form != "counts") values.report(node->line(), "'approximate_counts' goes with 'counts'");
  }
  if (form.empty()) return;
  draft.table_line = fields.line(form) ? fields.line(form) : draft.line;
  draft.counts = form == "counts";
  if (draft.counts || form == "table") return yaml::read_table(fields[form], default_row, values, draft);

  if (default_row) values.report(default_row->line(), "'default' goes with 'table' or 'counts'");
  if (form == "distribution") {
    draft.variable.distribution = trim(values.text(*fields[form]));
  } else {
    yaml::read_noisy(*fields[form], form == "noisy_or", values, draft);
  }
}

VariableDraft read_variable(const Node& name, const Node& map, Problems& problems) {
  VariableDraft draft{.variable = {.name = std::string(name.text())}, .line = name.line(), .broken = true};
  Values values(problems, name.text());
  const std::size_t before = problems.count();
  if (report_split_distribution(map, values)) return draft;

  const Fields fields(map, variable_keys, values);
  draft.states_line = fields.line("states");
  draft.parents_line = fields.line("parents");
  draft.values_line = fields.line("values");
  draft.bins_line = fields.line("bins");
  if (const Node* node = fields["states"]) draft.variable.states = values.names(*node);
  if (const Node* node = fields["parents"]) draft.variable.parents = values.names(*node);
  if (problems.count() > before) return draft;

  if (const Node* node = fields["bins"]) draft.variable.edges = yaml::read_bins(*node, values);
  read_probabilities(fields, values, draft);
  read_annotations(fields, values, draft.variable);
  draft.broken = problems.count() > before;
  return draft;
}

void read_variables(const Node& variables, Problems& problems, NetworkDraft& draft) {
  constexpr std::size_t most_edges = 10 * yaml::most_bins;  // a short line can ask for a million
  std::size_t edges = 0;
  draft.variables.reserve(variables.items().size() / 2);
  variables.for_each_entry([&](const Node& name, const Node& map) {
    edges += draft.variables.emplace_back(read_variable(name, map, problems)).variable.edges.size();
    if (edges > most_edges) problems.stop(name.line(), "the network has more than the limit of {} bins", most_edges);
  });
}

/// Comes before all else, since a later version may have keys that this one does not know.
void check_version(const Node& root, Problems& problems) {
  root.for_each_entry([&](const Node& key, const Node& value) {
    if (key.text() != "version" || to_number(value.text()) == 1) return;
    problems.stop(key.line(), "found version '{}'; this release of Credence reads version 1", excerpt(value.text()));
  });
}

}  // namespace

NetworkDraft read_yaml(Source& source) {
  const yaml::Document document(source);
  const Node& root = document.root();
  if (root.is_map()) check_version(root, source.problems);
  Values values(source.problems, "");
  const Fields fields(root, network_keys, values);

  NetworkDraft draft;
  if (const Node* node = fields["name"]) draft.info.name = values.text(*node);
  if (const Node* node = fields["description"]) draft.info.description = values.text(*node);
  if (const Node* node = fields["meta"]) draft.info.meta = values.mapping(*node);
  const Node* const variables = fields["variables"];
  if (variables && variables->is_map()) {
    read_variables(*variables, source.problems, draft);
  } else if (variables) {
    values.mismatch(*variables, "a mapping from each variable's name to its states and table");
  } else if (root.is_map()) {
    values.report(std::max(fields.line("variables"), root.line()),
                  "expected 'variables:' with the variables indented below it");
  }
  return draft;
}

}  // namespace credence::detail
