#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "credence/query.hpp"

namespace credence {

struct IntervalOptions {
  /// The share of belief that each central interval holds.
  double level = 0.95;
  /// Sets of tables to draw. 0: 10,000, or down to 1,000 for very large tables, and more for a level near 1.
  std::size_t draws = 0;
  std::uint64_t seed = 1;
};

/// How far a posterior probability could move if the tables were known, which `counts` say they are not.
struct CredibleIntervals {
  struct Range {
    double low = 0, high = 0;
    /// The standard deviation of the draws.
    double deviation = 0;
  };

  /// Exact, as posterior() gives it.
  Posterior posterior{};
  /// Per marginal and state. They come from draws.
  std::vector<std::vector<Range>> ranges{};
  double level = 0;
  std::size_t draws = 0;
  std::uint64_t seed = 0;
  /// Some of the counts drawn from are marked approximate.
  bool approximate_counts = false;
};

/// Draws tables from the counts and answers the question exactly under each. The evidence is a condition of the
/// question, not one more case to learn from: draws are not weighted by it.
/// Throws as posterior() does, and InputError if the network has no counts.
CredibleIntervals credible_intervals(const Network& network, const Evidence& evidence = {},
                                     const std::vector<std::string>& targets = {}, const IntervalOptions& interval = {},
                                     const Options& options = {});

std::string to_json(const CredibleIntervals& intervals);

}  // namespace credence
