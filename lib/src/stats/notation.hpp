#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "stats/distribution.hpp"
#include "stats/expression.hpp"

// The one notation for `distribution`, for the models of estimate() and for expected values.

namespace credence::detail {

/// A distribution as written, such as "normal(mu, 1/sqrt(tau)) T[0, ]".
struct Formula {
  Law family = Law::point;
  std::vector<Expression> arguments{};
  std::optional<Expression> low{}, high{};
  /// The outer bins take the mass beyond them.
  bool censored = false;

  /// Works out and checks the arguments. `result` is passed in so that a loop over rows allocates nothing.
  void evaluate(std::span<const double> inputs, Distribution& result) const;
  /// The inputs that it reads, ascending.
  std::vector<std::size_t> inputs() const;
};

/// The names that the text may use, and what to call one in an error: "parent".
struct Scope {
  std::span<const std::string> names{};
  std::string_view noun{};
};

/// Both throw InputError, saying what was found and what was expected.
Formula parse_formula(std::string_view text, const Scope& scope = {});
Expression parse_expression(std::string_view text, const Scope& scope = {});

}  // namespace credence::detail
