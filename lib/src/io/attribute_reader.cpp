#include "io/attribute_reader.hpp"

#include "model/names.hpp"

namespace credence::detail {

void AttributeReader::begin_attribute(std::string_view name) {
  key = name;
  key_line = line(name);
  atoms.clear();
}

std::string AttributeReader::text() {
  std::string joined;
  for (const std::string_view token : atoms) joined += unquote(token);
  return joined;
}

std::optional<Position> AttributeReader::position() const {
  if (atoms.size() != 2) return std::nullopt;
  const auto x = to_number(atoms[0]), y = to_number(atoms[1]);
  return x && y ? std::optional(Position{*x, *y}) : std::nullopt;
}

void AttributeReader::read_states() {
  Variable& variable = declared().variable;
  if (!variable.states.empty()) problems.stop(key_line, "{} has its states declared twice", variable.name);
  declared().states_line = key_line;
  for (const std::string_view token : atoms) variable.states.emplace_back(trim(unquote(token)));
}

void AttributeReader::read_numbers() {
  TableDraft& table = *defined().table;
  if (table.size() > 0) problems.stop(key_line, "{} has a second table", defined().variable.name);
  table.line = key_line;
  table.numbers.reserve(atoms.size());
  for (const std::string_view token : atoms) add_flat_number(token);
}

}  // namespace credence::detail
