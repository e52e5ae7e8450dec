#pragma once

#include <span>
#include <vector>

#include "credence/variable.hpp"

namespace credence::detail {

/// Whether a row of effects is certain to propose the weakest state.
bool has_no_effect(const NoisyMax& noisy, std::span<const double> row);

/// The table that a noisy-MAX stands for. It is exponential in the number of parents: check its size first.
std::vector<double> full_table(const NoisyMax& noisy);

}  // namespace credence::detail
