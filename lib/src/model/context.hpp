#pragma once

#include <vector>

#include "credence/evidence.hpp"
#include "credence/network.hpp"

namespace credence::detail {

/// Evidence that leaves several states open: a weight for each state of one variable.
struct Likelihood {
  VariableId variable;
  std::vector<double> weights;
};

/// A network and evidence on it, with names looked up: what the engine is asked about.
struct Context {
  /// With the interventions applied: such a variable has no parents, is certain, and counts as observed.
  Network network;
  /// Per variable: its observed state, or `unobserved`.
  std::vector<StateId> observed;
  /// They all multiply; a variable may have several, and may be observed as well.
  std::vector<Likelihood> likelihoods;
};

/// Throws InputError for an unknown name or a bad number. Findings that contradict each other are no error here.
Context resolve(const Network& network, const Evidence& evidence);

/// The weight that a finding gives each state of its variable.
std::vector<double> weights_of(const Network& network, const Finding& finding);

}  // namespace credence::detail
