#pragma once

#include <random>

#include "credence/network.hpp"

// Networks of known shapes, too large to enumerate. Variables are V0, V1, ... and states s0, s1, ...

namespace credence::testing {

/// Random tables without zeros on the given parents, which must come before their children.
Network network_on(std::mt19937_64& random, const std::vector<std::vector<int>>& parents, int states = 2);

/// Each variable has those above it and to its left as parents.
Network grid(std::mt19937_64& random, int rows, int columns, int states = 2);

/// The causes come first.
Network two_layers(std::mt19937_64& random, int causes, int effects, int parents_each);

}  // namespace credence::testing
