#include "credence/learn.hpp"

#include <fmt/core.h>

#include "case_options.hpp"
#include "credence/io.hpp"
#include "learn_report.hpp"

namespace credence::cli {
namespace {

using Method = LearnOptions::Method;

constexpr Parameter data{.name = "DATA", .help = "a CSV file of cases; - for standard input", .required = true};
constexpr Parameter destination{
    .name = output_option.name, .value = "FILE", .help = "Where to save the network; YAML keeps counts", .alias = "-o"};
constexpr Parameter report_format{format_option.name, "table|json", "The format of the report"};
constexpr Parameter strength{"--strength", "N",
                             "Turn each table row into counts worth N cases; with --afresh, each whole table"};
constexpr Parameter afresh{.name = "--afresh", .help = "Forget tables and counts, and start from counts of 1"};
constexpr Parameter maximum_likelihood{.name = "--maximum-likelihood",
                                       .help = "Replace tables and counts with the tables that fit the cases best"};
constexpr Parameter fixed{"--fixed", "X", "Leave a variable as it is", Parameter::Arity::repeated};
constexpr Parameter compare{"--compare", "FILE", "Give the Bayes factor over another network",
                            Parameter::Arity::repeated};
constexpr Parameter method{"--method", "gibbs|em",
                           "For empty cells and hidden variables: approximate counts (the default), or one best table"};
constexpr Parameter draws{"--draws", "N", "Gibbs draws to keep; default: until they settle, within a budget"};
constexpr Parameter iterations{"--iterations", "N", "The most passes of EM; default: 1000"};
constexpr Parameter tolerance{"--tolerance", "X", "EM stops at this gain in log-likelihood a case; default: 1e-9"};
constexpr Parameter starts{"--starts", "N", "Guesses to start hidden variables from; default: 5"};
constexpr Parameter skip_impossible{.name = "--skip-impossible", .help = "Leave out cases that the network rules out"};

Network load_prior(const std::string& file) { return load(file, {.default_counts = true}); }

LearnOptions read_learn_options(const Arguments& arguments) {
  for (const Parameter& other : {strength, method, compare, draws})
    arguments.at_most_one_of({maximum_likelihood, other});
  arguments.at_most_one_of({compare, skip_impossible});
  LearnOptions learning{.afresh = arguments.has(afresh),
                        .fixed = arguments.all(fixed),
                        .skip_impossible = arguments.has(skip_impossible),
                        .seed = read_seed(arguments),
                        .draws = arguments.count(draws, 0, 20)};
  if (arguments.has(maximum_likelihood)) learning.method = Method::maximum_likelihood;
  if (arguments.text(method) == "em") learning.method = Method::em;
  if (arguments.has(draws) && learning.method == Method::em) throw UsageError("--draws needs --method gibbs");
  if (arguments.has(strength)) learning.strength = arguments.number(strength);
  if (learning.strength.value_or(1) <= 0) arguments.reject(strength, "a number of cases above 0");
  learning.starts = arguments.count(starts, learning.starts, 1);
  learning.most_iterations = arguments.count(iterations, learning.most_iterations, 1);
  learning.tolerance = arguments.number(tolerance, learning.tolerance);
  if (learning.tolerance < 0) arguments.reject(tolerance, "a number, 0 or more");
  for (const std::string& file : arguments.all(compare)) learning.rivals.push_back({file, load_prior(file)});
  return learning;
}

void run(const Arguments& arguments) {
  if (!arguments.has(destination) && !arguments.has(compare)) {
    throw UsageError("say where to save the network, as in -o learned.yaml, or name another to --compare it with");
  }
  const LearnOptions learning = read_learn_options(arguments);
  const Network network = load_prior(arguments.text(network_argument));
  const std::string file = arguments.text(destination);
  // A name that cannot be saved to should not wait for the end of a long run.
  if (!file.empty() && file != "-" && !std::filesystem::exists(file)) const OutputFile trial(file);

  CaseReader reader(network, arguments.text(data), read_case_options(arguments));
  const Learned learned = learn(reader, learning, read_options(arguments));
  const std::string report = arguments.text(report_format) == "json" ? to_json(learned) : describe(learned, learning);
  if (file == "-") {
    write_standard_output(serialize(learned.network));
    return write_message(report);
  }
  if (!file.empty()) {
    for (const std::string& loss : save(learned.network, file)) write_message("note: " + loss);
  }
  write_standard_output(report);
}

}  // namespace

Command learn_command() {
  return {
      .name = "learn",
      .summary = "Update a network's counts from cases",
      .details =
          "Cases are added to Dirichlet counts, so the network saved is the prior for the next file. A variable with "
          "no numbers starts from counts of 1; one with a table is certain, and stays as it is unless an option says "
          "otherwise. Rows with empty cells count too.",
      .parameters = join(
          {{network_argument, data, destination, strength, afresh, maximum_likelihood, fixed, compare, method, draws,
            seed_option, starts, iterations, tolerance, skip_impossible, drop_option, drop_unknown_flag, report_format},
           resource_parameters()}),
      .examples = {{"Add cases to the counts", "networks/recovery.yaml networks/recovery_cases.csv -o learned.yaml"},
                   {"Does the drug matter?",
                    "networks/recovery.yaml networks/recovery_cases.csv --compare networks/recovery_no_effect.yaml"}},
      .run = run,
  };
}

}  // namespace credence::cli
