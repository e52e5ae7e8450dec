#include "credence/suggest.hpp"

#include <fmt/core.h>

#include "inputs.hpp"
#include "question.hpp"
#include "ranking.hpp"

namespace credence::cli {
namespace {

constexpr Parameter target_argument{
    .name = "TARGET", .help = "a variable, or X=x for that state against the rest", .required = true};
constexpr Parameter top{"--top", "K", "List only the K most informative"};
constexpr Parameter among{"--among", "Y...", "The variables that could be observed; default: all",
                          Parameter::Arity::list};

void show(Output& output, const Suggestions& answer, const Evidence& evidence) {
  Table table({{"variable"}, {"mutual_information", Column::Kind::number}, {"share", Column::Kind::bar}});
  for (const Suggestion& suggestion : answer.ranking) {
    table.add({answer.network[suggestion.variable].name, suggestion.mutual_information, suggestion.share});
  }
  output.say(answer.entropy > 0
                 ? fmt::format("{} has {:.4g} bits of uncertainty left", answer.target_name(), answer.entropy)
                 : fmt::format("{} has no uncertainty left", answer.target_name()));
  output.say();
  output.print(table);
  say_evidence(output, evidence, answer.log10_evidence);
}

void run(const Arguments& arguments) {
  const std::size_t count = read_top(arguments, top, everything);
  const Network network = read_network(arguments);
  const Target target = read_target(arguments, target_argument, network);
  const Evidence evidence = read_evidence(arguments, network);
  const Suggestions answer = suggest(network, target, evidence, arguments.all(among), count, read_options(arguments));
  write_answer(
      arguments, [&] { return to_json(answer); }, [&](Output& output) { show(output, answer, evidence); });
}

}  // namespace

Command suggest_command() {
  return {
      .name = "suggest",
      .summary = "Rank what to observe next",
      .details =
          "Mutual information is the uncertainty about the target, in bits, that an observation is expected\n"
          "to remove.",
      .parameters = join({{network_argument, target_argument, top, among},
                          evidence_parameters(),
                          output_parameters(),
                          resource_parameters()}),
      .examples = {{"What to ask or test next",
                    "networks/asia.yaml Cancer --given Dyspnoea=yes --among XRay Smoker Asia"}},
      .run = run,
  };
}

}  // namespace credence::cli
