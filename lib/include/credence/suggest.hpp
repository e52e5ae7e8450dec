#pragma once

#include <limits>
#include <string>
#include <vector>

#include "credence/event.hpp"

namespace credence {

struct Suggestion {
  VariableId variable = 0;
  /// With the target, given the evidence, in bits: how far observing the variable is expected to lower the entropy.
  double mutual_information = 0;
  /// The same as a share of the entropy; 0 if the target is certain.
  double share = 0;
};

struct Suggestions {
  Network network;
  Target target{};
  /// Of the target given the evidence, in bits.
  double entropy = 0;
  /// The most informative first.
  std::vector<Suggestion> ranking{};
  double log10_evidence = 0;

  /// "Cancer" or "Cancer=yes"
  std::string target_name() const;
};

/// What to observe next: the `count` candidates that tell most about the target, from one pass per state of it.
/// A target that names a state is the question of that state against the rest. With no candidates, every variable is
/// one; the target and observed variables are left out.
///
/// Throws InputError, ImpossibleEvidence, TooCostly or Cancelled.
Suggestions suggest(const Network& network, Target target, const Evidence& evidence = {},
                    const std::vector<std::string>& candidates = {},
                    std::size_t count = std::numeric_limits<std::size_t>::max(), const Options& options = {});

std::string to_json(const Suggestions& suggestions);

}  // namespace credence
