#include "credence/sensitivity.hpp"

#include <fmt/core.h>

#include "display.hpp"
#include "inputs.hpp"
#include "question.hpp"
#include "ranking.hpp"

namespace credence::cli {
namespace {

constexpr Parameter top{"--top", "K", "List K entries, or all; default: 10"};
constexpr Parameter wanted{"--to", "P", "List the changes of one entry that bring the target to P, the smallest first"};
constexpr Parameter step{"--step", "D", "How far an entry is lowered and raised; default: 0.1"};
constexpr Parameter tables{"--in", "X", "Look only in this variable's table", Parameter::Arity::repeated};
constexpr Parameter plot{"--plot", "FILE", "Write a tornado chart as SVG"};

Table entries_table(const Sensitivity& answer) {
  constexpr auto number = Column::Kind::number, probability = Column::Kind::probability;
  Table table({{"entry"},
               {"value", probability},
               {"derivative", number},
               answer.request.wanted ? Column{"change", number} : Column{"if_lowered", probability},
               {answer.request.wanted ? "new_value" : "if_raised", probability}});
  for (const EntryEffect& effect : answer.entries) {
    table.add({to_string(answer.target.network, effect.entry), effect.entry.value, effect.derivative,
               effect.change.value_or(effect.lowered.probability),
               effect.change ? effect.entry.value + *effect.change : effect.raised.probability});
  }
  return table;
}

void show(Output& output, const Sensitivity& answer, const Evidence& evidence) {
  const std::optional<double> goal = answer.request.wanted;
  output.say(fmt::format("P({}) = {}{}", answer.target.name(), format_probability(answer.target.probability),
                         goal ? fmt::format("; wanted: {}", *goal) : ""));
  output.say();
  if (answer.entries.empty() && output.format() == Format::table) {
    output.say(goal ? "No change of one entry brings it there." : "No change of one entry moves it.");
  } else {
    output.print(entries_table(answer));
    if (!goal) {
      output.say(fmt::format("The last two columns are the target, with the entry moved by {} within 0 and 1.",
                             answer.request.step));
    }
  }
  say_evidence(output, evidence, answer.log10_evidence);
}

SensitivityRequest read_request(const Arguments& arguments) {
  SensitivityRequest request{.variables = arguments.all(tables)};
  request.count = read_top(arguments, top, request.count);
  request.step = arguments.number(step, request.step);
  if (request.step <= 0 || request.step > 1) arguments.reject(step, "a number above 0 and at most 1");
  if (arguments.has(wanted)) request.wanted = arguments.number(wanted);
  if (request.wanted && (*request.wanted < 0 || *request.wanted > 1)) arguments.reject(wanted, "a number from 0 to 1");
  return request;
}

void run(const Arguments& arguments) {
  const SensitivityRequest request = read_request(arguments);
  const Network network = read_network(arguments);
  const Target target = read_target(arguments, event_argument, network);
  const Evidence evidence = read_evidence(arguments, network);
  const Sensitivity answer = sensitivity(network, target, evidence, request, read_options(arguments));
  if (arguments.has(plot)) write_file(arguments.text(plot), tornado_chart(answer));
  write_answer(
      arguments, [&] { return to_json(answer); }, [&](Output& output) { show(output, answer, evidence); });
}

}  // namespace

Command sensitivity_command() {
  return {
      .name = "sensitivity",
      .summary = "Rank the table entries that an answer depends on",
      .details = "Each entry moves alone, and the rest of its row keeps its proportions. Entries that are 0 count too.",
      .parameters = join({{network_argument, event_argument, top, wanted, step, tables, plot},
                          evidence_parameters(),
                          output_parameters(),
                          resource_parameters()}),
      .examples =
          {
              {"The numbers that matter most, with a chart",
               "networks/asia.yaml Cancer=yes --given XRay=yes --plot tornado.svg"},
              {"What would bring the answer to 0.8", "networks/asia.yaml Cancer=yes --given XRay=yes --to 0.8"},
          },
      .run = run,
  };
}

}  // namespace credence::cli
