#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "io/block_reader.hpp"

namespace credence::detail {

/// For NET and DNE, whose blocks hold `key = value;`. A value is gathered as its words and strings, without the
/// parentheses that nest them, which UnBBayes does not even balance.
class AttributeReader : public BlockReader {
 public:
  using BlockReader::BlockReader;

  void begin_attribute(std::string_view name);
  void atom(std::string_view token) { atoms.push_back(token); }

 protected:
  /// Strings that follow each other are joined.
  std::string text();
  std::optional<Position> position() const;
  /// Takes the value for the states of the variable being declared.
  void read_states();
  /// Takes the value for the table being defined.
  void read_numbers();

  std::string_view key;
  Line key_line = 0;
  std::vector<std::string_view> atoms;
};

}  // namespace credence::detail
