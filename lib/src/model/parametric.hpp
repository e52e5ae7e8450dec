#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "credence/variable.hpp"

namespace credence::detail {

/// "0..0.2", "0.2..0.4", ...: with as few digits as tell the edges apart. The edges ascend.
std::vector<std::string> bin_names(std::span<const double> edges);

/// state_values(), but throws InputError if there are none.
std::vector<double> numeric_values(const Variable& variable);

/// True for "yes", "true", "heads" and the like, false for their opposites, in any letter case.
std::optional<bool> to_truth(std::string_view word);

/// Fills in `table`, and `states` if empty, from `distribution`, `edges` and the finished parents.
/// The builder has checked the edges. Throws InputError without a location.
void apply_distribution(Variable& variable, std::span<const Variable* const> parents);

}  // namespace credence::detail
