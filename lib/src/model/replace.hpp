#pragma once

#include <utility>
#include <vector>

#include "credence/network.hpp"

namespace credence::detail {

/// The network with some variables replaced by versions that have the same states and parents.
Network with_variables(const Network& network, std::vector<std::pair<VariableId, Variable>> changes);

}  // namespace credence::detail
