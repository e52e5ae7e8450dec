#include "io/yaml/probabilities.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>
#include <utility>

#include "model/names.hpp"

namespace credence::detail::yaml {
namespace {

void add_row(const Node& row, std::span<const std::string_view> keys, Values& values, TableDraft& table) {
  table.begin_row(row.line());
  table.keys.insert(table.keys.end(), keys.begin(), keys.end());
  if (row.is_list()) {
    for (const Node& item : row.items()) table.numbers.push_back(values.number(item));
  } else if (row.is_map()) {
    row.for_each_entry([&](const Node& state, const Node& number) {
      table.labels.push_back(state.text());
      table.numbers.push_back(values.number(number));
    });
  } else {
    values.mismatch(row, "a row: a list of numbers, or a mapping from state to number");
  }
}

void read_block(const Node& block, Values& values, TableDraft& table) {
  Line line = block.line();
  for (std::string_view rest = block.text(); !rest.empty();) {
    const std::string_view row = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(row.size() + 1, rest.size()));
    ++line;
    bool begun = false;
    for_each_word(row.substr(0, row.find('#')), [&](std::string_view word, Line /*lines*/) {
      if (!std::exchange(begun, true)) table.begin_row(line);
      table.numbers.push_back(values.number(word, line));
    });
  }
}

bool holds_rows(const Node& node) {
  return node.is_map() && std::ranges::any_of(node.items(), [](const Node& item) { return !item.is_scalar(); });
}

/// `keys` are the states of the parents above this level.
void read_nested(const Node& node, std::vector<std::string_view>& keys, Values& values, VariableDraft& draft) {
  const std::vector<std::string>& parents = draft.variable.parents;
  if (keys.size() == parents.size() && holds_rows(node)) {
    values.report(node.line(), "the table nests more levels than the variable has parents ({})",
                  parents.empty() ? "none" : list_names(parents));
  } else if (keys.size() == parents.size()) {
    add_row(node, keys, values, *draft.table);
  } else if (!node.is_map()) {
    values.mismatch(node, "a mapping with an entry for each state of " + parents[keys.size()]);
  } else {
    node.for_each_entry([&](const Node& key, const Node& value) {
      keys.push_back(key.text());
      read_nested(value, keys, values, draft);
      keys.pop_back();
    });
  }
}

void add_strength(const Node& number, std::span<const std::string_view> keys, Values& values, TableDraft& table) {
  table.begin_row(number.line());
  table.keys.insert(table.keys.end(), keys.begin(), keys.end());
  table.numbers.push_back(values.number(number));
}

void read_cause(const Node& node, bool is_or, Values& values, TableDraft& rows) {
  if (node.is_map()) {
    node.for_each_entry([&](const Node& state, const Node& effect) {
      (is_or ? add_strength : add_row)(effect, std::array{state.text()}, values, rows);
    });
  } else if (is_or) {
    add_strength(node, {}, values, rows);
  } else {
    values.mismatch(node, "a mapping from each state in which the cause acts to a row");
  }
}

void read_causes(const Node& causes, Values& values, VariableDraft& draft) {
  if (!causes.is_map()) return values.mismatch(causes, "a mapping from each cause to its effect");
  std::vector<std::string>& parents = draft.variable.parents;
  if (parents.empty()) {
    causes.for_each_entry([&](const Node& name, const Node& /*effect*/) { parents.emplace_back(name.text()); });
    draft.parents_line = causes.line();
  }
  std::unordered_map<std::string_view, std::size_t> unread;
  for (std::size_t i = 0; i < parents.size(); ++i) unread.emplace(parents[i], i);
  draft.noisy->causes.resize(parents.size());
  causes.for_each_entry([&](const Node& name, const Node& effect) {
    if (const auto parent = unread.extract(name.text())) {
      read_cause(effect, draft.noisy->is_or, values, draft.noisy->causes[parent.mapped()]);
    } else {
      values.report(name.line(), "the cause '{}' is given twice, or is not among the parents", excerpt(name.text()));
    }
  });
  for (const std::string& parent : parents) {
    if (unread.contains(parent)) values.report(causes.line(), "the parent {} is not among the causes", parent);
  }
}

}  // namespace

