#include "stats/distribution.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cfloat>
#include <numeric>
#include <string>

#include "credence/error.hpp"
#include "model/names.hpp"

namespace credence::detail {
namespace {

struct Spelling {
  std::string_view signature;
  /// 0: any number.
  std::size_t arity;
  std::string_view bugs;
  std::string_view bugs_equivalent;
};

// In the order of Law.
constexpr std::array<Spelling, 8> spellings{{
    {"bernoulli(p)", 1, "dbern(p)", "bernoulli(p)"},
    {"binomial(n, p)", 2, "dbin(p, n)", "binomial(n, p)"},
    {"categorical(p1, p2, ...)", 0, "dcat(p[])", "categorical(p1, p2, ...)"},
    {"point(x)", 1, "", ""},
    {"uniform(a, b)", 2, "dunif(a, b)", "uniform(a, b)"},
    {"normal(mean, sd)", 2, "dnorm(mean, precision)", "normal(mean, 1/sqrt(precision))"},
    {"beta(a, b)", 2, "dbeta(a, b)", "beta(a, b)"},
    {"gamma(shape, rate)", 2, "dgamma(shape, rate)", "gamma(shape, rate)"},
}};

std::string_view name_in(std::string_view call) { return call.substr(0, call.find('(')); }

void require(bool holds, const Distribution& of, std::string_view name, double value, std::string_view expected) {
  if (holds) return;
  throw InputError(fmt::format("{} in {} is {}; expected {}", name, signature(of.family),
                               std::isnan(value) ? "undefined" : fmt::format("{}", value), expected));
}

void require_probability(const Distribution& of, std::string_view name, double p) {
  require(p >= 0 && p <= 1, of, name, p, "a probability, from 0 to 1");
}

void require_finite(const Distribution& of, std::string_view name, double x) {
  require(std::isfinite(x), of, name, x, "a finite number");
}

void require_positive(const Distribution& of, std::string_view name, double x) {
  require(x > 0 && std::isfinite(x), of, name, x, "a finite number above 0");
}

/// Beyond these limits a double cannot tell the points of the distribution apart.
void require_shape(const Distribution& of, std::string_view name, double x) {
  require_positive(of, name, x);
  require(x >= 1e-100 && x <= 1e15, of, name, x, "a number from 1e-100 to 1e15");
}

void check_arguments(const Distribution& d) {
  const std::vector<double>& x = d.arguments;
  switch (d.family) {
    case Law::bernoulli:
      return require_probability(d, "p", x[0]);
    case Law::binomial:
      require(x[0] >= 0 && x[0] <= 1e9 && x[0] == std::floor(x[0]), d, "n", x[0], "a whole number from 0 to 1e9");
      return require_probability(d, "p", x[1]);
    case Law::categorical: {
      for (const double p : x) require_probability(d, "an argument", p);
      const double sum = std::accumulate(x.begin(), x.end(), 0.0);
      return require(std::abs(sum - 1) <= negligible_mass * (1 + 1e-9), d, "the sum of the arguments", sum, "1");
    }
    case Law::point:
      return require_finite(d, "x", x[0]);
    case Law::uniform:
      require_finite(d, "a", x[0]);
      return require(x[1] > x[0] && std::isfinite(x[1] - x[0]), d, "b", x[1], "a finite number above a");
    case Law::normal:
      require_finite(d, "the mean", x[0]);
      return require_positive(d, "sd", x[1]);
    case Law::beta:
      require_shape(d, "a", x[0]);
      return require_shape(d, "b", x[1]);
    case Law::gamma:
      require_shape(d, "the shape", x[0]);
      return require_positive(d, "the rate", x[1]);
  }
}

/// Walks outward from the most probable count within the truncation, until the weights underflow.
void visit_binomial(double n, double p, double low, double high, const std::function<void(double, double)>& visit) {
  low = std::max(std::ceil(low), p == 1 ? n : 0);
  high = std::min(std::floor(high), p == 0 ? 0 : n);
  if (low > high) return;
  const double start = std::clamp(std::floor((n + 1) * p), low, high);
  visit(start, 1);
  for (double k = start, weight = 1; k < high && weight >= DBL_MIN; ++k) {
    weight *= (n - k) * p / ((k + 1) * (1 - p));
    visit(k + 1, weight);
  }
  for (double k = start, weight = 1; k > low && weight >= DBL_MIN; --k) {
    weight *= k * (1 - p) / ((n - k + 1) * p);
    visit(k - 1, weight);
  }
}

}  // namespace

Law family_named(std::string_view name) {
  const std::string folded = fold(name);
  std::vector<std::string> names;
  for (const Spelling& spelling : spellings) {
    if (folded == name_in(spelling.signature)) return static_cast<Law>(names.size());
    if (folded == name_in(spelling.bugs)) {
      throw InputError(fmt::format("{} is BUGS notation; write {}", spelling.bugs, spelling.bugs_equivalent));
    }
    names.emplace_back(name_in(spelling.signature));
  }
  throw InputError(fmt::format("there is no distribution '{}'; expected one of {}{}", name, list_names(names),
                               did_you_mean(name, names)));
}

std::string_view signature(Law family) { return spellings.at(static_cast<std::size_t>(family)).signature; }

void check_arity(Law family, std::size_t arguments) {
  const std::size_t arity = spellings.at(static_cast<std::size_t>(family)).arity;
  if (arity == 0 || arity == arguments) return;
  throw InputError(fmt::format("found {} argument{}; expected {}, as in {}", arguments, arguments == 1 ? "" : "s",
                               arity, signature(family)));
}

void check(const Distribution& distribution) {
  check_arguments(distribution);
  const double low = distribution.low, high = distribution.high;
  if (!(low <= high) || (low == high && is_continuous(distribution.family))) {
    throw InputError(fmt::format("the truncation is T[{}, {}]; expected a low number, then a higher one", low, high));
  }
}

void for_each_outcome(const Distribution& distribution, const std::function<void(double, double)>& visit) {
  const std::vector<double>& x = distribution.arguments;
  const auto offer = [&](double outcome, double weight) {
    if (outcome >= distribution.low && outcome <= distribution.high) visit(outcome, weight);
  };
  if (distribution.family == Law::bernoulli) {
    offer(0, 1 - x[0]);
    offer(1, x[0]);
  } else if (distribution.family == Law::binomial) {
    visit_binomial(x[0], x[1], distribution.low, distribution.high, visit);
  } else if (distribution.family == Law::categorical) {
    for (std::size_t i = 0; i < x.size(); ++i) offer(static_cast<double>(i + 1), x[i]);
  } else {
    offer(x[0], 1);
  }
}

}  // namespace credence::detail
