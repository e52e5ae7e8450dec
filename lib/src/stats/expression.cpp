#include "stats/expression.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace credence::detail {
namespace {

using Arguments = const double*;

/// An undefined operand stays undefined through comparisons and choices, so that it is reported.
double unless_undefined(Arguments x, double result) { return std::isunordered(x[0], x[1]) ? NAN : result; }
double logistic(Arguments x) { return 1 / (1 + std::exp(-x[0])); }
double power(Arguments x) { return std::pow(x[0], x[1]); }

constexpr Function table[] = {
    {"+", 2, [](Arguments x) { return x[0] + x[1]; }},
    {"-", 2, [](Arguments x) { return x[0] - x[1]; }},
    {"*", 2, [](Arguments x) { return x[0] * x[1]; }},
    {"/", 2, [](Arguments x) { return x[0] / x[1]; }},
    {"^", 2, power},
    {"~", 1, [](Arguments x) { return -x[0]; }},
    {"<", 2, [](Arguments x) { return unless_undefined(x, x[0] < x[1]); }},
    {"<=", 2, [](Arguments x) { return unless_undefined(x, x[0] <= x[1]); }},
    {">", 2, [](Arguments x) { return unless_undefined(x, x[0] > x[1]); }},
    {">=", 2, [](Arguments x) { return unless_undefined(x, x[0] >= x[1]); }},
    {"==", 2, [](Arguments x) { return unless_undefined(x, x[0] == x[1]); }},
    {"!=", 2, [](Arguments x) { return unless_undefined(x, x[0] != x[1]); }},
    {"abs", 1, [](Arguments x) { return std::abs(x[0]); }},
    {"exp", 1, [](Arguments x) { return std::exp(x[0]); }},
    {"floor", 1, [](Arguments x) { return std::floor(x[0]); }},
    {"ifelse", 3, [](Arguments x) { return std::isnan(x[0]) ? x[0] : x[x[0] != 0 ? 1 : 2]; }},
    {"ilogit", 1, logistic},
    {"log", 1, [](Arguments x) { return std::log(x[0]); }},
    {"log10", 1, [](Arguments x) { return std::log10(x[0]); }},
    {"logistic", 1, logistic},
    {"logit", 1, [](Arguments x) { return std::log(x[0] / (1 - x[0])); }},
    {"max", 2, [](Arguments x) { return unless_undefined(x, std::max(x[0], x[1])); }},
    {"min", 2, [](Arguments x) { return unless_undefined(x, std::min(x[0], x[1])); }},
    {"phi", 1, [](Arguments x) { return std::erfc(-x[0] / std::numbers::sqrt2) / 2; }},
    {"pow", 2, power},
    {"round", 1, [](Arguments x) { return std::round(x[0]); }},
    {"sqrt", 1, [](Arguments x) { return std::sqrt(x[0]); }},
};

}  // namespace

std::span<const Function> functions() { return table; }

double Expression::operator()(std::span<const double> inputs) const {
  // One level of nesting holds at most two arguments and the left operands of <, + and *.
  std::array<double, 6 * (deepest + 1)> stack;
  double* top = stack.data();
  *top = 0;
  for (const Step& step : steps) {
    if (step.kind == Step::Kind::call) {
      top -= step.function->arity;
      *top = step.function->apply(top);
    } else {
      *top = step.kind == Step::Kind::input ? inputs[step.input] : step.number;
    }
    ++top;
  }
  return stack[0];
}

bool Expression::has_comparison() const {
  return std::ranges::any_of(steps, [](const Step& step) {
    return step.function && step.function->name.find_first_of("<=>") != std::string_view::npos;
  });
}

std::vector<std::size_t> Expression::inputs() const {
  std::vector<std::size_t> read;
  for (const Step& step : steps) {
    if (step.kind == Step::Kind::input) read.push_back(step.input);
  }
  std::ranges::sort(read);
  read.erase(std::unique(read.begin(), read.end()), read.end());
  return read;
}

}  // namespace credence::detail
