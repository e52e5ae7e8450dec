#include <fmt/format.h>

#include "output.hpp"

namespace credence::cli {
namespace {

constexpr Parameter shell{.name = "SHELL", .value = "bash|zsh|fish", .help = "bash, zsh or fish", .required = true};

/// In single quotes, as all three shells read them.
std::string quote(std::string_view text) {
  std::string quoted = "'";
  for (const char c : text) quoted += c == '\'' ? "'\\''" : std::string(1, c);
  return quoted + "'";
}

std::string choices(const Parameter& parameter) { return fmt::to_string(fmt::join(parameter.choices(), " ")); }
bool takes_file(const Parameter& parameter) { return parameter.value == "FILE"; }

std::string bash_script(const std::vector<Command>& commands) {
  std::string names, cases;
  for (const Command& command : commands) {
    names += fmt::format("{} ", command.name);
    std::string options;
    for (const Parameter& p : command.parameters) {
      if (p.is_option()) options += fmt::format("{} ", p.name);
      if (!p.choices().empty()) {
        cases += fmt::format("    {}:{}:*) words='{}' ;;\n", command.name, p.is_option() ? p.name : command.name,
                             choices(p));
      }
    }
    cases += fmt::format("    {}:*:-*) words='{}' ;;\n", command.name, options);
  }
  return fmt::format(R"(_credence() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} words=
  case ${{COMP_WORDS[1]}}:${{COMP_WORDS[COMP_CWORD - 1]}}:$word in
{}  esac
  if ((COMP_CWORD == 1)); then words='{}help'; fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}}
complete -o default -F _credence credence
)",
                     cases, names);
}

std::string zsh_spec(const Parameter& p) {
  const std::string action = !p.choices().empty()              ? "(" + choices(p) + ")"
                             : takes_file(p) || !p.is_option() ? "_files"
                                                               : " ";
  const char* const again = p.arity == Parameter::Arity::one ? "" : "*";
  if (!p.is_option()) return quote(fmt::format("{}:{}:{}", again, p.name, action));
  std::string help;
  for (const char c : p.help) help += c == '[' || c == ']' ? std::string{'\\', c} : std::string{c};
  return quote(fmt::format("{}{}[{}]{}", again, p.name, help, p.is_flag() ? "" : ":value:" + action));
}

std::string zsh_script(const std::vector<Command>& commands) {
  std::string names, cases;
  for (const Command& command : commands) {
    names += fmt::format("    {}\n", quote(fmt::format("{}:{}", command.name, command.summary)));
    cases += fmt::format("    {}) _arguments", command.name);
    for (const Parameter& parameter : command.parameters) cases += " \\\n      " + zsh_spec(parameter);
    cases += " ;;\n";
  }
  return fmt::format(R"(#compdef credence
_credence() {{
  local -a names=(
{}  )
  if ((CURRENT == 2)); then _describe command names; return; fi
  shift words
  ((CURRENT--))
  case $words[1] in
{}  esac
}}
if [[ $funcstack[1] == _credence ]]; then _credence "$@"; else compdef _credence credence; fi
)",
                     names, cases);
}

std::string fish_script(const std::vector<Command>& commands) {
  std::string script;
  for (const Command& command : commands) {
    script += fmt::format("complete -c credence -n __fish_use_subcommand -f -a {} -d {}\n", command.name,
                          quote(command.summary));
    for (const Parameter& p : command.parameters) {
      if (!p.is_option() && p.choices().empty()) continue;
      script += fmt::format("complete -c credence -n '__fish_seen_subcommand_from {}'", command.name);
      if (p.is_option()) script += fmt::format(" -l {} -d {}", p.name.substr(2), quote(p.help));
      if (!p.alias.empty()) script += fmt::format(" -s {}", p.alias.substr(1));
      if (!p.is_flag()) script += takes_file(p) ? " -r" : " -x";
      script += p.choices().empty() ? "\n" : fmt::format(" -a '{}'\n", choices(p));
    }
  }
  return script;
}

void run(const Arguments& arguments) {
  const std::string name = arguments.text(shell);
  write_standard_output((name == "bash" ? bash_script : name == "zsh" ? zsh_script : fish_script)(all_commands()));
}

}  // namespace

Command completion_command() {
  return {
      .name = "completion",
      .summary = "Print a script that makes a shell complete commands and options",
      .details =
          "Load it with 'source <(credence completion bash)', the same for zsh, or 'credence completion fish | "
          "source'.",
      .parameters = {shell},
      .examples = {{"The script for bash", "bash"}},
      .run = run,
  };
}

}  // namespace credence::cli
