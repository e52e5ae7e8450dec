#include "io/block_reader.hpp"

#include <unordered_map>
#include <utility>

#include "model/names.hpp"

namespace credence::detail {
namespace {

/// The key, in lower case, and the value of "key = value".
std::pair<std::string, std::string_view> split_property(std::string_view property) {
  const std::size_t equals = property.find('=');
  if (equals == std::string_view::npos) return {};
  return {fold(property.substr(0, equals)), trim(property.substr(equals + 1))};
}

}  // namespace

NetworkDraft BlockReader::finish() {
  stop_if_refused();
  std::unordered_map<std::string_view, VariableDraft*> by_name(draft.variables.size());
  for (VariableDraft& variable : draft.variables) by_name.emplace(variable.variable.name, &variable);
  for (VariableDraft& table : tables_) {
    const std::string& name = table.variable.name;
    const auto found = by_name.find(name);
    if (found == by_name.end()) {
      problems.add(table.line, "there is a table for '{}', which is not a variable", excerpt(name));
      continue;
    }
    VariableDraft& owner = *found->second;
    if (owner.table_line) {
      problems.add(table.line, "{} has a second table; the first is on line {}", name, owner.table_line);
      continue;
    }
    owner.table_line = owner.parents_line = table.line;
    owner.variable.parents = std::move(table.variable.parents);
    if (table.table->size() > 0 || table.default_row) owner.table = std::move(table.table);
    owner.default_row = std::move(table.default_row);
    owner.noisy = std::move(table.noisy);
    owner.broken |= table.broken;
  }
  if (draft.info.name == "unknown") draft.info.name.clear();  // what writers put where a name is required
  return std::move(draft);
}

void BlockReader::unexpected(const char* place, std::string_view expected) {
  const std::string_view rest = source.text().substr(place - source.text().data());
  const std::string found =
      rest.empty() ? "the end of the file" : "'" + excerpt(trim(rest.substr(0, rest.find('\n')))) + "'";
  const bool past_last_line = rest.empty() && source.text().ends_with('\n');
  problems.stop(source.line(place) - past_last_line, "found {}; expected {}", found, expected);
}

void BlockReader::declare(std::string_view name, Line at) {
  draft.variables.push_back(
      {.variable = {.name = std::string(name)}, .line = at, .states_line = at, .values_line = at});
}

void BlockReader::define(std::string_view child, Line at, TableDraft::Layout layout) {
  table_ = &tables_.emplace_back();
  table_->variable.name = child;
  table_->line = at;
  table_->table.emplace();
  table_->table->layout = layout;
  table_->table->line = at;
  flat_line_ = 0;
}

void BlockReader::discard() {
  draft.variables.pop_back();
  tables_.pop_back();
}

void BlockReader::check_state_count(std::size_t declared_count) {
  Variable& variable = declared().variable;
  if (variable.states.size() == declared_count) return;
  problems.add(declared().states_line, "{} is declared with {} but lists {}", variable.name,
               counted(declared_count, "state"), variable.states.size());
  variable.states.clear();
  declared().broken = true;
}

void BlockReader::add_number(double value, Line at) {
  TableDraft& table = *table_->table;
  if (std::exchange(flat_line_, at) != at) table.begin_row(at);
  table.numbers.push_back(value);
}

void BlockReader::add_certain_row(std::string_view state, Line at) {
  TableDraft& table = *table_->table;
  table.layout = TableDraft::Layout::listed;
  table.begin_row(at);
  table.labels.push_back(state);
  table.numbers.push_back(1);
}

void BlockReader::begin_row(std::string_view token) {
  row_ = &*table_->table;
  row_->begin_row(line(token));
}

void BlockReader::begin_default(std::string_view token) {
  if (table_->default_row) problems.add(line(token), "{} has two default rows", table_->variable.name);
  table_->default_row = std::make_unique<TableDraft>();
  row_ = table_->default_row.get();
  row_->begin_row(line(token));
}

void BlockReader::descend(std::string_view bracket) {
  constexpr std::size_t deepest = 256;
  if (++depth_ > deepest) problems.stop(line(bracket), "nested deeper than the limit of {}", deepest);
}

double BlockReader::number(std::string_view word) {
  if (const auto value = to_fraction(word)) return *value;
  problems.stop(line(word), "found '{}'; expected a number", excerpt(word));
}

std::string_view BlockReader::unquote(std::string_view token) {
  if (token.size() < 2 || token.front() != '"' || token.back() != '"') return token;
  token = token.substr(1, token.size() - 2);
  if (token.find('\\') == std::string_view::npos) return token;
  std::string text;
  for (std::size_t i = 0; i < token.size(); ++i) {
    const char next = token[i] == '\\' && i + 1 < token.size() ? token[i + 1] : '\0';
    if (next == '"' || next == '\\' || next == 'n') {
      text += token[++i] == 'n' ? '\n' : next;
    } else if (next == '\n') {  // Netica continues a string on the next line, after tabs
      i = std::min(token.find_first_not_of('\t', i + 2), token.size()) - 1;
    } else {
      text += token[i];
    }
  }
  return source.keep(text);
}

void read_property(std::string_view property, Variable& variable) {
  const auto [key, value] = split_property(property);
  if (key == "title") variable.title = value;
  if (key == "description") variable.description = value;
  if (key == "position" && value.starts_with('(') && value.ends_with(')')) {
    std::vector<std::optional<double>> xy;
    for_each_word(value.substr(1, value.size() - 2),
                  [&](std::string_view word, Line) { xy.push_back(to_number(word)); });
    if (xy.size() == 2 && xy[0] && xy[1]) variable.position = {*xy[0], *xy[1]};
  }
}

void read_property(std::string_view property, NetworkInfo& info) {
  const auto [key, value] = split_property(property);
  if (key == "description") info.description = value;
}

void BlockReader::stop_if_refused() const {
  if (refused_) problems.raise();
}

void BlockReader::refuse_node(Line at, std::string_view name, std::string_view kind) {
  refused_ = true;
  problems.add(at, "{} is {} {} node; Credence reads only discrete chance nodes", name,
               kind.find_first_of("aeio") == 0 ? "an" : "a", kind);
}

}  // namespace credence::detail
