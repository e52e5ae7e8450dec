#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

// A command is a value that describes itself. Parsing, help and shell completion are all made from it.

namespace credence::cli {

enum class Exit { answered = 0, bad_input = 1, bad_command_line = 2, impossible = 3, too_costly = 4 };

/// A bad command line.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// An option, or a positional argument.
struct Parameter {
  enum class Arity {
    one,
    /// May come again and again: `--given A=a --given B=b`.
    repeated,
    /// Takes all the words that follow: `--of C D`, or `TARGET...`.
    list
  };

  /// "--given" for an option; "NET" for a positional argument.
  std::string_view name;
  /// An option's placeholder, such as "X=x"; none for a flag. Words between bars, as in "json|csv", are the only values
  /// allowed. The shell completes file names for "FILE" and for positional arguments.
  std::string_view value{};
  std::string_view help{};
  Arity arity = Arity::one;
  bool required = false;
  /// A short form, such as "-o".
  std::string_view alias{};

  bool is_option() const { return name.starts_with('-'); }
  bool is_flag() const { return is_option() && value.empty(); }
  std::vector<std::string> choices() const;
};

using Parameters = std::vector<Parameter>;

/// The groups one after another.
Parameters join(std::initializer_list<Parameters> groups);

/// What the user typed for each parameter. A value of the wrong kind is a UsageError.
class Arguments {
 public:
  void set(const Parameter& parameter, std::vector<std::string> values) { values_[parameter.name] = std::move(values); }

  bool has(const Parameter& parameter) const { return !all(parameter).empty(); }
  const std::vector<std::string>& all(const Parameter& parameter) const;
  std::string text(const Parameter& parameter, std::string_view otherwise = {}) const;
  /// A finite number.
  double number(const Parameter& parameter, double otherwise = 0) const;
  /// A whole number, `least` or more; "1e6" is one.
  std::uint64_t count(const Parameter& parameter, std::uint64_t otherwise = 0, std::uint64_t least = 0) const;

  /// Throws "--threads: found 'x'; expected EXPECTED".
  [[noreturn]] void reject(const Parameter& parameter, std::string_view expected) const;
  /// Throws if more than one of them was given.
  void at_most_one_of(const Parameters& parameters) const;

 private:
  std::map<std::string_view, std::vector<std::string>> values_;
};

struct Example {
  std::string_view purpose;
  /// What follows "credence COMMAND". The tests run it in a folder that has networks/.
  std::string_view arguments;
};

struct Command {
  std::string_view name;
  /// One line, for the list of commands.
  std::string_view summary;
  /// More for the command's own help, where needed.
  std::string_view details{};
  Parameters parameters{};
  std::vector<Example> examples{};
  /// Fails by throwing a UsageError or one of the library's errors, which sets the exit status.
  void (*run)(const Arguments&) = nullptr;
};

/// Every command, in the order of the help. Each takes --verbose and --help beside its own parameters.
std::vector<Command> all_commands();

inline constexpr Parameter verbose_flag{.name = "--verbose",
                                        .help = "Log what is done; twice for more",
                                        .arity = Parameter::Arity::repeated,
                                        .alias = "-v"};
inline constexpr Parameter help_flag{.name = "--help", .help = "Show this help", .alias = "-h"};

/// Parses the words after the command's name. With --help among them, nothing else is checked.
Arguments parse(const Command& command, std::vector<std::string> words);

}  // namespace credence::cli
