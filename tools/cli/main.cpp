#include <fmt/core.h>

#include <algorithm>
#include <new>

#include "command.hpp"
#include "credence/error.hpp"
#include "credence/log.hpp"
#include "credence/text.hpp"
#include "help.hpp"
#include "output.hpp"
#include "progress.hpp"

namespace credence::cli {
namespace {

const Command& find_command(const std::vector<Command>& commands, const std::string& name) {
  std::vector<std::string> names;
  for (const Command& command : commands) {
    if (command.name == name) return command;
    names.emplace_back(command.name);
  }
  throw UsageError(fmt::format("there is no command '{}'{}", name, spelling_hint(name, names)));
}

/// `topic` becomes the name of the command, once that is known.
void dispatch(std::vector<std::string> words, std::string& topic) {
  const std::vector<Command> commands = all_commands();
  if (words.empty()) {
    write_message(program_help(commands));
    throw UsageError("the command is missing");
  }
  if (words[0] == "--version") return write_standard_output("credence " CREDENCE_VERSION "\n");
  if (words[0] == "help" || words[0] == help_flag.name || words[0] == help_flag.alias) {
    return write_standard_output(words.size() == 1 ? program_help(commands)
                                                   : command_help(find_command(commands, words[1])));
  }
  const Command& command = find_command(commands, words[0]);
  topic = words[0] + " ";
  words.erase(words.begin());
  const Arguments arguments = parse(command, std::move(words));
  if (arguments.has(help_flag)) return write_standard_output(command_help(command));
  if (arguments.has(verbose_flag))
    set_log_level(arguments.all(verbose_flag).size() > 1 ? LogLevel::debug : LogLevel::info);
  command.run(arguments);
}

Exit fail(Exit status, std::string_view message) {
  write_message(message);
  return status;
}

Exit run(std::vector<std::string> words) {
  std::string topic;
  try {
    dispatch(std::move(words), topic);
    return Exit::answered;
  } catch (const UsageError& error) {
    return fail(Exit::bad_command_line, fmt::format("{}\nSee 'credence {}--help'.", error.what(), topic));
  } catch (const ImpossibleEvidence& error) {
    return fail(Exit::impossible, error.what());
  } catch (const TooCostly& error) {
    return fail(Exit::too_costly, error.what());
  } catch (const std::bad_alloc&) {
    return fail(Exit::too_costly, "out of memory; a smaller --memory trades time for space");
  } catch (const std::exception& error) {
    return fail(Exit::bad_input, error.what());
  }
}

}  // namespace
}  // namespace credence::cli

int main(int argc, char** argv) {
  const credence::cli::Exit status = credence::cli::run({argv + std::min(argc, 1), argv + argc});
  credence::cli::die_if_interrupted();
  return static_cast<int>(status);
}
