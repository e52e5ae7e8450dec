#pragma once

#include <functional>
#include <random>
#include <span>

#include "credence/evidence.hpp"
#include "credence/network.hpp"

// Brute force on small random networks: the reference for every exact answer.

namespace credence::testing {

/// Calls `visit(states, P(states, evidence))` for every assignment of all variables.
void enumerate(const Network& network, const Evidence& evidence,
               const std::function<void(std::span<const StateId>, double)>& visit);

/// P(variables, evidence), the last variable changing fastest.
std::vector<double> enumerate_joint(const Network& network, const Evidence& evidence,
                                    const std::vector<VariableId>& variables);

struct Shape {
  int variables = 8;
  int most_states = 3;
  int most_parents = 3;
  /// The share of table entries that are 0.
  double zeros = 0.2;
  /// The share of variables that are noisy-MAX.
  double noisy = 0.15;
};

/// Has one-state variables and several components now and then. Variables are V0, V1, ... and states s0, s1, ...
Network random_network(std::mt19937_64& random, const Shape& shape = {});

/// Findings of every kind on about a third of the variables; sometimes impossible.
Evidence random_evidence(std::mt19937_64& random, const Network& network);

}  // namespace credence::testing
