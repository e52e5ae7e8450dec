#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "credence/query.hpp"

namespace credence {

/// A variable that is asked about, or one state of it.
struct Target {
  VariableId variable = 0;
  /// `unobserved` stands for every state.
  StateId state = unobserved;

  bool is_event() const { return state != unobserved; }
  bool covers(StateId other) const { return !is_event() || state == other; }
  bool operator==(const Target&) const = default;
};

/// Reads "X" or "X=x", split at the first '=' unless the whole names a variable. Repeats are dropped, and no text at
/// all means every variable. Throws InputError.
std::vector<Target> parse_targets(const Network& network, const std::vector<std::string>& texts);

/// The name of each target's variable, once.
std::vector<std::string> variable_names(const Network& network, std::span<const Target> targets);

/// The probability that some variables are all in given states.
struct EventProbability {
  Network network;
  std::vector<Target> event{};
  Probability probability{};

  /// "Ice=yes, Holmes=no"
  std::string name() const;
};

/// P(event | evidence), without a joint table. Every target must name a state.
EventProbability event_probability(const Network& network, std::span<const Target> event, const Evidence& evidence = {},
                                   const Options& options = {});

/// One for each target that names a state, read off the posterior under this evidence. The network is asked again only
/// where a number there is too small to tell its size.
std::vector<EventProbability> event_probabilities(const Posterior& posterior, std::span<const Target> targets,
                                                  const Evidence& evidence, const Options& options = {});

/// The entries of a table in which each target that names a state has it.
std::vector<std::size_t> entries_with(const JointTable& table, std::span<const Target> targets);

}  // namespace credence
