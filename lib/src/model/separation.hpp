#pragma once

#include <vector>

#include "credence/independence.hpp"
#include "model/context.hpp"

namespace credence::detail {

/// An IndependenceQuestion with its names looked up. No variable is in two of the lists, and none is observed: a
/// known variable is independent of everything, so it is left out of `left` and `right`.
struct Sides {
  Context context;
  std::vector<VariableId> left{}, right{}, conditions{};
};

/// Throws InputError.
Sides resolve(const Network& network, const IndependenceQuestion& question);

/// A shortest open path from left to right; empty if there is none.
std::vector<VariableId> open_path(const Sides& sides);

}  // namespace credence::detail
