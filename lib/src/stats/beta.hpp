#pragma once

#include <optional>
#include <vector>

#include "credence/estimate.hpp"
#include "stats/proportion.hpp"

namespace credence::detail {

/// beta(a, b) truncated to [low, high]. Logarithms are natural.
///
/// Everything is measured from the peak of the density in log-odds and integrated from there. Differences of
/// incomplete beta functions would underflow far in a tail, and the moments that they give would cancel.
class Beta {
 public:
  Beta(double a, double b, Interval range = {0, 1});

  double a() const { return a_; }
  double b() const { return b_; }
  Interval range() const { return range_; }
  bool truncated() const { return range_ != Interval{0, 1}; }
  Beta updated(double successes, double failures) const { return {a_ + successes, b_ + failures, range_}; }

  double mean() const;
  double variance() const;
  std::optional<double> mode() const;
  double log_density(Proportion x) const;
  double log_probability(Interval within) const;
  /// The point with this probability below it, or above it.
  double quantile(double below) const { return at(step_with_tail(below, -1)); }
  double upper_quantile(double above) const { return at(step_with_tail(above, 1)); }
  std::vector<Interval> highest_density(double level) const;

  /// The probability of these counts, averaged over this distribution.
  double log_predictive(double successes, double failures) const;

 private:
  double rise(double step) const { return peak_.rise(a_, b_, step); }
  double at(double step) const;
  /// The mass between two steps, relative to the whole.
  double mass(double from, double to) const;
  /// `side` is -1 for the lower tail and 1 for the upper.
  double step_with_tail(double tail, double side) const;
  /// The log density at a step, up to a constant.
  double height(double step) const;
  /// The ends of the stretch that holds `inside` and has the same density at both, or else stops at the range's end.
  Interval level_stretch(double inside, double slope) const;
  /// The mean of ((x - peak) / peak)^power, on the side of 1/2 where that is accurate.
  double moment(int power) const;

  double a_, b_;
  Interval range_;
  Proportion peak_;
  /// The range as steps from the peak, and the integral of exp(rise) over it.
  double first_, last_, area_;
};

/// The binomial probability of some counts, as a function of the proportion.
class BinomialLikelihood {
 public:
  BinomialLikelihood(double successes, double failures)
      : shape_(successes + 1, failures + 1), trials_(successes + failures) {}
  double log(Proportion x) const { return trials_ == 0 ? 0 : shape_.log_density(x) - std::log1p(trials_); }
  /// The posterior under a uniform prior, to which the likelihood is proportional.
  const Beta& shape() const { return shape_; }

 private:
  Beta shape_;
  double trials_;
};

}  // namespace credence::detail
