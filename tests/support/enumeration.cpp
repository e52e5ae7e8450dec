#include "support/enumeration.hpp"

#include <algorithm>
#include <numeric>

#include "credence/builder.hpp"

namespace credence::testing {
namespace {

using Kind = Finding::Kind;

std::size_t below(std::mt19937_64& random, std::size_t count) { return random() % count; }
double uniform(std::mt19937_64& random) { return std::uniform_real_distribution<>()(random); }

/// P(no proposal is stronger than the state of this rank).
double at_most(const Network& network, VariableId v, std::span<const StateId> states, std::ptrdiff_t rank) {
  const NoisyMax& noisy = *network[v].noisy_max;
  const auto cumulative = [&](const double* row) {
    double sum = 0;
    for (std::ptrdiff_t r = 0; r <= rank; ++r) sum += row[noisy.ranking[r]];
    return sum;
  };
  double product = cumulative(noisy.leak.data());
  for (std::size_t p = 0; p < noisy.effects.size(); ++p) {
    product *= cumulative(&noisy.effects[p][states[network.parents(v)[p]] * noisy.leak.size()]);
  }
  return product;
}

double entry(const Network& network, VariableId v, std::span<const StateId> states) {
  if (const auto& noisy = network[v].noisy_max) {
    const auto rank = std::ranges::find(noisy->ranking, states[v]) - noisy->ranking.begin();
    return at_most(network, v, states, rank) - at_most(network, v, states, rank - 1);
  }
  std::size_t row = 0;
  for (const VariableId parent : network.parents(v)) row = row * network[parent].states.size() + states[parent];
  return network[v].table[row * network[v].states.size() + states[v]];
}

double weight(const Finding& finding, const Variable& variable, StateId state) {
  if (finding.kind == Kind::likelihood) return finding.numbers[state];
  if (finding.kind == Kind::range) {
    const double value = state_values(variable)[state];
    return finding.numbers[0] <= value && value <= finding.numbers[1];
  }
  return (std::ranges::count(finding.states, variable.states[state]) > 0) != (finding.kind == Kind::is_not);
}

std::vector<double> random_rows(std::mt19937_64& random, std::size_t rows, std::size_t width, double zeros) {
  std::vector<double> table;
  for (std::size_t r = 0; r < rows; ++r) {
    std::vector<double> row(width);
    for (double& x : row) x = uniform(random) < zeros ? 0 : 0.01 + uniform(random);
    if (std::ranges::max(row) == 0) row[below(random, width)] = 1;
    const double sum = std::accumulate(row.begin(), row.end(), 0.0);
    for (double& x : row) x /= sum;
    // Repeated rows make tables that are constant along an axis.
    if (r > 0 && uniform(random) < zeros) row.assign(table.end() - static_cast<std::ptrdiff_t>(width), table.end());
    table.insert(table.end(), row.begin(), row.end());
  }
  return table;
}

}  // namespace

void enumerate(const Network& network, const Evidence& evidence,
               const std::function<void(std::span<const StateId>, double)>& visit) {
  std::vector<bool> set(network.size());
  std::vector<std::vector<double>> weights;
  for (VariableId v = 0; v < network.size(); ++v) weights.emplace_back(network[v].states.size(), 1);
  for (const Finding& finding : evidence.findings()) {
    const VariableId v = network.id(finding.variable);
    if (finding.kind == Kind::intervention) set[v] = true;
    for (StateId s = 0; s < std::ssize(weights[v]); ++s) weights[v][s] *= weight(finding, network[v], s);
  }
  std::vector<StateId> states(network.size());
  for (std::size_t carried = 0; carried < states.size();) {
    double product = 1;
    for (VariableId v = 0; v < network.size() && product != 0; ++v) {
      product *= weights[v][states[v]] * (set[v] ? 1 : entry(network, v, states));
    }
    visit(states, product);
    for (carried = 0; carried < states.size() && ++states[carried] == std::ssize(weights[carried]); ++carried) {
      states[carried] = 0;
    }
  }
}

std::vector<double> enumerate_joint(const Network& network, const Evidence& evidence,
                                    const std::vector<VariableId>& variables) {
  std::size_t size = 1;
  for (const VariableId v : variables) size *= network[v].states.size();
  std::vector<double> table(size);
  enumerate(network, evidence, [&](std::span<const StateId> states, double product) {
    std::size_t index = 0;
    for (const VariableId v : variables) index = index * network[v].states.size() + states[v];
    table[index] += product;
  });
  return table;
}

Network random_network(std::mt19937_64& random, const Shape& shape) {
  std::vector<Variable> variables;
  for (int v = 0; v < shape.variables; ++v) {
    Variable variable{.name = "V" + std::to_string(v)};
    const std::size_t width = below(random, 10) == 0 ? 1 : 2 + below(random, shape.most_states - 1);
    for (std::size_t s = 0; s < width; ++s) variable.states.push_back("s" + std::to_string(s));
    std::vector<std::size_t> parents(v);
    std::iota(parents.begin(), parents.end(), 0);
    std::ranges::shuffle(parents, random);
    parents.resize(std::min(parents.size(), below(random, shape.most_parents + 1)));
    std::size_t rows = 1;
    for (const std::size_t parent : parents) {
      variable.parents.push_back(variables[parent].name);
      rows *= variables[parent].states.size();
    }
    if (uniform(random) < shape.noisy) {
      NoisyMax noisy{.ranking = std::vector<StateId>(width), .leak = random_rows(random, 1, width, shape.zeros)};
      std::iota(noisy.ranking.begin(), noisy.ranking.end(), 0);
      std::ranges::shuffle(noisy.ranking, random);
      for (const std::size_t parent : parents) {
        noisy.effects.push_back(random_rows(random, variables[parent].states.size(), width, shape.zeros));
      }
      variable.noisy_max = noisy;
    } else {
      variable.table = random_rows(random, rows, width, shape.zeros);
    }
    variables.push_back(variable);
  }
  std::ranges::shuffle(variables, random);
  NetworkBuilder builder;
  for (const Variable& variable : variables) builder.add(variable);
  return builder.build();
}

Evidence random_evidence(std::mt19937_64& random, const Network& network) {
  Evidence evidence;
  for (VariableId v = 0; v < network.size(); ++v) {
    const Variable& variable = network[v];
    const auto state = [&] { return variable.states[below(random, variable.states.size())]; };
    const std::size_t kind = below(random, 24);
    if (kind < 4) evidence.observe(variable.name, state());
    if (kind == 4 && variable.states.size() > 1) evidence.exclude(variable.name, state());
    if (kind == 5) evidence.one_of(variable.name, {state(), state()});
    if (kind == 6) evidence.intervene(variable.name, state());
    if (kind == 7 || kind == 3) evidence.likelihood(variable.name, random_rows(random, 1, variable.states.size(), 0.2));
  }
  return evidence;
}

}  // namespace credence::testing
