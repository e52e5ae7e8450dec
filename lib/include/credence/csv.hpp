#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "credence/batch.hpp"

namespace credence {

/// Builds CSV text (RFC 4180, with LF line ends) cell by cell. Threads may fill one each, to be written in order.
class CsvWriter {
 public:
  /// Quoted where needed. Text that a spreadsheet would run as a formula gets a leading apostrophe.
  CsvWriter& text(std::string_view cell);
  /// With 14 significant digits; an empty cell unless finite.
  CsvWriter& number(double value) { return numbers({&value, 1}); }
  CsvWriter& numbers(std::span<const double> values);
  CsvWriter& empty(std::size_t cells = 1);
  CsvWriter& end_row();

  /// All that was written since the last clear(), which keeps the memory.
  std::string_view str() const { return {buffer_.data(), size_}; }
  void clear() { size_ = row_start_ = 0; }

 private:
  friend class CaseWriter;
  char* room(std::size_t bytes);
  void append(std::string_view bytes);

  // Each cell is followed by a comma, and end_row() overwrites the last.
  std::string buffer_;
  std::size_t size_ = 0, row_start_ = 0;
};

/// Column names made to differ: "status" a second time becomes "status_2".
std::vector<std::string> distinct_names(std::vector<std::string> names);

/// Writes cases by name, as CaseReader reads them. Immutable, so threads may share one.
class CaseWriter {
 public:
  CaseWriter(const Network& network, std::span<const VariableId> columns);

  /// The variables' names. The caller ends the row, and may add cells of its own first.
  CsvWriter& header(CsvWriter& csv) const;
  /// One state, or `unobserved`, per column. The caller ends the row.
  CsvWriter& states(CsvWriter& csv, std::span<const StateId> row) const;
  /// A whole row per case. The cases have this writer's columns.
  CsvWriter& rows(CsvWriter& csv, const Cases& cases) const;

 private:
  std::string header_;
  // Each column's empty cell and then its states, ready to copy, end to end.
  std::string cells_;
  std::vector<std::size_t> cell_starts_, first_cells_;
  std::size_t longest_row_ = 0;
};

}  // namespace credence
