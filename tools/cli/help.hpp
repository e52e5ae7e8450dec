#pragma once

#include "command.hpp"

namespace credence::cli {

std::string program_help(const std::vector<Command>& commands);
std::string command_help(const Command& command);

}  // namespace credence::cli