void read_table(const Node* table, const Node* default_row, Values& values, VariableDraft& draft) {
  TableDraft& rows = draft.table.emplace();
  rows.line = draft.table_line;
  if (!table || table->is_map()) {
    rows.layout = TableDraft::Layout::keyed;
    std::vector<std::string_view> keys;
    if (table) read_nested(*table, keys, values, draft);
  } else if (table->kind() == Node::Kind::block) {
    read_block(*table, values, rows);
  } else if (table->is_scalar()) {
    values.mismatch(*table, "a table: a list, a mapping, or rows of numbers under '|'");
  } else if (std::ranges::all_of(table->items(), &Node::is_scalar)) {
    add_row(*table, {}, values, rows);
  } else {
    for (const Node& row : table->items()) add_row(row, {}, values, rows);
  }
  if (!default_row) return;
  if (rows.layout != TableDraft::Layout::keyed) {
    values.report(default_row->line(), "'default' goes with a table whose rows are listed under the parents' states");
  }
  draft.default_row = std::make_unique<TableDraft>();
  add_row(*default_row, {}, values, *draft.default_row);
}

void read_noisy(const Node& node, bool is_or, Values& values, VariableDraft& draft) {
  const std::string_view keys[] = {is_or ? "effect" : "ranking", "leak", "causes"};
  const Fields fields(node, keys, values);
  draft.noisy = std::make_unique<NoisyDraft>();
  draft.noisy->is_or = is_or;
  if (const Node* order = fields[keys[0]]; order && is_or) {
    draft.noisy->effect = values.text(*order);
  } else if (order) {
    for (const Node& state : order->items()) draft.noisy->ranking.push_back(values.text(state));
  }
  if (const Node* leak = fields["leak"]) (is_or ? add_strength : add_row)(*leak, {}, values, draft.noisy->leak);
  if (const Node* causes = fields["causes"]) {
    read_causes(*causes, values, draft);
  } else if (node.is_map()) {
    values.report(node.line(), "'causes' is missing; expected a mapping from each cause to its effect");
  }
}

std::vector<double> read_bins(const Node& node, Values& values) {
  if (node.is_list() && !node.items().empty()) return values.numbers(node);
  constexpr std::string_view keys[] = {"from", "to", "count"};
  constexpr std::string_view expected = "bins as {from: 0, to: 1, count: 100} or as a list of edges";
  if (node.is_map()) {
    const Fields fields(node, keys, values);
    if (fields["from"] && fields["to"] && fields["count"]) {
      const std::size_t count = to_count(fields["count"]->text()).value_or(0);
      if (count >= 1 && count <= most_bins)
        return even_edges(values.number(*fields["from"]), values.number(*fields["to"]), count);
      values.mismatch(*fields["count"], fmt::format("a count of bins from 1 to {}", most_bins));
      return {};
    }
  }
  values.mismatch(node, expected);
  return {};
}

std::vector<double> even_edges(double from, double to, std::size_t count) {
  std::vector<double> edges(count + 1);
  // In whole units of the ends' last decimal place, each edge is rounded only once. An edge such as 0.3 is then the
  // number 0.3, which so falls in the bin that starts there.
  double scale = 1;
  const auto whole = [&](double x) { return std::round(x * scale) / scale == x; };
  while (scale < 1e9 && !(whole(from) && whole(to))) scale *= 10;
  if (!(whole(from) && whole(to))) scale = 0;
  const double low = scale > 0 ? std::round(from * scale) : from, high = scale > 0 ? std::round(to * scale) : to;
  const auto n = static_cast<double>(count);
  for (std::size_t i = 1; i < count; ++i) {
    const auto k = static_cast<double>(i);
    edges[i] = (low * (n - k) + high * k) / (n * std::max(scale, 1.0));
  }
  edges.front() = from;
  edges.back() = to;
  return edges;
}

}  // namespace credence::detail::yaml
