#pragma once

#include <cstddef>

#include "credence/network.hpp"

namespace credence {

/// How large a network is.
struct NetworkSize {
  std::size_t variables = 0;
  std::size_t arcs = 0;
  /// The probabilities that it holds: for a noisy-MAX variable, those of its effects and its leak.
  std::size_t entries = 0;
  std::size_t most_states = 0;
  std::size_t most_parents = 0;
};

NetworkSize size_of(const Network& network);

}  // namespace credence
