#pragma once

#include "stats/learning/distinct.hpp"
#include "stats/learning/prior.hpp"

namespace credence::detail {

/// The rows that have probability 0: how many, and the first few.
struct ImpossibleRows {
  void add(std::uint64_t line, std::string reason, std::uint64_t repeats = 1);

  std::uint64_t count = 0;
  std::vector<Tally::ImpossibleRow> first;
};

/// "B=b cannot occur with A=a", for a row with a state per variable.
std::string why_impossible(const Network& network, VariableId v, std::span<const StateId> row);

/// Counts the rows that tell their tables' entries outright, and keeps the others. A Tally in the making.
class Counter {
 public:
  explicit Counter(const Prior& prior);

  void add(const Cases& cases, std::span<const std::size_t> case_lines);
  void add(const Tally& tally);
  Tally tally() const;

  std::uint64_t rows = 0;
  Entries counts;
  double log10_noisy_likelihood = 0;
  /// With a state for every variable.
  Distinct<StateId> incomplete;
  std::vector<double> repeats;
  std::vector<std::uint64_t> lines;
  ImpossibleRows impossible;

 private:
  void mark_incomplete(std::size_t size);
  void find_entries(VariableId v, std::size_t size);
  void mark_impossible(std::size_t size);
  void count_marked(std::size_t size);
  void keep(std::span<const StateId> row, double times, std::uint64_t line);
  std::span<const StateId> row_of(const Cases& cases, std::size_t index);
  const StateId* column(VariableId v) const;

  const Prior& prior_;
  // A run of rows, turned so that each variable's states lie side by side.
  std::vector<StateId> columns_, row_;
  /// Per row of the run: `usable`, `gapped`, or the variable whose state cannot occur.
  std::vector<StateId> marks_;
  std::vector<std::uint32_t> entries_;
  std::vector<double> noisy_logs_;
};

}  // namespace credence::detail
