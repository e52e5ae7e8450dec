#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "credence/batch.hpp"

namespace credence {

/// A column that is no variable is an error unless it is kept or dropped.
struct CaseFileOptions {
  /// Columns whose text is wanted, such as an identifier. One that is a variable is also read as one, unless dropped.
  std::vector<std::string> keep{};
  /// Columns that are not read as variables, whether or not they name one.
  std::vector<std::string> drop{};
  /// Drops every column that is no variable.
  bool drop_unknown = false;
  /// As Options::threads.
  unsigned threads = 0;
};

/// Consecutive cases of a file.
struct CaseBlock {
  Cases cases{};
  /// The cells of the kept columns, row after row.
  std::vector<std::string> kept{};
  /// The line of the file on which each case starts.
  std::vector<std::size_t> lines{};
};

/// Reads a CSV file of cases block by block, in memory that does not grow with its length. docs/case-files.md has
/// the format. Every fault is an InputError that starts "FILE:LINE: ".
///
///     CaseReader reader(network, "cases.csv");
///     for (CaseBlock block; reader.next(block);) use(block.cases);
class CaseReader {
 public:
  /// Reads the header. The file may be gzipped; "-" is standard input.
  CaseReader(const Network& network, const std::filesystem::path& file, const CaseFileOptions& options = {});
  CaseReader(CaseReader&&) noexcept;
  CaseReader& operator=(CaseReader&&) noexcept;
  ~CaseReader();

  const Network& network() const;
  /// The file, as messages name it.
  const std::string& name() const;
  /// The variables that have a column, in the order of the file.
  const std::vector<VariableId>& columns() const;
  /// The kept columns' names, in the order in which they were asked for.
  const std::vector<std::string>& kept_names() const;

  /// Replaces the block with the next cases, reusing its memory. False at the end of the file. A block is shorter than
  /// `most_rows` only at the end or where lines are very long.
  bool next(CaseBlock& block, std::size_t most_rows = 8192);
  /// All the cases that are left.
  Cases read_all();
  /// How much of the file the blocks so far have covered, from 0 to 1; always 0 for a pipe.
  double share_read() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

enum class ScoreFormat { csv, json };

/// What to ask of each case in a file.
struct FileQuestion {
  /// "X", or "X=x" for one state. None means every variable.
  std::vector<std::string> targets{};
  /// Holds in every case, beside the case's own cells.
  Evidence shared{};
  ScoreFormat format = ScoreFormat::csv;
};

struct ScoreSummary {
  std::size_t cases = 0;
  std::size_t impossible = 0;
  /// Of the first impossible case; 0 if there is none.
  std::size_t first_impossible_line = 0;
};

/// Scores the rest of a file and hands the text to `write` piece by piece, in order, from one thread at a time.
/// A row has the kept columns, P(X=x) for each target state, log10_evidence, and status: "ok" or "impossible".
/// The text is the same for any number of threads.
ScoreSummary score_cases(CaseReader& reader, const FileQuestion& question,
                         const std::function<void(std::string_view)>& write, const Options& options = {});

}  // namespace credence
