#include <fmt/core.h>

#include "case_options.hpp"
#include "credence/error.hpp"
#include "output.hpp"

namespace credence::cli {
namespace {

constexpr Parameter cases{
    .name = "CASES", .help = "a CSV file with a column per variable, or - for standard input", .required = true};
constexpr Parameter format{format_option.name, "csv|json", "Default: csv, unless the output file ends in .json"};

void run(const Arguments& arguments) {
  const Network network = read_network(arguments);
  FileQuestion question{arguments.all(target_arguments), read_evidence(arguments, network)};
  CaseReader reader(network, arguments.text(cases), read_case_options(arguments));
  Output output(arguments, Format::csv);
  if (output.format() == Format::json) question.format = ScoreFormat::json;
  const ScoreSummary summary = score_cases(
      reader, question, [&](std::string_view text) { output.write(text); }, read_options(arguments));
  output.finish();
  if (summary.impossible == 0) return;
  throw ImpossibleEvidence(
      fmt::format("{}:{}: this case is impossible ({} of {} in all); every row is written, and its status tells",
                  reader.name(), summary.first_impossible_line, summary.impossible, summary.cases));
}

}  // namespace

Command batch_command() {
  return {
      .name = "batch",
      .summary = "Give posteriors for every case in a CSV file",
      .details = "An empty cell is unobserved. Evidence given here holds in every case.",
      .parameters = join({{network_argument, cases, target_arguments, keep_option, drop_option, drop_unknown_flag},
                          evidence_parameters(),
                          {format, output_option},
                          resource_parameters()}),
      .examples =
          {
              {"Two posteriors per patient",
               "networks/asia.yaml networks/asia_cases.csv Cancer Tuberculosis --keep patient"},
              {"One probability, to a file",
               "networks/asia.yaml networks/asia_cases.csv Cancer=yes --drop-unknown -o scores.csv"},
          },
      .run = run,
  };
}

}  // namespace credence::cli
