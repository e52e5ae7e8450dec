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

  /// Adds to a table of one of the flat layouts.
  void add_flat_number(std::string_view word);

  /// Counts brackets, so that no file can exhaust the stack.
  void descend(std::string_view bracket);
  void ascend() { --depth_; }

 protected:
  Line line(std::string_view token) { return source.line(token.data()); }
  double number(std::string_view word);
  /// The text of a token, without its quotes and escapes if it has any.
  std::string_view unquote(std::string_view token);

  VariableDraft& declared() { return draft.variables.back(); }
  VariableDraft& defined() { return *table_; }

  Source& source;
  Problems& problems;
  NetworkDraft draft;

 private:
  std::deque<VariableDraft> tables_;
  VariableDraft* table_ = nullptr;
  Line flat_line_ = 0;
  std::size_t depth_ = 0;
};

/// Reads the properties "position = (1, 2)", "title = ..." and "description = ..." of BIF and XMLBIF; ignores others.
void read_property(std::string_view property, Variable& variable);
void read_property(std::string_view property, NetworkInfo& info);

/// "D is a decision node; ...": what is not a discrete chance node is refused by name, never dropped.
void refuse_node(Problems& problems, Line line, std::string_view name, std::string_view kind);

}  // namespace credence::detail
