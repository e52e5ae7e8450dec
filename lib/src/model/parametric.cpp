#include "model/parametric.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "credence/error.hpp"
#include "model/names.hpp"
#include "stats/notation.hpp"

namespace credence::detail {
namespace {

constexpr double most_entries = 1 << 28;
constexpr double most_states = 1 << 24;

void check_size(double rows, double states) {
  if (rows * states > most_entries) {
    throw InputError(fmt::format("its table would have {:.3g} entries; expected at most 2^28", rows * states));
  }
  if (states > most_states) throw InputError(fmt::format("it would have {:.0f} states; give it `bins`", states));
}

/// Without the last digits, where arithmetic leaves noise: 0.1 + 0.2 is the state 0.3.
double tidy(double x) { return x == std::floor(x) ? x + 0.0 : to_number(fmt::format("{:.14g}", x)).value_or(x); }

/// The distribution for each combination of the parents' states.
class Rows {
 public:
  Rows(const Variable& variable, std::span<const Variable* const> parents)
      : parents_(parents), values_(parents.size()) {
    std::vector<std::string> names;
    for (const Variable* parent : parents) {
      names.push_back(parent->name);
      count *= static_cast<double>(parent->states.size());
    }
    formula = parse_formula(variable.distribution, {names, "parent"});
    for (const std::size_t used : formula.inputs()) values_[used] = numeric_values(*parents[used]);
    check_size(count, 1);
  }

  /// An error from a row is extended with its parents' states.
  void for_each(const std::function<void(const Distribution&)>& visit) const {
    std::vector<std::size_t> states(parents_.size());
    std::vector<double> inputs(parents_.size());
    Distribution distribution;
    try {
      do {
        for (std::size_t i = 0; i < inputs.size(); ++i) inputs[i] = values_[i].empty() ? 0 : values_[i][states[i]];
        formula.evaluate(inputs, distribution);
        visit(distribution);
      } while (advance(states));
    } catch (const InputError& error) {
      std::vector<std::string> given;
      for (const std::size_t i : formula.inputs())
        given.push_back(parents_[i]->name + "=" + parents_[i]->states[states[i]]);
      if (given.empty()) throw;
      throw InputError(fmt::format("given {}, {}", list_names(given), error.what()));
    }
  }

  Formula formula;
  double count = 1;

 private:
  bool advance(std::vector<std::size_t>& states) const {
    for (std::size_t i = states.size(); i-- > 0;) {
      if (++states[i] < parents_[i]->states.size()) return true;
      states[i] = 0;
    }
    return false;
  }

