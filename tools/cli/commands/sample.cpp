#include "credence/sample.hpp"

#include "inputs.hpp"
#include "output.hpp"

namespace credence::cli {
namespace {

constexpr Parameter columns{
    .name = "VARIABLE", .help = "a column to write; default: every variable", .arity = Parameter::Arity::list};
constexpr Parameter rows_option{.name = "--rows", .value = "N", .help = "Cases to draw; default: 1000", .alias = "-n"};
constexpr Parameter missing_option{"--missing", "SHARE", "Leave each cell empty with this chance"};
constexpr Parameter csv_format{format_option.name, "csv", "Cases are written as CSV"};

void run(const Arguments& arguments) {
  SampleOptions sampling{
      .seed = read_seed(arguments), .columns = arguments.all(columns), .missing = arguments.number(missing_option)};
  sampling.rows = arguments.count(rows_option, sampling.rows);
  if (sampling.missing < 0 || sampling.missing > 1) arguments.reject(missing_option, "a share from 0 to 1");
  const Network network = read_network(arguments);
  const Evidence evidence = read_evidence(arguments, network);
  Output output(arguments, Format::csv);
  if (output.format() != Format::csv) arguments.reject(output_option, "the name of a CSV file");
  sample_csv(
      network, evidence, sampling, [&](std::string_view text) { output.write(text); }, read_options(arguments));
  output.finish();
}

}  // namespace

Command sample_command() {
  return {
      .name = "sample",
      .summary = "Draw cases from a network",
      .details =
          "The cases are independent and exact, also given evidence. They depend on the seed, not on the threads.",
      .parameters = join({{network_argument, columns, rows_option, seed_option, missing_option},
                          evidence_parameters(),
                          {csv_format, output_option},
                          resource_parameters()}),
      .examples = {{"Ten cases in which Watson crashes", "networks/icy_road.yaml -n 10 --given Watson=yes"},
                   {"A test file with empty cells", "networks/asia.yaml -n 5000 --missing 0.1 -o cases.csv"}},
      .run = run,
  };
}

}  // namespace credence::cli
