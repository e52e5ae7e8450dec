#pragma once

#include <deque>
#include <string_view>

#include "io/source.hpp"

namespace credence::detail {

/// Drafts a network from a format that declares a variable in one block and gives its parents and table in another.
class BlockReader {
 public:
  explicit BlockReader(Source& text) : source(text), problems(text.problems) {}

  /// Joins each table to its variable.
  NetworkDraft finish();

  [[noreturn]] void unexpected(const char* place, std::string_view expected);

  /// Begins a variable's block.
  void declare(std::string_view name, Line at);
  /// Begins a table's block.
  void define(std::string_view child, Line at, TableDraft::Layout layout);

  /// Forgets the variable and the table that were begun last.
  void discard();
  /// Reports a variable that lists another number of states than it declares.
  void check_state_count(std::size_t declared_count);

  /// Adds to a table of one of the flat layouts.
  void add_number(double value, Line at);
  void add_flat_number(std::string_view word) { add_number(number(word), line(word)); }
  /// Adds the next row of a deterministic table.
  void add_certain_row(std::string_view state, Line at);

  /// Begin the row, on the token's line, that row_number() adds to.
  void begin_row(std::string_view token);
  void begin_default(std::string_view token);
  void row_number(std::string_view word) { row_->numbers.push_back(number(word)); }

  /// Counts brackets, so that no file can exhaust the stack.
  void descend(std::string_view bracket);
  void ascend() { --depth_; }

 protected:
  Line line(std::string_view token) { return source.line(token.data()); }
  double number(std::string_view word);
  /// The text of a token, without its quotes and escapes if it has any.
  std::string_view unquote(std::string_view token);

  /// What is not a discrete chance node is refused by name, never dropped.
  void refuse_node(Line at, std::string_view name, std::string_view kind);
  /// Once the refused nodes have all been named, the rest of the file is not worth judging.
  void stop_if_refused() const;

  VariableDraft& declared() { return draft.variables.back(); }
  VariableDraft& defined() { return *table_; }

  Source& source;
  Problems& problems;
  NetworkDraft draft;

 private:
  std::deque<VariableDraft> tables_;
  VariableDraft* table_ = nullptr;
  TableDraft* row_ = nullptr;
  Line flat_line_ = 0;
  std::size_t depth_ = 0;
  bool refused_ = false;
};

/// Reads the properties "position = (1, 2)", "title = ..." and "description = ..." of BIF and XMLBIF; ignores others.
void read_property(std::string_view property, Variable& variable);
void read_property(std::string_view property, NetworkInfo& info);

}  // namespace credence::detail
