#include "stats/prior.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "credence/error.hpp"
#include "stats/notation.hpp"

namespace credence::detail {

ProportionPrior ProportionPrior::parse(std::string_view text) {
  const Formula formula = parse_formula(text);
  const Law family = formula.family;
  if ((family != Law::point && family != Law::beta && family != Law::uniform) || formula.censored) {
    throw InputError("expected point(x), beta(a, b), beta(a, b) T[low, high] or uniform(a, b)");
  }
  Distribution given;
  formula.evaluate({}, given);
  const std::vector<double>& x = given.arguments;
  const Interval support = family == Law::beta ? Interval{0, 1} : Interval{x.front(), x.back()};
  const Interval range{std::max(support.low, given.low), std::min(support.high, given.high)};
  if (range.low < 0 || range.high > 1) throw InputError("a proportion lies between 0 and 1");
  if (range.low > range.high || (range.low == range.high && family != Law::point)) {
    throw InputError("the truncation leaves no probability");
  }
  if (family == Law::point) return {.point = x[0]};
  return {family == Law::beta ? Beta(x[0], x[1], range) : Beta(1, 1, range)};
}

std::string ProportionPrior::text() const {
  if (!beta) return fmt::format("point({})", point);
  return fmt::format("beta({}, {})", beta->a(), beta->b()) +
         (beta->truncated() ? fmt::format(" T[{}, {}]", beta->range().low, beta->range().high) : "");
}

double ProportionPrior::log_predictive(double successes, double failures) const {
  if (beta) return beta->log_predictive(successes, failures);
  if (point == 0 || point == 1) return (point == 0 ? successes : failures) == 0 ? 0 : -HUGE_VAL;
  return std::min(0.0, BinomialLikelihood(successes, failures).log(Proportion::of(point)));
}

Interval ProportionPrior::central(double level) const {
  if (!beta) return {point, point};
  return {beta->quantile((1 - level) / 2), beta->upper_quantile((1 - level) / 2)};
}

}  // namespace credence::detail
