#include "help.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

namespace credence::cli {
namespace {

constexpr std::size_t page_width = 100, label_width = 28;

/// Continues a line that has reached column `indent`.
std::string wrap(std::string_view text, std::size_t indent) {
  std::istringstream words{std::string(text)};
  std::string lines;
  std::size_t column = indent;
  for (std::string word; words >> word; column += word.size()) {
    if (column + 1 + word.size() > page_width && column > indent) {
      lines += '\n' + std::string(indent, ' ');
      column = indent;
    } else if (column > indent) {
      lines += ' ';
      ++column;
    }
    lines += word;
  }
  return lines + '\n';
}

std::string entry(std::string_view label, std::string_view text, std::size_t width) {
  std::string line = fmt::format("  {:{}}  ", label, width - 4);
  if (line.size() > width) line = fmt::format("  {}\n{:{}}", label, "", width);
  return line + wrap(text, width);
}

std::string label(const Parameter& parameter) {
  std::string text(parameter.name);
  if (parameter.is_option() && !parameter.is_flag()) text += fmt::format(" {}", parameter.value);
  return parameter.arity == Parameter::Arity::list ? text + "..." : text;
}

std::string usage(const Command& command) {
  std::string line = fmt::format("Usage: credence {}", command.name);
  for (const Parameter& parameter : command.parameters) {
    if (parameter.required) {
      line += " " + label(parameter);
    } else if (!parameter.is_option()) {
      line += " [" + label(parameter) + "]";
    }
  }
  return line + " [OPTION...]\n";
}

std::string section(std::string_view title, const Command& command, bool options) {
  std::string text;
  for (const Parameter& parameter : command.parameters) {
    if (parameter.is_option() != options) continue;
    const std::string alias = parameter.alias.empty() ? "" : fmt::format("{}, ", parameter.alias);
    text += entry(alias + label(parameter), parameter.help, label_width);
  }
  return text.empty() ? text : fmt::format("\n{}:\n{}", title, text);
}

}  // namespace

std::string program_help(const std::vector<Command>& commands) {
  std::string text = "Credence reasons exactly in discrete Bayesian networks.\n\n";
  text += "Usage: credence COMMAND [ARGUMENT...]\n\nCommands:\n";
  for (const Command& command : commands) text += entry(command.name, command.summary, 16);
  return text + R"(
Example:
  credence query networks/icy_road.yaml Ice Holmes --given Watson=yes

'credence COMMAND --help' gives a command's options and examples; 'credence --version' the version.
Exit status: 0 answered, 1 bad input, 2 bad command line, 3 impossible evidence, 4 too costly.
)";
}

std::string command_help(const Command& command) {
  std::string text = usage(command) + '\n' + wrap(fmt::format("{}. {}", command.summary, command.details), 0);
  text += section("Arguments", command, false) + section("Options", command, true);
  if (!command.examples.empty()) text += "\nExamples:\n";
  for (const Example& example : command.examples) {
    text += fmt::format("  # {}\n  credence {} {}\n", example.purpose, command.name, example.arguments);
  }
  return text;
}

}  // namespace credence::cli
