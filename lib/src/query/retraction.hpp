#pragma once

#include <vector>

#include "query/analysis.hpp"

namespace credence::detail {

/// The weights of a target and of its opposite.
Odds target_odds(const Context& context, Target target, const Options& options);

/// The same with each finding in turn left out. The evidence must be possible.
std::vector<Odds> retract_each(const Network& network, const Evidence& evidence, Target target, const Options& options);

}  // namespace credence::detail
