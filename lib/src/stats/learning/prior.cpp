#include "stats/learning/prior.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "credence/error.hpp"
#include "model/replace.hpp"

namespace credence::detail {
namespace {

void check(const LearnOptions& learning) {
  if (learning.strength && !(*learning.strength >= 1e-9 && *learning.strength <= 1e15)) {
    throw InputError(
        fmt::format("the strength is {}; expected a number of cases from 1e-9 to 1e15", *learning.strength));
  }
  if (learning.method == LearnOptions::Method::maximum_likelihood && (learning.strength || !learning.rivals.empty())) {
    throw InputError("maximum likelihood has no prior, so it takes no strength and gives no Bayes factor");
  }
  if (learning.skip_impossible && !learning.rivals.empty()) {
    throw InputError("networks are compared on the same cases, so impossible ones cannot be skipped");
  }
  if (learning.starts == 0 || learning.most_iterations == 0 || !(learning.tolerance >= 0)) {
    throw InputError("EM needs at least one start, at least one iteration, and a tolerance of 0 or more");
  }
}

std::vector<bool> open_to_learning(const Network& network, const LearnOptions& learning) {
  std::vector<bool> open(network.size());
  for (VariableId v = 0; v < network.size(); ++v) open[v] = network[v].distribution.empty() && !network[v].noisy_max;
  for (const VariableId v : network.ids(learning.fixed)) open[v] = false;
  return open;
}

Network with_prior_counts(const Network& network, const LearnOptions& learning) {
  check(learning);
  const bool afresh = learning.afresh || learning.method == LearnOptions::Method::maximum_likelihood;
  const std::vector<bool> open = open_to_learning(network, learning);
  std::vector<std::pair<VariableId, Variable>> changes;
  for (VariableId v = 0; v < network.size(); ++v) {
    if (!open[v] || !(afresh || (learning.strength && network[v].counts.empty()))) continue;
    Variable variable = network[v];
    const std::size_t entries = variable.table.size();
    if (afresh) {
      variable.counts.assign(entries, learning.strength ? *learning.strength / static_cast<double>(entries) : 1);
      variable.table.assign(entries, 1 / static_cast<double>(variable.states.size()));
      variable.approximate_counts = false;
    } else {
      for (const double probability : variable.table) variable.counts.push_back(*learning.strength * probability);
    }
    changes.emplace_back(v, std::move(variable));
  }
  return with_variables(network, std::move(changes));
}

/// log(a (a + 1) ... (a + n - 1)). For a large `a`, Stirling's series spares a difference of two huge logarithms.
double log_rising(double a, double n) {
  if (n == 0) return 0;
  if (a > 1e3) return (a - 0.5) * std::log1p(n / a) + n * std::log(a + n) - n + (1 / (a + n) - 1 / a) / 12;
  int sign = 0;
  return ::lgamma_r(a + n, &sign) - ::lgamma_r(a, &sign);
}

}  // namespace

Prior::Prior(const Network& given, const LearnOptions& learning)
    : original(given),
      network(with_prior_counts(given, learning)),
      graph(factor_graph(network)),
      learned_(open_to_learning(given, learning)) {
  for (VariableId v = 0; v < network.size(); ++v) learned_[v] = learned_[v] && !network[v].counts.empty();
  for (VariableId v = 0; v < graph.size(); ++v) {
    const std::size_t end = starts.back() + graph.entries(v);
    if (end >> 32) throw TooCostly("the network's tables have more than 2^32 entries, too many to learn with");
    starts.push_back(end);
  }
}

Entries Prior::tables() const {
  Entries numbers(entries());
  for (VariableId v = 0; v < graph.size(); ++v)
    std::copy_n(graph.families[v].table, graph.entries(v), &numbers[starts[v]]);
  return numbers;
}

Entries Prior::counts() const {
  Entries numbers(entries());
  for (VariableId v = 0; v < network.size(); ++v) {
    if (learns(v)) std::ranges::copy(network[v].counts, &numbers[starts[v]]);
  }
  return numbers;
}

void Prior::normalise(VariableId v, const Entries& counts, Entries& tables) const {
  const std::size_t width = graph.sizes[v];
  for (std::size_t at = starts[v]; at < starts[v + 1]; at += width) {
    const double sum = std::accumulate(&counts[at], &counts[at] + width, 0.0);
    if (sum == 0) continue;
    for (std::size_t i = at; i < at + width; ++i) tables[i] = counts[i] / sum;
  }
}

double Prior::log_marginal_likelihood(const Entries& observed) const {
  double total = 0;
  for (VariableId v = 0; v < graph.size(); ++v) {
    const auto seen = part(observed, v);
    if (!learns(v)) {
      total += log_likelihood(seen, {graph.families[v].table, seen.size()});
      continue;
    }
    const std::vector<double>& before = network[v].counts;
    for (std::size_t at = 0; at < seen.size(); at += graph.sizes[v]) {
      double strength = 0, cases = 0;
      for (std::size_t i = at; i < at + graph.sizes[v]; ++i) {
        total += log_rising(before[i], seen[i]);
        strength += before[i];
        cases += seen[i];
      }
      total -= log_rising(strength, cases);
    }
  }
  return total;
}

double log_likelihood(std::span<const double> counts, std::span<const double> table) {
  double total = 0;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    if (counts[i] > 0) total += counts[i] * std::log(table[i]);
  }
  return total;
}

}  // namespace credence::detail
