#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "credence/variable.hpp"

namespace credence::detail {

/// A bin holds its lower edge; the last holds its upper edge too.
inline std::optional<StateId> bin_of(const std::vector<double>& edges, double number) {
  if (number < edges.front() || number > edges.back()) return std::nullopt;
  return static_cast<StateId>(std::upper_bound(edges.begin(), edges.end() - 1, number) - edges.begin() - 1);
}

}  // namespace credence::detail
