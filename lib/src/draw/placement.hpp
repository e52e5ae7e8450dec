#pragma once

#include "credence/draw.hpp"

// Both take a diagram whose boxes have their sizes and whose arcs have their ends, and fill in the rest.

namespace credence::detail {

/// Parents above their children.
void place_by_graphviz(Diagram& diagram);

/// Returns why the file's positions cannot be used, or nothing once they have been.
std::optional<std::string> place_at_positions(Diagram& diagram);

}  // namespace credence::detail
