#pragma once

#include <functional>
#include <optional>

#include "command.hpp"
#include "credence/files.hpp"
#include "table.hpp"

namespace credence::cli {

inline constexpr Parameter format_option{
    .name = "--format",
    .value = "table|json|csv",
    .help = "Default: a table for people, unless the output file ends in .json or .csv"};
inline constexpr Parameter output_option{.name = "--output",
                                         .value = "FILE",
                                         .help = "Write to a file, which is replaced only once the new one is whole",
                                         .alias = "-o"};

/// --format and -o.
inline Parameters output_parameters() { return {format_option, output_option}; }

enum class Format { table, json, csv };

/// Where a command's result goes: the file of -o, or else standard output.
class Output {
 public:
  /// `usual` is the format if neither --format nor the file's extension names one.
  explicit Output(const Arguments& arguments, Format usual = Format::table);

  Format format() const { return format_; }
  void write(std::string_view bytes);
  /// As CSV if that is the format, and else for people.
  void print(const Table& table);
  /// A line that only people get, with control characters made harmless.
  void say(std::string_view line = {});
  /// Until this is called, the file of -o stays as it was.
  void finish();

 private:
  Format format_;
  std::optional<OutputFile> file_;
};

/// Writes a whole answer: `json()` if that is the format, and else what `show` prints and says.
void write_answer(const Arguments& arguments, const std::function<std::string()>& json,
                  const std::function<void(Output&)>& show);

/// Throws InputError if the bytes cannot be written.
void write_standard_output(std::string_view bytes);

/// Writes lines to standard error, with control characters made harmless.
void write_message(std::string_view lines);

}  // namespace credence::cli
