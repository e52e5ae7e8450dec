#pragma once

#include <cmath>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

namespace credence::detail {

/// A family of distributions.
enum class Law { bernoulli, binomial, categorical, point, uniform, normal, beta, gamma };

/// Throws InputError, giving the equivalent of a BUGS name.
Law family_named(std::string_view name);
/// "normal(mean, sd)".
std::string_view signature(Law family);
/// Throws InputError unless the family takes that many arguments.
void check_arity(Law family, std::size_t arguments);
inline bool is_continuous(Law family) { return family >= Law::uniform; }

/// Mass up to this, missing from a row or outside the bins, is put down to rounding, and the rest is rescaled.
inline constexpr double negligible_mass = 1e-4;

/// A family with its arguments worked out, truncated to [low, high].
struct Distribution {
  Law family = Law::point;
  std::vector<double> arguments{};
  double low = -HUGE_VAL;
  double high = HUGE_VAL;
};

/// Throws InputError, naming the argument, its value and what it may be.
void check(const Distribution& distribution);

/// Calls `visit(outcome, weight)` for a discrete family. Weights are proportional to the probabilities.
void for_each_outcome(const Distribution& distribution, const std::function<void(double, double)>& visit);

/// For a continuous family: numbers proportional to the mass below the first edge, in each bin, and above the last
/// edge. Each has a small relative error, however far out in a tail it, or the truncation, lies.
void bin_weights(const Distribution& distribution, std::span<const double> edges, std::span<double> weights);

}  // namespace credence::detail
