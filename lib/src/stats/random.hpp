#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>

#include "plan/random.hpp"

namespace credence::detail {

/// A stream of random numbers for one piece of work, so that results do not depend on which thread does it.
class Random : public SearchRandom {
 public:
  /// Streams that differ in the seed or in any key are unrelated.
  Random(std::uint64_t seed, std::initializer_list<std::uint64_t> keys) : SearchRandom(mix(seed, keys)) {}

  // As the standard's generators have them.
  using result_type = std::uint64_t;
  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return ~result_type{0}; }
  result_type operator()() { return next(); }

  /// In [0, count).
  std::uint32_t below(std::uint32_t count) { return static_cast<std::uint32_t>((next() >> 32) * count >> 32); }

  /// A place in proportion to its weight, and never one of weight 0. `sum` is above 0.
  std::uint32_t choose(const double* weights, std::uint32_t count, double sum) {
    const double mark = uniform() * sum;
    std::uint32_t chosen = 0;
    double reached = 0;
    for (std::uint32_t i = 0; i + 1 < count; ++i) {
      reached += weights[i];
      chosen += reached <= mark;
    }
    while (weights[chosen] == 0) --chosen;  // by rounding alone
    return chosen;
  }

  /// Replaces weights with how many of `draws`, a whole number, fall on each.
  void multinomial(double draws, std::span<double> weights, double sum);

  /// What is written for a probability below 1e-300: that, or its natural logarithm.
  enum class Tiny { floor, logarithm };
  /// Rows of probabilities, each from the Dirichlet distribution with that row of counts. Only a count of 0 gives 0.
  void dirichlet(std::span<const double> counts, std::size_t width, std::span<double> table, Tiny tiny = Tiny::floor);

 private:
  static std::uint64_t mix(std::uint64_t seed, std::initializer_list<std::uint64_t> keys) {
    for (const std::uint64_t key : keys) seed = SearchRandom(seed).next() ^ key;
    return SearchRandom(seed).next();
  }
  double gamma(double shape);
  void dirichlet_in_logs(std::span<const double> counts, std::span<double> row, Tiny tiny);
};

}  // namespace credence::detail
