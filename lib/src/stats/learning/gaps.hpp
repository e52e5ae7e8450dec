#pragma once

#include "query/workers.hpp"
#include "stats/block.hpp"
#include "stats/learning/counter.hpp"

namespace credence::detail {

/// The cases, as far as they are known and as far as they are not.
///
/// In an incomplete row, each family that is observed whole is counted exactly. The empty cells that matter fall into
/// gaps, which are independent given the observed cells around them. Equal gaps of different rows are merged, so the
/// work grows with the variety of the gaps rather than with the rows.
class Gaps {
 public:
  /// Throws TooCostly if a gap is too densely connected, or all need too much memory.
  Gaps(const Prior& prior, const Counter& counter, Job& job);

  /// Sets `counts` to those that the gaps are expected to hold under these tables, and returns log_likelihood().
  double expect(const Entries& tables, Entries& counts, Job& job);
  /// Sets `counts` to those of one exact draw of every gap.
  void draw(const Entries& tables, std::uint64_t seed, Entries& counts, Job& job);
  /// The natural logarithm of what the gaps add to the probability of the cases.
  double log_likelihood(const Entries& tables, Job& job);

  /// The modelled nanoseconds of a pass.
  double time() const { return time_; }

  /// From complete and incomplete rows alike.
  Entries exact;
  /// The variables to be learned whose families some gap touches, and the variables that no row observes but some
  /// gap holds.
  std::vector<VariableId> doubtful, hidden;
  /// Per variable of the graph: whether some gap touches its family.
  std::vector<bool> touched;
  ImpossibleRows impossible;
  std::uint64_t incomplete_rows = 0;

 private:
  /// The gaps that have the same variables.
  struct Pattern {
    Block block;
    std::uint32_t leaves = 0;
    /// Per gap: where the part of each leaf's table that it uses begins, and how many rows have it.
    std::vector<std::uint32_t> starts{};
    std::vector<double> repeats{};
  };
  /// Where a thread's share of the gaps begins.
  struct Place {
    std::size_t pattern, gap;
  };
  struct Worker {
    Block::Scratch scratch;
    Entries counts;
    double log_likelihood = 0;
  };
  class Finder;

  void share_out();
  template <class Visit>
  double pass(const Entries& tables, Entries* counts, Job& job, Visit visit);

  std::vector<Pattern> patterns_;
  std::vector<Place> shares_;
  /// From the gaps that touch no table to be learned.
  double constant_log_likelihood_ = 0;
  double time_ = 0;
  Workers<Worker> workers_{[] { return Worker(); }};
};

}  // namespace credence::detail
