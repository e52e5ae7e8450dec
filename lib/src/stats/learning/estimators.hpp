#pragma once

#include "stats/learning/gaps.hpp"

// The two ways to learn the doubtful tables: those that empty cells or hidden variables touch.

namespace credence::detail {

struct Mode {
  /// Only the doubtful ones are learned.
  Entries tables;
  std::size_t iterations = 0;
  bool converged = true;
};

/// EM (Lauritzen 1995). Each table is proportional to `known`, the prior and exact counts, plus its expected counts.
Mode maximise(const Prior& prior, Gaps& gaps, const Entries& known, const LearnOptions& learning, Job& job);

struct MatchedCounts {
  /// `known`, with the rows in doubt replaced.
  Entries counts;
  std::size_t draws = 0;
  double effective_draws = 0;
  bool converged = true;
};

/// Data augmentation (Tanner and Wong 1987): draws the gaps given the tables and the tables given the gaps, from
/// `start` on. Each row gets the Dirichlet counts that have the mean and the total variance of its draws.
MatchedCounts augment(const Prior& prior, Gaps& gaps, const Entries& known, Entries start, const LearnOptions& learning,
                      Job& job);

}  // namespace credence::detail
