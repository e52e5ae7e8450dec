#pragma once

#include "command.hpp"
#include "credence/draw.hpp"

namespace credence::cli {

inline constexpr Parameter layout_option{"--layout", "graphviz|positions",
                                         "Default: the file's positions if it has them"};

inline Placement read_placement(const Arguments& arguments) {
  if (!arguments.has(layout_option)) return Placement::automatic;
  return arguments.text(layout_option) == "graphviz" ? Placement::graphviz : Placement::positions;
}

}  // namespace credence::cli
