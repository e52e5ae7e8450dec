#pragma once

#include <string>
#include <vector>

#include "credence/query.hpp"

namespace credence {

/// One assignment of the variables that were asked about.
struct Explanation {
  /// In the order of Explanations::variables.
  std::vector<StateId> states{};
  /// Given the evidence.
  Probability probability{};
};

struct Explanations {
  Network network;
  std::vector<VariableId> variables{};
  /// Best first. Assignments that cannot occur are left out, so there may be fewer than were asked for.
  std::vector<Explanation> best{};
  double log10_evidence = 0;
};

/// The `count` most probable assignments of the targets, with every other variable summed out (marginal MAP). With no
/// target, those of all unobserved variables (the most probable explanation). Exact, and without a joint table.
/// The same question breaks ties the same way every time.
///
/// Throws InputError, ImpossibleEvidence, TooCostly or Cancelled.
Explanations most_probable(const Network& network, const Evidence& evidence = {},
                           const std::vector<std::string>& targets = {}, std::size_t count = 1,
                           const Options& options = {});

std::string to_json(const Explanations& explanations);

}  // namespace credence
