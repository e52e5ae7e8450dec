#include <fmt/core.h>

#include "credence/json.hpp"
#include "credence/size.hpp"
#include "display.hpp"
#include "inputs.hpp"
#include "output.hpp"

namespace credence::cli {
namespace {

Table cost_table(const NetworkSize& size, const Cost& cost) {
  Table table({{"variables"},
               {"arcs"},
               {"entries"},
               {"most_states"},
               {"most_parents"},
               {"operations"},
               {"seconds"},
               {"bytes"},
               {"largest_table"},
               {"slices"},
               {"affordable"}});
  const auto count = [](std::size_t n) { return static_cast<double>(n); };
  table.add({count(size.variables), count(size.arcs), count(size.entries), count(size.most_states),
             count(size.most_parents), cost.operations, cost.seconds, cost.bytes, cost.largest_table, cost.slices,
             cost.affordable ? "true" : "false"});
  return table;
}

void show(Output& output, const Arguments& arguments, const NetworkSize& size, const Cost& cost) {
  if (output.format() == Format::csv) return output.print(cost_table(size, cost));
  const auto line = [&](std::string_view label, const auto& value) {
    output.say(fmt::format("  {:15}{}", label, value));
  };
  output.say(arguments.text(network_argument) + " is a valid network.");
  line("variables", size.variables);
  line("arcs", size.arcs);
  line("table entries", size.entries);
  line("most states", size.most_states);
  line("most parents", size.most_parents);
  output.say();
  output.say(arguments.has(target_arguments) ? "The targets' posteriors take:" : "All posteriors take:");
  line("time", fmt::format("{} on one core, with {}", format_duration(cost.seconds), vector_target()));
  line("memory", format_bytes(cost.bytes));
  line("multiply-adds", format_number(cost.operations));
  line("largest table", format_number(cost.largest_table) + " entries");
  if (cost.slices > 1) line("slices", format_number(cost.slices));
  if (cost.affordable) return;
  output.say();
  output.say("That is past --max-seconds or --memory, so query would refuse it. Evidence or fewer targets may help.");
}

void run(const Arguments& arguments) {
  const Network network = read_network(arguments);
  const Cost answer =
      cost(network, read_evidence(arguments, network),
           variable_names(network, parse_targets(network, arguments.all(target_arguments))), read_options(arguments));
  write_answer(
      arguments, [&] { return to_json(network, answer); },
      [&](Output& output) { show(output, arguments, size_of(network), answer); });
}

}  // namespace

Command check_command() {
  return {
      .name = "check",
      .summary = "List every problem in a network file, or give its size and the cost of inference",
      .parameters = join(
          {{network_argument, target_arguments}, evidence_parameters(), output_parameters(), resource_parameters()}),
      .examples =
          {
              {"Is the file sound?", "networks/asia.yaml"},
              {"The cost of one question", "networks/asia.yaml Cancer --given XRay=yes --memory 100M"},
          },
      .run = run,
  };
}

}  // namespace credence::cli
