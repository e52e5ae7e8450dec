#include "cases/row_parser.hpp"

#include <cmath>

#include "cases/cell_rules.hpp"
#include "model/bins.hpp"
#include "model/names.hpp"
#include "model/problems.hpp"

namespace credence::detail {

RowParser::RowParser(const Network& network, const Header& header, const std::string& file)
    : network_(network), header_(header), file_(file) {
  columns_.reserve(header.columns.size());
  for (const Header::Column& column : header.columns) {
    const Variable* variable = column.variable ? &network[header.variables[*column.variable]] : nullptr;
    columns_.push_back({.place = column.variable.value_or(0),
                        .plain = variable && !column.kept,
                        .measured = variable && is_measured(*variable),
                        .spellings = Spellings(variable ? 64 + 4 * variable->states.size() : 0)});
  }
}

void RowParser::parse(std::string_view record, std::size_t line, StateId* states, std::string* kept) {
  record_ = record;
  line_ = line;
  const char separator = header_.separator;
  const char *at = record.data(), *const end = at + record.size();
  const Column *column = columns_.data(), *const last = column + columns_.size();
  for (; column != last && at <= end; ++column) {
    const ShortCell cell(at, separator);
    const StateId state = column->spellings.find(cell.key);
    if (state != Spellings::unknown && column->plain) [[likely]] {
      states[column->place] = state;
      at += cell.size + 1;
    } else {
      at = parse_cell(column - columns_.data(), {at, end}, states, kept) + 1;
    }
  }
  if (column != last || at <= end) check_width(record);
}

/// Returns the separator after the cell.
const char* RowParser::parse_cell(std::size_t column, std::string_view rest, StateId* states, std::string* kept) {
  const Header::Column& role = header_.columns[column];
  Spellings& spellings = columns_[column].spellings;
  // The whole cell, unless it is quoted and holds a separator.
  const std::string_view raw = rest.substr(0, rest.find(header_.separator));
  const ShortCell key(rest.data(), header_.separator);
  const bool is_long = key.size == ShortCell::too_long;
  StateId state = is_long ? spellings.find(raw) : spellings.find(key.key);
  std::size_t size = raw.size();

  const bool unknown = role.variable && state == Spellings::unknown;
  if (unknown || role.kept || role.stray || (!role.variable && raw.find('"') != std::string_view::npos)) {
    CellText cell = read_cell(rest, header_.separator);
    size = cell.size;
    if (unknown) state = state_of(column, cell.text);
    if (unknown && size == raw.size()) is_long ? spellings.add(raw, state) : spellings.add(key.key, state);
    if (role.stray && !trim_cell(cell.text).empty()) {
      throw cell_error(column,
                       fmt::format("found '{}' in a column with no name; name it, or leave it out with --drop-unknown",
                                   excerpt(cell.text)));
    }
    if (role.kept) kept[*role.kept] = std::move(cell.text);
  }
  if (role.variable) states[*role.variable] = state;
  return rest.data() + size;
}

StateId RowParser::state_of(std::size_t column, std::string_view text) const {
  const VariableId id = header_.variables[columns_[column].place];
  const std::string_view trimmed = trim_cell(text);
  if (trimmed.empty()) return unobserved;
  if (const auto number = columns_[column].measured ? to_number(trimmed) : std::nullopt) {
    if (const auto bin = bin_of(network_[id].edges, *number)) return *bin;
  }
  for (const std::string_view form : {text, trimmed, unguarded(trimmed)}) {
    if (const auto state = network_.find_state(id, form)) return *state;
  }
  if (means_unobserved(trimmed)) return unobserved;
  if (const auto state = decimal_comma_state(column, trimmed)) return *state;
  try {
    return network_.state(id, trimmed.size() > 200 ? excerpt(trimmed) : trimmed);
  } catch (const InputError& error) {
    check_width(record_);  // a cell too many or too few is the likelier cause
    throw cell_error(column, error.what());
  }
}

/// Spreadsheets that write "0,5" separate cells with something else.
std::optional<StateId> RowParser::decimal_comma_state(std::size_t column, std::string_view text) const {
  const std::size_t comma = text.find(',');
  if (header_.separator == ',' || comma == std::string_view::npos) return std::nullopt;
  std::string dotted(text);
  dotted[comma] = '.';
  const std::optional<double> number = to_number(dotted);
  if (!number) return std::nullopt;
  const VariableId id = header_.variables[columns_[column].place];
  const auto state = network_.find_state(id, dotted);
  const std::string joined = std::string(text).erase(comma, 1);
  if (text.size() - comma == 4 && std::abs(*number) >= 1 && std::abs(*number) < 1000 && state &&
      network_.find_state(id, joined)) {
    throw cell_error(column, fmt::format("'{}' may be {} or {}; expected one of these", text, dotted, joined));
  }
  return state;
}

/// A row may lack, or add, only cells at its end that would say nothing.
void RowParser::check_width(std::string_view record) const {
  std::size_t cells = 0, filled = 0, needed = header_.columns.size();
  for (std::size_t at = 0; at <= record.size(); ++cells) {
    const CellText cell = read_cell(record.substr(at), header_.separator);
    if (!trim_cell(cell.text).empty()) filled = cells + 1;
    at += cell.size + 1;
  }
  while (needed > 0 && header_.columns[needed - 1].name.empty() && !header_.columns[needed - 1].kept) --needed;
  if (cells >= needed && filled <= header_.columns.size()) return;
  throw error_at(file_, line_, "the row '{}' has {}; expected {}, as in the header", excerpt(record),
                 counted(cells, "cell"), needed);
}

InputError RowParser::cell_error(std::size_t column, std::string_view problem) const {
  return error_at(file_, line_, "column {}: {}", column + 1, problem);
}

}  // namespace credence::detail
