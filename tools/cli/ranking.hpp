#pragma once

#include <limits>

#include "command.hpp"
#include "credence/event.hpp"

// What the commands that rank things share.

namespace credence::cli {

inline constexpr std::size_t everything = std::numeric_limits<std::size_t>::max();

inline constexpr Parameter event_argument{
    .name = "X=x", .help = "the target: a variable and a state", .required = true};

inline Target read_target(const Arguments& arguments, const Parameter& parameter, const Network& network) {
  return parse_targets(network, {arguments.text(parameter)}).front();
}

/// A number of 1 or more, or "all".
inline std::size_t read_top(const Arguments& arguments, const Parameter& top, std::size_t otherwise) {
  return arguments.text(top) == "all" ? everything : arguments.count(top, otherwise, 1);
}

}  // namespace credence::cli
