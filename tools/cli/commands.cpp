// To add a command, define `Command NAME_command()` in commands/NAME.cpp and give it a line in commands.inc.

#include "command.hpp"

namespace credence::cli {

#define COMMAND(name) Command name##_command();
#include "commands.inc"
#undef COMMAND

std::vector<Command> all_commands() {
  std::vector<Command> commands{
#define COMMAND(name) name##_command(),
#include "commands.inc"
#undef COMMAND
  };
  for (Command& command : commands) command.parameters = join({command.parameters, {verbose_flag, help_flag}});
  return commands;
}

}  // namespace credence::cli
