#include "stats/numerics.hpp"

#include <algorithm>
#include <boost/math/quadrature/gauss_kronrod.hpp>
#include <boost/math/tools/toms748_solve.hpp>
#include <cmath>

namespace credence::detail {
namespace {

/// Panels double in width from the peak outward, so that a spike and a long tail both take few of them.
double integrate_side(const Curve& log_density, double end, const Curve& weight) {
  constexpr double nothing_left = -60, gentle_drop = -3;
  constexpr unsigned most_halvings = 8;
  // This bounds the error of the embedded 15-point rule; the 31-point result is good to about its square.
  constexpr double tolerance = 1e-9;
  const double sign = std::copysign(1.0, end), length = std::abs(end);
  double width = std::min(1.0, length), sum = 0;
  while (width > 0 && log_density(sign * width) < gentle_drop) width /= 2;
  for (double from = 0; from < length && width > 0 && log_density(sign * from) > nothing_left; width *= 2) {
    const double to = std::min(from + width, length);
    const auto integrand = [&](double share) {
      const double t = sign * (from + share * (to - from));
      return std::exp(log_density(t)) * (weight ? weight(t) : 1);
    };
    using Rule = boost::math::quadrature::gauss_kronrod<double, 31>;
    sum += (to - from) * Rule::integrate(integrand, 0.0, 1.0, most_halvings, tolerance);
    from = to;
  }
  return sum;
}

}  // namespace

double integrate_from_peak(const Curve& log_density, double low, double high, const Curve& weight) {
  return integrate_side(log_density, low, weight) + integrate_side(log_density, high, weight);
}

double solve_increasing(const Curve& curve, double low, double high) {
  const double at_low = curve(low);
  if (at_low >= 0 || low >= high) return low;
  const double at_high = curve(high);
  if (at_high <= 0) return high;
  std::uintmax_t steps = 300;
  const auto [left, right] = boost::math::tools::toms748_solve(curve, low, high, at_low, at_high,
                                                               boost::math::tools::eps_tolerance<double>(), steps);
  return left + (right - left) / 2;
}

}  // namespace credence::detail
