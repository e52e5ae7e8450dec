#pragma once

#include <limits>
#include <numeric>

#include "credence/builder.hpp"
#include "credence/event.hpp"
#include "credence/io.hpp"
#include "support/enumeration.hpp"

// Questions with a target, for the tests of explanations.

namespace credence::testing {

inline constexpr std::size_t all = std::numeric_limits<std::size_t>::max();

inline Network asia() { return load(CREDENCE_SOURCE_DIR "/networks/asia.yaml"); }
inline Target target_of(const Network& network, const std::string& text) { return parse_targets(network, {text})[0]; }
inline double weight_of(const Network& network, const Evidence& evidence) {
  return enumerate_joint(network, evidence, {})[0];
}

/// NaN if the evidence is impossible.
inline double chance(const Network& network, const Evidence& evidence, Target target) {
  const std::vector<double> weights = enumerate_joint(network, evidence, {target.variable});
  return weights[target.state] / std::accumulate(weights.begin(), weights.end(), 0.0);
}

template <class Keep>
Evidence only(const std::vector<Finding>& findings, Keep keep) {
  Evidence evidence;
  for (const Finding& finding : findings) {
    if (keep(finding)) evidence.add(finding);
  }
  return evidence;
}

inline bool is_intervention(const Finding& finding) { return finding.kind == Finding::Kind::intervention; }

struct Problem {
  Network network;
  Evidence evidence;
  Target target;
};

inline Problem random_problem(int seed, int variables, int rounds_of_evidence = 1) {
  std::mt19937_64 random(seed);
  Problem problem{random_network(random, {.variables = variables, .zeros = seed % 3 * 0.15}), {}, {}};
  problem.evidence = random_evidence(random, problem.network);
  for (int round = 1; round < rounds_of_evidence; ++round) {
    const Evidence more = random_evidence(random, problem.network);
    for (const Finding& finding : more.findings()) {
      if (!is_intervention(finding)) problem.evidence.add(finding);
    }
  }
  problem.target.variable = random() % problem.network.size();
  problem.target.state = static_cast<StateId>(random() % problem.network[problem.target.variable].states.size());
  return problem;
}

/// A cause with many noisy witnesses, of whom the first `for_it` say yes.
inline Problem witnesses(int count, int for_it) {
  NetworkBuilder builder;
  builder.add({.name = "Cause", .states = {"yes", "no"}, .table = {0.5, 0.5}});
  Evidence evidence;
  for (int i = 0; i < count; ++i) {
    const std::string name = "W" + std::to_string(i);
    builder.add({.name = name, .states = {"yes", "no"}, .parents = {"Cause"}, .table = {0.8, 0.2, 0.2, 0.8}});
    evidence.observe(name, i < for_it ? "yes" : "no");
  }
  return {builder.build(), evidence, {0, 0}};
}

}  // namespace credence::testing
