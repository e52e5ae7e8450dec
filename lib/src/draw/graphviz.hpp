#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace credence::detail {

/// What `dot ARGUMENTS` writes for this graph. As a child process, Graphviz costs nothing until a picture is wanted,
/// and can be stopped when it takes too long. Throws Error or TooCostly.
std::string run_graphviz(std::vector<std::string> arguments, std::string_view graph);

}  // namespace credence::detail
