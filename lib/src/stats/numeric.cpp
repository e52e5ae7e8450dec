#include "credence/numeric.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "credence/error.hpp"
#include "model/parametric.hpp"
#include "stats/notation.hpp"

namespace credence {
namespace {

/// West's weighted update, which loses nothing to cancellation.
class Moments {
 public:
  void add(double value, double weight) {
    if (weight <= 0) return;
    const double before = total_, deviation = value - mean_;
    total_ += weight;
    const double shift = deviation * (weight / total_);
    mean_ += shift;
    squares_ += before * shift * deviation;
  }
  Expectation result() const { return {mean_, squares_ / total_}; }

 private:
  double total_ = 0, mean_ = 0, squares_ = 0;
};

detail::Expression parse_over(const Network& network, std::string_view text) {
  std::vector<std::string> names;
  for (VariableId id = 0; id < network.size(); ++id) names.push_back(network[id].name);
  try {
    return detail::parse_expression(text, {names, "variable"});
  } catch (const InputError& error) {
    throw InputError(fmt::format("in {:.80}: {}", text, error.what()));
  }
}

using StateValues = std::vector<std::vector<double>>;

/// Two variables in the same bin are not equal: each is the larger half of the time. So a comparison is averaged over
/// both sides of the midpoints, which each variable leaves by a tiny amount of its own.
StateValues nudged_values(const Network& network, const std::vector<std::string>& names, double side) {
  StateValues all;
  for (const std::string& name : names) {
    const Variable& variable = network[name];
    std::vector<double>& values = all.emplace_back(detail::numeric_values(variable));
    if (variable.edges.empty() || !variable.values.empty()) continue;
    const double share = side * 1e-6 * std::exp(1 / static_cast<double>(all.size()));
    for (std::size_t i = 0; i < values.size(); ++i) values[i] += share * (variable.edges[i + 1] - variable.edges[i]);
  }
  return all;
}

[[noreturn]] void refuse_undefined(std::string_view expression, const JointTable& table, std::size_t entry) {
  const std::vector<StateId> states = table.states(entry);
  std::string place;
  for (std::size_t i = 0; i < states.size(); ++i) {
    const Variable& variable = table.network[table.targets[i]];
    place += fmt::format("{} {}={}", i ? "," : " at", variable.name, variable.states[states[i]]);
  }
  throw InputError(fmt::format("{:.80} is infinite or undefined{}", expression, place));
}

}  // namespace

NumericSummary::NumericSummary(const Marginal& marginal) {
  const std::vector<double> values = detail::numeric_values(marginal.variable());
  const std::vector<double>& edges = marginal.variable().edges;
  Moments moments;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const double mass = marginal.probabilities[i];
    moments.add(values[i], mass);
    if (mass > 0)
      pieces_.push_back(edges.empty() ? Piece{values[i], values[i], mass} : Piece{edges[i], edges[i + 1], mass});
  }
  std::ranges::stable_sort(pieces_, {}, &Piece::low);
  mean_ = moments.result().mean;
  variance_ = moments.result().variance;
}

double NumericSummary::sd() const { return std::sqrt(variance_); }

double NumericSummary::quantile(double probability) const {
  if (!(probability >= 0 && probability <= 1)) {
    throw InputError(fmt::format("a quantile is at {}; expected a probability, from 0 to 1", probability));
  }
  constexpr double rounding = 1e-13;  // so that the median of a fair coin does not depend on the last digit
  double below = 0;
  for (const Piece& piece : pieces_) {
    if (probability < 1 && below + piece.mass >= probability * (1 - rounding)) {
      return std::lerp(piece.low, piece.high, std::min(1.0, (probability - below) / piece.mass));
    }
    below += piece.mass;
  }
  return pieces_.empty() ? NAN : pieces_.back().high;
}

double NumericSummary::probability(double low, double high) const {
  if (!(low <= high))
    throw InputError(fmt::format("the range is {}..{}; expected a low number, then a high one", low, high));
  double total = 0;
  for (const Piece& piece : pieces_) {
    const double overlap = std::min(high, piece.high) - std::max(low, piece.low);
    if (overlap >= 0) total += piece.mass * (piece.high > piece.low ? overlap / (piece.high - piece.low) : 1);
  }
  return std::min(total, 1.0);
}

std::optional<NumericSummary> summarise(const Marginal& marginal) {
  if (state_values(marginal.variable()).empty()) return std::nullopt;
  return NumericSummary(marginal);
}

std::vector<double> histogram(const Marginal& marginal, std::size_t most_columns) {
  const std::vector<double>& p = marginal.probabilities;
  const std::vector<double>& edges = marginal.variable().edges;
  std::vector<double> columns(std::clamp<std::size_t>(most_columns, 1, p.size()));
  const auto count = static_cast<double>(columns.size());
  const auto place = [&](std::size_t i) {
    return count * (edges.empty() ? static_cast<double>(i) / static_cast<double>(p.size())
                                  : (edges[i] - edges.front()) / (edges.back() - edges.front()));
  };
  for (std::size_t i = 0; i < p.size(); ++i) {
    const double from = place(i), to = place(i + 1);
    for (double c = std::floor(from); c < std::min(to, count) && to > from; ++c) {
      columns[static_cast<std::size_t>(c)] += p[i] * (std::min(to, c + 1) - std::max(from, c)) / (to - from);
    }
  }
  const double tallest = std::ranges::max(columns);
  for (double& column : columns) column = tallest > 0 ? column / tallest : 0;
  return columns;
}

Expectation expectation(const Network& network, std::string_view expression, const Evidence& evidence,
                        const Options& options) {
  const detail::Expression formula = parse_over(network, expression);
  const std::vector<std::size_t> used = formula.inputs();
  if (used.empty()) throw InputError(fmt::format("{:.80} names no variable", expression));
  std::vector<std::string> targets;
  targets.reserve(used.size());
  for (const std::size_t id : used) targets.push_back(network[static_cast<VariableId>(id)].name);
  const std::vector<double> sides = formula.has_comparison() ? std::vector{-1.0, 1.0} : std::vector{0.0};
  std::vector<StateValues> values;
  values.reserve(sides.size());
  for (const double side : sides) values.push_back(nudged_values(network, targets, side));
  const JointTable table = joint(network, targets, evidence, options);
  std::vector<double> inputs(network.size());
  Moments moments;
  for (const StateValues& of : values) {
    for (std::size_t entry = 0; entry < table.probabilities.size(); ++entry) {
      const double probability = table.probabilities[entry].value_or(0);
      if (probability == 0) continue;
      for (std::size_t i = used.size(), rest = entry; i-- > 0; rest /= of[i].size()) {
        inputs[used[i]] = of[i][rest % of[i].size()];
      }
      const double value = formula(inputs);
      if (!std::isfinite(value)) refuse_undefined(expression, table, entry);
      moments.add(value, probability);
    }
  }
  return moments.result();
}

}  // namespace credence
