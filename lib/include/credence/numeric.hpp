#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "credence/query.hpp"

namespace credence {

/// The distribution of a variable whose states stand for numbers (see state_values()).
///
/// Moments put a bin's mass at its value, as its children's distributions do. Quantiles and ranges spread it evenly
/// over the bin, as evidence on a range does.
class NumericSummary {
 public:
  /// Throws InputError if the variable is not numeric.
  explicit NumericSummary(const Marginal& marginal);

  double mean() const { return mean_; }
  double variance() const { return variance_; }
  double sd() const;
  /// The least number with this much probability at or below it.
  double quantile(double probability) const;
  double median() const { return quantile(0.5); }
  /// P(low <= X <= high).
  double probability(double low, double high) const;

 private:
  /// A bin, or a point if its ends are equal.
  struct Piece {
    double low, high, mass;
  };
  std::vector<Piece> pieces_;
  double mean_ = 0, variance_ = 0;
};

/// None if the variable is not numeric.
std::optional<NumericSummary> summarise(const Marginal& marginal);

/// The shape of a distribution with many states: equal stretches of its bins, or else of its list of states, scaled so
/// that the tallest is 1.
std::vector<double> histogram(const Marginal& marginal, std::size_t most_columns);

struct Expectation {
  double mean = 0;
  double variance = 0;
};

/// The expected value of arithmetic on numeric variables, such as "1/sqrt(tau)". A comparison counts as 1 or 0, so
/// "a > b" gives a probability. Throws as posterior() does, and InputError where the arithmetic is undefined.
Expectation expectation(const Network& network, std::string_view expression, const Evidence& evidence = {},
                        const Options& options = {});

/// What to tell of numeric variables beyond their means and variances.
struct SummaryRequest {
  std::vector<double> quantiles{0.025, 0.25, 0.5, 0.75, 0.975};
  /// Low and high ends; each summary gives the probability of each.
  std::vector<std::pair<double, double>> ranges{};
  /// Expressions, with their answers from expectation().
  std::vector<std::pair<std::string, Expectation>> expectations{};
};

/// The posterior's JSON, with these in it.
std::string to_json(const Posterior& posterior, const SummaryRequest& request);

}  // namespace credence
