#pragma once

#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "credence/event.hpp"

namespace credence {

/// What one finding does to a target, when all the others are known.
struct FindingEffect {
  Finding finding{};
  /// The target's probability without this finding. Empty if the others need this intervention to be possible.
  std::optional<Probability> without{};
  /// In bits: the finding multiplies the target's odds by 2^weight. Infinite if it settles the target, and NaN if the
  /// others already do.
  double weight = 0;
  /// log2(P(finding) / P(finding | the others)): positive if the others make it less likely. Empty for an
  /// intervention, and where EvidenceEffects::conflict is.
  std::optional<double> conflict{};
};

struct EvidenceEffects {
  /// The target and its probability given all findings.
  EventProbability target;
  /// By the size of their weights, the largest first.
  std::vector<FindingEffect> findings{};
  double log10_evidence = 0;

  // These two keep the interventions, and are empty if the network is too costly without the observations.
  /// The target's probability before any observation.
  std::optional<Probability> prior{};
  /// log2 of the product of the findings' own probabilities over the probability of them all (Jensen's measure).
  std::optional<double> conflict{};

  /// The findings are rarer together than they would be if they were independent: an error, or a rare case.
  bool conflicting() const { return conflict && *conflict > 0; }
};

/// Which findings moved the probability of a target, which must name a state. Lists the `count` weightiest.
///
///     explain(asia, parse_targets(asia, {"Cancer=yes"})[0], {{"XRay", "abnormal"}, {"Smoker", "yes"}});
///
/// Throws InputError, ImpossibleEvidence, TooCostly or Cancelled.
EvidenceEffects explain(const Network& network, Target target, const Evidence& evidence,
                        std::size_t count = std::numeric_limits<std::size_t>::max(), const Options& options = {});

/// Findings that cannot hold together.
struct Contradiction {
  /// In the order of the evidence. Empty if the evidence is possible.
  std::vector<Finding> findings{};
  /// Without any one of them, the rest are possible. False if it was too costly to show that.
  bool minimal = true;
};

/// Narrows impossible evidence down to a minimal set, in about 2 k log2(n / k) runs for k findings out of n.
/// The search stops after Options::max_seconds. Throws InputError, Cancelled, or TooCostly if the evidence as a whole
/// cannot be weighed.
Contradiction find_contradiction(const Network& network, const Evidence& evidence, const Options& options = {});

std::string to_json(const EvidenceEffects& effects);
std::string to_json(const Contradiction& contradiction);

}  // namespace credence
