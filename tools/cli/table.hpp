#pragma once

#include <string>
#include <variant>
#include <vector>

#include "credence/query.hpp"

namespace credence::cli {

struct Column {
  enum class Kind {
    text,
    /// Text that people are shown only where it differs from the row above.
    group,
    number,
    probability,
    /// A probability, with a bar beside it for people.
    bar
  };
  /// Lower case, with underscores for spaces, as CSV has it.
  std::string title;
  Kind kind = Kind::text;
};

/// Nothing, for a value that is undefined; text; a number; or a probability that may be out of a double's range.
using Cell = std::variant<std::monostate, std::string, double, Probability>;

/// Rows that are written either aligned and rounded, for people, or as CSV.
class Table {
 public:
  explicit Table(std::vector<Column> columns) : columns_(std::move(columns)) {}

  /// One cell per column.
  void add(std::vector<Cell> row);

  bool empty() const { return cells_.empty(); }
  std::string text() const;
  /// No two columns share a name.
  std::string csv() const;

 private:
  std::vector<Column> columns_;
  std::vector<Cell> cells_;
};

}  // namespace credence::cli
