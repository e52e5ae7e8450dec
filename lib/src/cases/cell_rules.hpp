#pragma once

// What a cell means, whether it comes from a case file or from a program's own table.

#include <algorithm>

#include "credence/variable.hpp"
#include "model/names.hpp"

namespace credence::detail {

/// Binned, with no state whose name is a number: so a number in a cell can only be a measurement.
inline bool is_measured(const Variable& variable) {
  const auto is_number = [](const std::string& state) { return to_number(state).has_value(); };
  return !variable.edges.empty() && std::ranges::none_of(variable.states, is_number);
}

/// For a cell that is no state.
inline bool means_unobserved(std::string_view cell) {
  const std::string word = fold(cell);
  return word.empty() || word == "na" || word == "?";
}

}  // namespace credence::detail
