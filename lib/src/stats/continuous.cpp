#include <algorithm>
#include <boost/math/special_functions/beta.hpp>
#include <boost/math/special_functions/gamma.hpp>
#include <numbers>
#include <numeric>

#include "stats/distribution.hpp"
#include "stats/numerics.hpp"
#include "stats/proportion.hpp"

namespace credence::detail {
namespace {

namespace policies = boost::math::policies;
using InDoubles = policies::policy<policies::promote_double<false>, policies::overflow_error<policies::ignore_error>>;

/// The mass on the side of a point that faces away from the centre, which suffers no cancellation.
struct Tail {
  double mass;
  bool upper;
};

Tail tail_at(const Distribution& d, double x) {
  const double a = d.arguments[0], b = d.arguments[1];
  if (d.family == Law::normal) return {std::erfc(std::abs(x - a) / b / std::numbers::sqrt2) / 2, x > a};
  if (d.family == Law::beta) {
    const bool upper = x > a / (a + b);
    return {upper ? boost::math::ibetac(a, b, x, InDoubles()) : boost::math::ibeta(a, b, x, InDoubles()), upper};
  }
  const double scaled = x * b;
  if (std::isinf(scaled) || scaled == 0) return {0, scaled > 0};
  const bool upper = scaled > a;
  return {upper ? boost::math::gamma_q(a, scaled, InDoubles()) : boost::math::gamma_p(a, scaled, InDoubles()), upper};
}

/// The ends of the cells, within the truncation and the family's support.
class Cuts {
 public:
  Cuts(const Distribution& d, std::span<const double> edges) : edges_(edges), low_(d.low), high_(d.high) {
    if (d.family == Law::uniform) narrow(d.arguments[0], d.arguments[1]);
    if (d.family == Law::beta) narrow(0, 1);
    if (d.family == Law::gamma) narrow(0, HUGE_VAL);
  }
  bool empty() const { return low_ >= high_; }
  double operator[](std::size_t i) const {
    return i == 0 ? low_ : i > edges_.size() ? high_ : std::clamp(edges_[i - 1], low_, high_);
  }

 private:
  void narrow(double low, double high) {
    low_ = std::max(low_, low);
    high_ = std::min(high_, high);
  }
  std::span<const double> edges_;
  double low_, high_;
};

/// False if that would be inaccurate: the truncation is so narrow that tails cancel, or so far out that they
/// underflow, or a shape is huge or tiny.
bool weigh_by_tails(const Distribution& d, const Cuts& cuts, std::span<double> weights) {
  const auto extreme = [](double shape) { return shape > 1e5 || shape < 1e-3; };
  if (d.family != Law::normal && extreme(d.arguments[0])) return false;
  if (d.family == Law::beta && extreme(d.arguments[1])) return false;
  Tail left = tail_at(d, cuts[0]);
  const double first = left.mass;
  bool underflow = false;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    const Tail right = cuts[i + 1] == cuts[i] ? left : tail_at(d, cuts[i + 1]);
    weights[i] = std::abs(left.upper == right.upper ? right.mass - left.mass : 1 - left.mass - right.mass);
    underflow = underflow || (weights[i] < 1e-290 && cuts[i] < cuts[i + 1]);
    left = right;
  }
  return std::accumulate(weights.begin(), weights.end(), 0.0) > 1e-6 * (underflow ? 1 : std::max(first, left.mass));
}

/// A family on the scale where its density is log-concave: standardised, logarithmic or log-odds, with the mode at 0.
struct Concave {
  const Distribution& d;

  double place(double x) const {
    const double a = d.arguments[0], b = d.arguments[1];
    if (d.family == Law::normal) return (x - a) / b;
    return d.family == Law::gamma ? std::log(x * b / a) : std::log(x * b / ((1 - x) * a));
  }

  /// The log density at `from + step`, less that at `from`.
  double rise(double from, double step) const {
    const double a = d.arguments[0], b = d.arguments[1];
    if (d.family == Law::normal) return -step * (from + step / 2);
    if (d.family == Law::gamma) return a * (step - std::exp(from) * std::expm1(step));
    return Proportion::from_odds(a * std::exp(from), b).rise(a, b, step);
  }
};

void weigh_by_quadrature(const Distribution& d, const Cuts& cuts, std::span<double> weights) {
  const Concave curve{d};
  const double summit = std::clamp(0.0, curve.place(cuts[0]), curve.place(cuts[weights.size()]));
  for (std::size_t i = 0; i < weights.size(); ++i) {
    const double low = curve.place(cuts[i]), high = curve.place(cuts[i + 1]);
    const double peak = std::clamp(0.0, low, high);
    const double height = low < high ? std::exp(curve.rise(summit, peak - summit)) : 0;
    const auto log_density = [&](double step) { return curve.rise(peak, step); };
    weights[i] = height > 0 ? height * integrate_from_peak(log_density, low - peak, high - peak) : 0;
  }
}

}  // namespace

void bin_weights(const Distribution& distribution, std::span<const double> edges, std::span<double> weights) {
  const Cuts cuts(distribution, edges);
  if (cuts.empty()) {
    std::ranges::fill(weights, 0);
  } else if (distribution.family == Law::uniform) {
    for (std::size_t i = 0; i < weights.size(); ++i) weights[i] = cuts[i + 1] - cuts[i];
  } else if (!weigh_by_tails(distribution, cuts, weights)) {
    weigh_by_quadrature(distribution, cuts, weights);
  }
}

}  // namespace credence::detail
