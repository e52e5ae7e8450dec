#include "stats/random.hpp"

#include <algorithm>
#include <array>
#include <boost/random/binomial_distribution.hpp>
#include <boost/random/normal_distribution.hpp>
#include <cmath>
#include <limits>

namespace credence::detail {
namespace {

constexpr double least = 1e-300;

}  // namespace

void Random::multinomial(double draws, std::span<double> weights, double sum) {
  if (std::array<std::uint32_t, 12> chosen; draws <= chosen.size()) {
    const auto few = std::span(chosen).first(static_cast<std::size_t>(draws));
    for (std::uint32_t& place : few) place = choose(weights.data(), weights.size(), sum);
    std::ranges::fill(weights, 0);
    for (const std::uint32_t place : few) ++weights[place];
    return;
  }
  // Each weight becomes its share of itself and those before it, so that no sum is found by subtraction.
  double reached = 0;
  for (double& weight : weights) {
    reached += weight;
    if (weight > 0) weight /= reached;
  }
  auto left = static_cast<std::int64_t>(draws);
  for (std::size_t i = weights.size(); i-- > 0;) {
    const double share = left > 0 ? weights[i] : 0;
    const std::int64_t taken = share == 0   ? 0
                               : share == 1 ? left
                                            : boost::random::binomial_distribution<std::int64_t>(left, share)(*this);
    weights[i] = static_cast<double>(taken);
    left -= taken;
  }
}

/// For a shape of 1 or more (Marsaglia and Tsang 2000). Boost's own takes a tangent and two logarithms a try.
double Random::gamma(double shape) {
  const double d = shape - 1.0 / 3, c = 1 / std::sqrt(9 * d);
  while (true) {
    const double x = boost::random::normal_distribution<double>()(*this), root = 1 + c * x;
    if (root <= 0) continue;
    const double v = root * root * root, u = 1 - uniform();
    if (u < 1 - 0.0331 * x * x * x * x || std::log(u) < x * x / 2 + d * (1 - v + std::log(v))) return d * v;
  }
}

/// A gamma draw of a small shape is one of shape + 1 times U^(1 / shape), which soon leaves a double's range.
void Random::dirichlet_in_logs(std::span<const double> counts, std::span<double> row, Tiny tiny) {
  for (std::size_t s = 0; s < row.size(); ++s) {
    row[s] = counts[s] == 0 ? -std::numeric_limits<double>::infinity()
                            : std::log(gamma(counts[s] + 1)) + std::log(1 - uniform()) / std::max(counts[s], 1e-300);
  }
  const double most = *std::ranges::max_element(row);
  double sum = 0;
  for (double& entry : row) sum += std::exp(entry -= most);
  constexpr double least_log = -1e13;  // so that the exponents of a product of very many still fit in 64 bits
  for (std::size_t s = 0; s < row.size(); ++s) {
    const double log = std::max(row[s] - std::log(sum), least_log), entry = std::exp(log);
    row[s] = counts[s] == 0 ? 0 : entry >= least ? entry : tiny == Tiny::floor ? least : log;
  }
}

void Random::dirichlet(std::span<const double> counts, std::size_t width, std::span<double> table, Tiny tiny) {
  for (std::size_t at = 0; at < counts.size(); at += width) {
    const auto shapes = counts.subspan(at, width);
    const auto row = table.subspan(at, width);
    if (std::ranges::any_of(shapes, [](double shape) { return shape > 0 && shape < 1; })) {
      dirichlet_in_logs(shapes, row, tiny);
      continue;
    }
    double sum = 0;
    for (std::size_t s = 0; s < width; ++s) sum += row[s] = shapes[s] == 0 ? 0 : gamma(shapes[s]);
    for (std::size_t s = 0; s < width; ++s) row[s] = shapes[s] == 0 ? 0 : std::max(row[s] / sum, least);
  }
}

}  // namespace credence::detail
