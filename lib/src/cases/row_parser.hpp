#pragma once

#include "cases/header.hpp"
#include "cases/spellings.hpp"

namespace credence::detail {

/// Turns records into states. It learns how the file spells them, so each thread needs its own.
class RowParser {
 public:
  /// The network, header and file name must outlive the parser.
  RowParser(const Network& network, const Header& header, const std::string& file);

  /// `record` comes from a RecordReader. Writes a state for each of the header's variables and a text for each kept
  /// column.
  void parse(std::string_view record, std::size_t line, StateId* states, std::string* kept);

 private:
  struct Column {
    /// Where its state goes, if it has one.
    std::size_t place;
    /// Read as a variable and nothing else.
    bool plain;
    /// Binned, with no state whose name is a number.
    bool measured;
    Spellings spellings;
  };

  const char* parse_cell(std::size_t column, std::string_view rest, StateId* states, std::string* kept);
  StateId state_of(std::size_t column, std::string_view text) const;
  std::optional<StateId> decimal_comma_state(std::size_t column, std::string_view text) const;
  void check_width(std::string_view record) const;
  InputError cell_error(std::size_t column, std::string_view problem) const;

  const Network& network_;
  const Header& header_;
  const std::string& file_;
  std::vector<Column> columns_;
  std::string_view record_;
  std::size_t line_ = 0;
};

}  // namespace credence::detail
