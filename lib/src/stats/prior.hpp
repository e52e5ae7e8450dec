#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "stats/beta.hpp"

namespace credence::detail {

/// A model's belief about a proportion, before or after data: a beta, or else certainty of one point.
struct ProportionPrior {
  std::optional<Beta> beta{};
  double point = 0;

  /// Throws InputError.
  static ProportionPrior parse(std::string_view text);
  std::string text() const;

  ProportionPrior updated(double successes, double failures) const {
    return beta ? ProportionPrior{beta->updated(successes, failures)} : *this;
  }
  double log_predictive(double successes, double failures) const;
  double mean() const { return beta ? beta->mean() : point; }
  Interval central(double level) const;
};

}  // namespace credence::detail
