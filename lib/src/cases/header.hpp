#pragma once

#include <optional>

#include "cases/records.hpp"
#include "credence/case_file.hpp"

namespace credence::detail {

/// What the header of a case file says.
struct Header {
  struct Column {
    std::string name;
    /// Its place among `variables`, and among `kept_names`.
    std::optional<std::size_t> variable{}, kept{};
    /// It has no name, and passes only so long as it has no values.
    bool stray = false;
  };

  char separator = ',';
  std::vector<Column> columns{};
  std::vector<VariableId> variables{};
  std::vector<std::string> kept_names{};
};

/// Finds the header among the first lines, and leaves `records` just after it.
Header read_header(RecordReader& records, const Network& network, const CaseFileOptions& options);

/// The same for a file that belongs to no network. The header is the line that has `wanted`, or else the widest.
Header read_header(RecordReader& records, const std::string& wanted);

/// The text without the apostrophe by which CsvWriter keeps it from being a formula.
inline std::string_view unguarded(std::string_view text) { return text.substr(text.starts_with('\'') ? 1 : 0); }

}  // namespace credence::detail