  std::span<const Variable* const> parents_;
  std::vector<std::vector<double>> values_;
};

/// What a discrete family can yield in any row, ascending.
std::vector<double> outcomes_of(const Rows& rows) {
  const Law family = rows.formula.family;
  if (family == Law::point) {
    std::set<double> points;
    rows.for_each([&](const Distribution& row) {
      points.insert(tidy(row.arguments[0]));
      check_size(rows.count, static_cast<double>(points.size()));
    });
    return {points.begin(), points.end()};
  }
  double count = family == Law::bernoulli ? 2 : static_cast<double>(rows.formula.arguments.size());
  if (family == Law::binomial) {
    count = 1;
    rows.for_each([&](const Distribution& row) { count = std::max(count, row.arguments[0] + 1); });
  }
  check_size(rows.count, count);
  std::vector<double> outcomes(static_cast<std::size_t>(count));
  std::iota(outcomes.begin(), outcomes.end(), family == Law::categorical ? 1.0 : 0.0);
  return outcomes;
}

/// The outcome that each state stands for: its own number where that makes sense, or else the outcome in its place.
std::vector<double> match_states(const Variable& variable, Law family, std::vector<double> outcomes) {
  std::vector<double> values = state_values(variable);
  std::ranges::transform(values, values.begin(), tidy);
  std::vector<double> sorted = values;
  std::ranges::sort(sorted);
  const bool one_each = variable.states.size() == outcomes.size();
  const bool distinct = !values.empty() && std::ranges::adjacent_find(sorted) == sorted.end();
  if (family != Law::categorical && distinct && (family == Law::point || !one_each || sorted == outcomes)) {
    return values;
  }
  if (family == Law::point) throw InputError("point(x) needs states that are different numbers, or `bins`");
  if (!one_each) {
    throw InputError(fmt::format("found {} states; expected {}, one for each outcome from {} to {}",
                                 variable.states.size(), outcomes.size(), outcomes.front(), outcomes.back()));
  }
  if (family == Law::bernoulli && values.empty() &&
      (to_truth(variable.states[0]) == true || to_truth(variable.states[1]) == false)) {
    return {1, 0};
  }
  return outcomes;
}

/// Appends a row from the weights below the states, in each state, and above them.
void append_row(Variable& variable, std::span<double> weights, bool censored) {
  const std::span<double> inside = weights.subspan(1, weights.size() - 2);
  double outside = weights.front() + weights.back();
  if (censored) {
    inside.front() += weights.front();
    inside.back() += weights.back();
    outside = 0;
  }
  const double kept = std::accumulate(inside.begin(), inside.end(), 0.0), lost = outside / (kept + outside);
  if (!(kept + outside > 0)) throw InputError("the truncation leaves no probability");
  if (lost > negligible_mass && variable.edges.empty()) {
    throw InputError(fmt::format("{:.3g}% of the probability falls on numbers that are not among the states ({})",
                                 100 * lost, list_names(variable.states)));
  }
  if (lost > negligible_mass) {
    throw InputError(fmt::format(
        "{0:.3g}% of the probability lies outside the bins, which run from {1} to {2}; widen them, or end the "
        "distribution with 'T[{1}, {2}]' to rule the rest out, or with 'censored' to count it in the outer bins",
        100 * lost, variable.edges.front(), variable.edges.back()));
  }
  for (const double weight : inside) variable.table.push_back(weight / kept);
}

/// 0 below the bins, 1 in the first, and so on. A bin holds its lower edge; the last holds its upper edge too.
std::size_t cell_among(const std::vector<double>& edges, double x) {
  return std::ranges::upper_bound(edges, x) - edges.begin() - (x == edges.back());
}

/// Names the states if need be, and says which cell of a row of weights takes each outcome.
std::function<std::size_t(double)> place_outcomes(Variable& variable, const Rows& rows) {
  if (!variable.edges.empty()) {
    if (variable.states.empty()) variable.states = bin_names(variable.edges);
    std::vector<double> edges = variable.edges;
    std::ranges::transform(edges, edges.begin(), tidy);
    return [edges](double outcome) { return cell_among(edges, tidy(outcome)); };
  }
  if (is_continuous(rows.formula.family) || rows.formula.censored) {
    throw InputError("it needs `bins`, such as bins: {from: 0, to: 1, count: 100}");
  }
  std::vector<double> outcomes = outcomes_of(rows);
  if (variable.states.empty()) {
    for (const double outcome : outcomes) variable.states.push_back(fmt::format("{}", outcome));
  }
  if (!variable.values.empty() && variable.values.size() != variable.states.size()) {
    throw InputError(
        fmt::format("found {} values; expected {}, one per state", variable.values.size(), variable.states.size()));
  }
  std::map<double, std::size_t> cells;
  for (const double outcome : match_states(variable, rows.formula.family, std::move(outcomes))) {
    cells.emplace(outcome, cells.size() + 1);
  }
  return [cells = std::move(cells)](double outcome) {
    const auto found = cells.find(tidy(outcome));
    return found == cells.end() ? 0 : found->second;
  };
}

void fill_table(Variable& variable, std::span<const Variable* const> parents) {
  const Rows rows(variable, parents);
  const auto cell_of = place_outcomes(variable, rows);
  check_size(rows.count, static_cast<double>(variable.states.size()));
  variable.table.clear();
  variable.table.reserve(static_cast<std::size_t>(rows.count) * variable.states.size());
  std::vector<double> weights(variable.states.size() + 2);
  rows.for_each([&](const Distribution& row) {
    if (is_continuous(row.family)) {
      bin_weights(row, variable.edges, weights);
    } else {
      std::ranges::fill(weights, 0);
      for_each_outcome(row, [&](double outcome, double weight) { weights[cell_of(outcome)] += weight; });
    }
    append_row(variable, weights, rows.formula.censored);
  });
}

}  // namespace

std::vector<std::string> bin_names(std::span<const double> edges) {
  std::vector<std::string> labels(edges.size()), names;
  for (const int digits : {12, 17}) {
    for (std::size_t i = 0; i < edges.size(); ++i) labels[i] = fmt::format("{:.{}g}", edges[i] + 0.0, digits);
    if (std::ranges::adjacent_find(labels) == labels.end()) break;
  }
  for (std::size_t i = 1; i < labels.size(); ++i) names.push_back(labels[i - 1] + ".." + labels[i]);
  return names;
}

std::vector<double> numeric_values(const Variable& variable) {
  std::vector<double> values = state_values(variable);
  if (!values.empty()) return values;
  throw InputError(fmt::format("the states of {} ({}) are not numbers; give it `values`, one number per state",
                               variable.name, list_names(variable.states)));
}

std::optional<bool> to_truth(std::string_view word) {
  constexpr std::string_view pairs[][2] = {
      {"1", "0"},
      {"yes", "no"},
      {"y", "n"},
      {"true", "false"},
      {"on", "off"},
      {"success", "failure"},
      {"heads", "tails"},
      {"present", "absent"},
      {"positive", "negative"},
      {"correct", "incorrect"},

  };
  const std::string folded = fold(word);
  for (const auto& pair : pairs) {
    if (folded == pair[0] || folded == pair[1]) return folded == pair[0];
  }
  return std::nullopt;
}

void apply_distribution(Variable& variable, std::span<const Variable* const> parents) {
  try {
    fill_table(variable, parents);
  } catch (const InputError& error) {
    throw InputError(
        fmt::format("{} has the distribution {:.80}: {}", variable.name, variable.distribution, error.what()));
  }
}

}  // namespace credence::detail
