#include "credence/map.hpp"

#include <fmt/core.h>

#include "display.hpp"
#include "inputs.hpp"
#include "question.hpp"

namespace credence::cli {
namespace {

constexpr Parameter targets{.name = "TARGET",
                            .help = "a variable to assign; default: every unobserved variable",
                            .arity = Parameter::Arity::list};
constexpr Parameter top{"--top", "K", "List the K most probable; default: 1"};

Table row_per_explanation(const Explanations& answer, bool with_logarithm) {
  std::vector<Column> columns;
  for (const VariableId v : answer.variables) columns.push_back({answer.network[v].name});
  columns.push_back({"probability", Column::Kind::bar});
  if (with_logarithm) columns.push_back({"log10_probability", Column::Kind::number});
  Table table(std::move(columns));
  for (const Explanation& explanation : answer.best) {
    std::vector<Cell> row;
    for (std::size_t i = 0; i < answer.variables.size(); ++i) {
      row.emplace_back(answer.network[answer.variables[i]].states[explanation.states[i]]);
    }
    row.emplace_back(explanation.probability);
    if (with_logarithm) row.emplace_back(explanation.probability.log10);
    table.add(std::move(row));
  }
  return table;
}

/// For many variables. An explanation after the first shows only the states in which it differs from the first.
Table column_per_explanation(const Explanations& answer) {
  std::vector<Column> columns{{"variable"}};
  std::vector<Cell> probabilities{"probability"};
  for (const Explanation& explanation : answer.best) {
    columns.push_back({columns.size() == 1 ? "best" : fmt::format("#{}", columns.size())});
    probabilities.emplace_back(explanation.probability);
  }
  Table table(std::move(columns));
  for (std::size_t i = 0; i < answer.variables.size(); ++i) {
    const Variable& variable = answer.network[answer.variables[i]];
    std::vector<Cell> row{variable.name};
    for (const Explanation& explanation : answer.best) {
      const bool same = row.size() > 1 && explanation.states[i] == answer.best[0].states[i];
      row.emplace_back(same ? "·" : variable.states[explanation.states[i]]);
    }
    table.add(std::move(row));
  }
  table.add(std::vector<Cell>(probabilities.size(), ""));
  table.add(std::move(probabilities));
  return table;
}

void show(Output& output, const Explanations& answer, const Evidence& evidence) {
  constexpr std::size_t most_columns = 8;
  const bool csv = output.format() == Format::csv;
  const bool upright = !csv && answer.variables.size() > std::max(most_columns, answer.best.size());
  output.print(upright ? column_per_explanation(answer) : row_per_explanation(answer, csv));
  if (upright && answer.best.size() > 1) output.say("A dot is the same state as in the best explanation.");
  say_evidence(output, evidence, answer.log10_evidence);
}

void run(const Arguments& arguments) {
  const std::size_t count = arguments.count(top, 1, 1);
  const Network network = read_network(arguments);
  const Evidence evidence = read_evidence(arguments, network);
  const Explanations answer = most_probable(network, evidence, arguments.all(targets), count, read_options(arguments));
  write_answer(
      arguments, [&] { return to_json(answer); }, [&](Output& output) { show(output, answer, evidence); });
}

}  // namespace

Command map_command() {
  return {
      .name = "map",
      .summary = "Find the most probable explanations",
      .details =
          "Variables that are not targets are summed out, so the best assignment of a few variables\n"
          "need not be part of the best assignment of all.",
      .parameters =
          join({{network_argument, targets, top}, evidence_parameters(), output_parameters(), resource_parameters()}),
      .examples =
          {
              {"The best account of everything", "networks/asia.yaml --given Dyspnoea=yes --given XRay=yes"},
              {"The three likeliest diagnoses",
               "networks/asia.yaml Tuberculosis Cancer Bronchitis --given Dyspnoea=yes --top 3"},
          },
      .run = run,
  };
}

}  // namespace credence::cli
