#pragma once

#include "credence/case_file.hpp"
#include "inputs.hpp"

// The parameters of commands that read a case file.

namespace credence::cli {

inline constexpr Parameter keep_option{"--keep", "COLUMN", "Copy a column to the output", Parameter::Arity::repeated};
inline constexpr Parameter drop_option{"--drop", "COLUMN", "Ignore a column, even one that names a variable",
                                       Parameter::Arity::repeated};
inline constexpr Parameter drop_unknown_flag{.name = "--drop-unknown",
                                             .help = "Ignore every column that names no variable"};

/// Reads those of the three above that the command has, and --threads.
inline CaseFileOptions read_case_options(const Arguments& arguments) {
  return {arguments.all(keep_option), arguments.all(drop_option), arguments.has(drop_unknown_flag),
          read_limits(arguments).threads};
}

}  // namespace credence::cli
