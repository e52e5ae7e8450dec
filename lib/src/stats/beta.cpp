#include "stats/beta.hpp"

#include <algorithm>

#include "stats/numerics.hpp"

namespace credence::detail {
namespace {

Proportion peak_within(double a, double b, Interval range) {
  const Proportion free = Proportion::from_odds(a, b);
  if (free.step_to(Proportion::of(range.low)) > 0) return Proportion::of(range.low);
  return free.step_to(Proportion::of(range.high)) < 0 ? Proportion::of(range.high) : free;
}

}  // namespace

Beta::Beta(double a, double b, Interval range)
    : a_(a),
      b_(b),
      range_(range),
      peak_(peak_within(a, b, range)),
      first_(peak_.step_to(Proportion::of(range.low))),
      last_(peak_.step_to(Proportion::of(range.high))),
      area_(integrate_from_peak([this](double step) { return rise(step); }, first_, last_)) {}

double Beta::at(double step) const {
  if (step <= first_ || step >= last_) return step <= first_ ? range_.low : range_.high;
  const Proportion x = peak_.after(step);
  return std::clamp(x.p < 0.5 ? x.p : 1 - x.q, range_.low, range_.high);
}

double Beta::moment(int power) const {
  const auto deviation = [&](double step) {
    return std::pow(std::expm1(peak_.p < 0.5 ? peak_.log_growth(step) : peak_.complement().log_growth(-step)), power);
  };
  return integrate_from_peak([this](double step) { return rise(step); }, first_, last_, deviation) / area_;
}

double Beta::mean() const {
  if (!truncated()) return peak_.p;
  return peak_.p + (peak_.p < 0.5 ? peak_.p : -peak_.q) * moment(1);
}

double Beta::variance() const {
  if (!truncated()) return peak_.p * peak_.q / (a_ + b_ + 1);
  return std::pow(std::min(peak_.p, peak_.q), 2) * (moment(2) - std::pow(moment(1), 2));
}

std::optional<double> Beta::mode() const {
  if (a_ > 1 && b_ > 1) return std::clamp((a_ - 1) / (a_ + b_ - 2), range_.low, range_.high);
  if (a_ == 1 && b_ == 1) return std::nullopt;
  if (a_ >= 1 || b_ >= 1) return a_ > b_ ? range_.high : range_.low;
  const double at_low = log_density(Proportion::of(range_.low)), at_high = log_density(Proportion::of(range_.high));
  if (!(std::abs(at_low - at_high) > 1e-12)) return std::nullopt;
  return at_low > at_high ? range_.low : range_.high;
}

double Beta::height(double step) const {
  return (a_ == 1 ? 0 : (a_ - 1) * peak_.log_growth(step)) +
         (b_ == 1 ? 0 : (b_ - 1) * peak_.complement().log_growth(-step));
}

double Beta::log_density(Proportion x) const {
  if (x.p < range_.low || x.p > range_.high) return -HUGE_VAL;
  return height(peak_.step_to(x)) - std::log(area_) - std::log(peak_.p) - std::log(peak_.q);
}

double Beta::log_probability(Interval within) const {
  within = {std::max(within.low, range_.low), std::min(within.high, range_.high)};
  if (within.low >= within.high) return -HUGE_VAL;
  const Beta part(a_, b_, within);
  return std::min(0.0, rise(peak_.step_to(part.peak_)) + std::log(part.area_ / area_));
}

double Beta::mass(double from, double to) const {
  if (from >= to) return 0;
  const double top = std::clamp(0.0, from, to), base = rise(top);
  if (base < -800) return 0;
  const auto log_density = [&](double step) { return rise(top + step) - base; };
  return std::exp(base) * integrate_from_peak(log_density, from - top, to - top) / area_;
}

double Beta::step_with_tail(double tail, double side) const {
  if (tail <= 0) return side < 0 ? first_ : last_;
  if (tail > 0.5) return step_with_tail(1 - tail, -side);
  const auto excess = [&](double step) { return side < 0 ? mass(first_, step) - tail : tail - mass(step, last_); };
  // The area is about the width of the bulk, since the peak has height 1.
  double low = -area_, high = area_;
  while (low > first_ && excess(low) > 0) low *= 2;
  while (high < last_ && excess(high) < 0) high *= 2;
  return solve_increasing(excess, std::max(low, first_), std::min(high, last_));
}

Interval Beta::level_stretch(double inside, double slope) const {
  const double outside = 1 - inside;
  const auto ends = [&](double below) {
    return Interval{step_with_tail(below, -1), step_with_tail(outside - below, 1)};
  };
  const auto tilt = [&](double below) {
    const Interval steps = ends(below);
    return std::tanh(slope * (height(steps.low) - height(steps.high)));
  };
  const Interval steps = ends(solve_increasing(tilt, 0, outside));
  return {at(steps.low), at(steps.high)};
}

std::vector<Interval> Beta::highest_density(double level) const {
  if (a_ == 1 && b_ == 1) return {{quantile((1 - level) / 2), upper_quantile((1 - level) / 2)}};
  if (a_ > 1 && b_ > 1) return {level_stretch(level, 1)};
  if (a_ >= 1 || b_ >= 1) {
    return {a_ > b_ ? Interval{upper_quantile(level), range_.high} : Interval{range_.low, quantile(level)}};
  }
  // A piece that ends at 0 or 1 has mass even when it is too thin for a double.
  const Interval trough = level_stretch(1 - level, -1);
  std::vector<Interval> pieces;
  if (trough.low > range_.low || range_.low == 0) pieces.push_back({range_.low, trough.low});
  if (trough.high < range_.high || range_.high == 1) pieces.push_back({trough.high, range_.high});
  return pieces;
}

double Beta::log_predictive(double successes, double failures) const {
  // Bayes' rule holds at every point; at the posterior's peak no large terms cancel.
  const Beta posterior = updated(successes, failures);
  const Proportion x = posterior.peak_;
  const double log_ratio = rise(peak_.step_to(x)) + std::log(posterior.area_ / area_);
  return std::min(0.0, BinomialLikelihood(successes, failures).log(x) + log_ratio);
}

}  // namespace credence::detail
