#pragma once

#include "credence/estimate.hpp"
#include "output.hpp"

namespace credence::cli {

/// For people, everything in turn. As CSV, one table: the sequence, or else the predictions if they were asked for,
/// or else a row per model.
void show_estimate(Output& output, const Estimate& estimate, bool predictions);

}  // namespace credence::cli
