// The one file that includes CLI11, which is slow to compile.

#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include "command.hpp"
#include "credence/text.hpp"

namespace credence::cli {
namespace {

using Arity = Parameter::Arity;

const CLI::Option* declare(CLI::App& app, const Parameter& parameter) {
  std::string names(parameter.name);
  if (!parameter.alias.empty()) names += "," + std::string(parameter.alias);
  if (parameter.is_flag()) return app.add_flag(names)->disable_flag_override()->take_all();
  CLI::Option* option = app.add_option(names);
  if (parameter.arity == Arity::list) option->expected(1, -1)->allow_extra_args();
  return option->take_all();
}

[[noreturn]] void reject_word(const Command& command, const std::string& word) {
  if (!word.starts_with('-')) throw UsageError(fmt::format("'{}' is one argument too many", word));
  std::vector<std::string> names;
  for (const Parameter& parameter : command.parameters) {
    if (parameter.is_option()) names.emplace_back(parameter.name.substr(2));
  }
  const std::string name = word.substr(0, word.find('='));
  std::string hint = spelling_hint(name.substr(std::min(name.find_first_not_of('-'), name.size())), names);
  if (!hint.empty()) hint.insert(hint.find('\'') + 1, "--");
  throw UsageError(fmt::format("{} has no option {}{}", command.name, name, hint));
}

void check(const Parameter& parameter, const Arguments& arguments) {
  const std::vector<std::string>& values = arguments.all(parameter);
  if (values.empty() && parameter.required) {
    throw UsageError(fmt::format("{} is missing: {}", parameter.name, parameter.help));
  }
  if (values.size() > 1 && parameter.arity == Arity::one && !parameter.is_flag()) {
    throw UsageError(fmt::format("{} is given {} times; expected once", parameter.name, values.size()));
  }
  const std::vector<std::string> choices = parameter.choices();
  for (const std::string& value : values) {
    if (choices.empty() || std::ranges::count(choices, value) > 0) continue;
    throw UsageError(fmt::format("{}: found '{}'; expected {}{}", parameter.name, value, parameter.value,
                                 spelling_hint(value, choices)));
  }
}

}  // namespace

Arguments parse(const Command& command, std::vector<std::string> words) {
  CLI::App app;
  app.set_help_flag();
  app.allow_extras();
  std::vector<const CLI::Option*> options;
  options.reserve(command.parameters.size());
  for (const Parameter& parameter : command.parameters) options.push_back(declare(app, parameter));
  std::ranges::reverse(words);
  try {
    app.parse(words);
  } catch (const CLI::ParseError& error) {
    for (std::size_t i = 0; i < options.size(); ++i) {
      const Parameter& parameter = command.parameters[i];
      const std::string_view message = error.what();
      if (parameter.is_flag() && message.starts_with(std::string(parameter.name.substr(2)) + " ")) {
        throw UsageError(fmt::format("{} takes no value", parameter.name));
      }
      if (!parameter.is_flag() && message.starts_with(options[i]->get_name() + ":")) {
        throw UsageError(fmt::format("{0} needs a value: {0} {1}", parameter.name, parameter.value));
      }
    }
    throw UsageError(error.what());
  }

  Arguments arguments;
  for (std::size_t i = 0; i < options.size(); ++i) arguments.set(command.parameters[i], options[i]->results());
  if (arguments.has(help_flag)) return arguments;
  for (const std::string& word : app.remaining()) {
    if (word != "--") reject_word(command, word);
  }
  for (const Parameter& parameter : command.parameters) check(parameter, arguments);
  return arguments;
}

}  // namespace credence::cli
