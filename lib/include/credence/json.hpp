#pragma once

#include <span>
#include <string>

#include "credence/event.hpp"
#include "credence/independence.hpp"
#include "credence/query.hpp"
#include "credence/working.hpp"

// Answers as JSON: the same text from the library, the program and every other interface. Numbers are exact to the
// last bit; one that is undefined or out of a double's range is null.

namespace credence {

/// With the probabilities of any events that were asked for beside the marginals.
std::string to_json(const Posterior& posterior, std::span<const EventProbability> events = {});
std::string to_json(const EventProbability& event);
/// Only the entries in which the targets have the given states.
std::string to_json(const JointTable& table, std::span<const Target> only = {});
std::string to_json(std::span<const Working> workings);
std::string to_json(const Independence& independence);
std::string to_json(const VariableSet& set);
/// The network's size, and the cost of answering.
std::string to_json(const Network& network, const Cost& cost);

}  // namespace credence
