#pragma once

#include <optional>

#include "plan/greedy.hpp"
#include "plan/tree.hpp"
#include "system/job.hpp"

namespace credence::detail {

/// Looks for a cheap contraction tree. Effort is counted in modelled nanoseconds, never by a clock, so the tree that is
/// found depends on the problem alone.
class Search {
 public:
  /// Makes one greedy pass.
  explicit Search(const Problem& problem);

  /// Searches on while that costs much less than running the best tree `repeats` times would.
  void improve(double repeats, Job& job);

  /// The modelled nanoseconds of one run of the best tree, both passes and their compilation included.
  double time() const;
  /// The part of that which is the steps' own work.
  double arithmetic_time() const { return time_; }
  double effort() const { return effort_; }
  /// Empty if no tree is within any machine's reach.
  std::optional<Tree>& tree() { return tree_; }

 private:
  void try_greedy(const GreedyRule& rule);
  void anneal_round(std::size_t sweeps, std::size_t chains, Job& job);
  void offer(Tree tree);
  bool worth(double effort, double repeats, const Job& job) const;

  const Problem& problem_;
  std::optional<Tree> tree_;
  /// Of the steps' arithmetic, in both passes.
  double time_;
  double effort_ = 0, greedy_effort_ = 0;
  std::size_t passes_ = 0, sweeps_ = 16;
};

}  // namespace credence::detail
