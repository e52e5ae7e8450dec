#pragma once

#include <cmath>

namespace credence::detail {

/// A proportion p with q = 1 - p, both to full relative precision. Steps from it are in log-odds, the scale on which
/// every beta density is smooth and log-concave: p^a q^b, up to a constant.
struct Proportion {
  double p, q;

  static Proportion of(double x) { return {x, 1 - x}; }
  static Proportion from_odds(double a, double b) { return {a / (a + b), b / (a + b)}; }

  /// log(p' / p) after a step.
  double log_growth(double step) const {
    const double change = q * std::expm1(-step);
    if (std::abs(change) < 0.5) return -std::log1p(change);
    return step < 0 ? step - std::log(q + p * std::exp(step)) : -std::log(p + q * std::exp(-step));
  }

  Proportion complement() const { return {q, p}; }
  Proportion after(double step) const {
    return {p * std::exp(log_growth(step)), q * std::exp(complement().log_growth(-step))};
  }

  /// The change in log(p^a q^b) over a step.
  double rise(double a, double b, double step) const {
    return a * log_growth(step) + b * complement().log_growth(-step);
  }

  /// Infinite if `other` is 0 or 1.
  double step_to(Proportion other) const {
    const double gap = p < 0.5 ? other.p - p : q - other.q;
    const auto log_ratio = [](double from, double to, double by) {
      return std::abs(by) < from / 2 ? std::log1p(by / from) : std::log(to) - std::log(from);
    };
    return log_ratio(p, other.p, gap) - log_ratio(q, other.q, -gap);
  }
};

}  // namespace credence::detail
