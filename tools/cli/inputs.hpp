#pragma once

#include "command.hpp"
#include "credence/evidence.hpp"
#include "credence/network.hpp"
#include "credence/options.hpp"

// The parameters that many commands share, each group beside the function that reads it.

namespace credence::cli {

inline constexpr Parameter network_argument{
    .name = "NET", .help = "a network file, in YAML or another tool's format", .required = true};
Network read_network(const Arguments& arguments);

inline constexpr Parameter target_arguments{.name = "TARGET",
                                            .help = "a variable, or X=x for one probability; default: every variable",
                                            .arity = Parameter::Arity::list};

/// "LOW..HIGH", where an end that is left out is infinite. `prefix` is what the user typed before it.
std::pair<double, double> read_range(const Parameter& parameter, const std::string& text, std::string_view prefix = {});

/// --given, --not, --one-of, --range, --likelihood, --do and --evidence.
Parameters evidence_parameters();
/// Takes `--given Z`, with no state, for a UsageError.
Evidence read_evidence(const Arguments& arguments, const Network& network);
/// Adds the Z of each `--given Z` to `conditions`.
Evidence read_evidence(const Arguments& arguments, const Network& network, std::vector<std::string>& conditions);
/// "Watson=yes, do(Ice=no)", cut short if there are many findings.
std::string describe(const Evidence& evidence);

inline constexpr Parameter seed_option{"--seed", "N", "The same seed gives the same draws; default: 1"};
inline std::uint64_t read_seed(const Arguments& arguments) { return arguments.count(seed_option, 1); }

/// --threads, --memory and --max-seconds.
Parameters resource_parameters();
/// The limits alone.
Options read_limits(const Arguments& arguments);
/// The limits, with progress on a terminal and a clean stop on Ctrl-C.
Options read_options(const Arguments& arguments);

}  // namespace credence::cli
