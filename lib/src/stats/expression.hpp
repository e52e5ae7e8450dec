#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

namespace credence::detail {

/// An operator or a named function.
struct Function {
  std::string_view name;
  std::size_t arity;
  double (*apply)(const double* arguments);
};

/// Operators go by their symbols; unary minus is "~".
std::span<const Function> functions();

/// Arithmetic on named inputs, in postfix order. See notation.hpp.
struct Expression {
  /// No expression that parses nests deeper.
  static constexpr std::size_t deepest = 64;

  struct Step {
    enum class Kind { number, input, call } kind;
    double number = 0;
    std::size_t input = 0;
    const Function* function = nullptr;
  };
  std::vector<Step> steps;

  /// `inputs` has a value for each name that the parser was given.
  double operator()(std::span<const double> inputs) const;
  bool has_comparison() const;
  /// The inputs that it reads, ascending.
  std::vector<std::size_t> inputs() const;
};

}  // namespace credence::detail
