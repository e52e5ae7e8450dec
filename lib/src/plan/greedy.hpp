#pragma once

#include <vector>

#include "plan/problem.hpp"

namespace credence::detail {

/// How a greedy pass picks the next axis to eliminate.
struct GreedyRule {
  enum class Score {
    /// The fewest new edges, each weighed by the sizes of its two ends.
    weighted_fill,
    fill,
    /// The smallest table.
    size,
  };
  Score score = Score::weighted_fill;
  /// 0 for none; otherwise the seed of a random factor on each axis's score.
  std::uint64_t seed = 0;
};

/// No machine will sum a table with more entries than 2 to this power, so a search gives up there.
inline constexpr double hopeless_bits = 80;

/// An elimination order, summed axes before maximised ones; shorter than the axes if the pass gave up.
/// Adds the nanoseconds that the pass is modelled to take to `effort`.
std::vector<Axis> greedy_order(const Problem& problem, const GreedyRule& rule, double& effort);

}  // namespace credence::detail
