#include "credence/explain.hpp"

#include <fmt/core.h>

#include <cmath>

#include "credence/error.hpp"
#include "display.hpp"
#include "inputs.hpp"
#include "output.hpp"
#include "ranking.hpp"

namespace credence::cli {
namespace {

constexpr Parameter top{"--top", "K", "List only the K weightiest findings"};

/// CSV leaves out a number that is not finite, so there an infinite weight is spelt out.
Cell weight_cell(double weight, Format format) {
  if (format == Format::csv && std::isinf(weight)) return weight > 0 ? "inf" : "-inf";
  return weight;
}

Table findings_table(const EvidenceEffects& effects, Format format) {
  Table table({{"finding"},
               {"without_it", Column::Kind::probability},
               {"weight_bits", Column::Kind::number},
               {"conflict_bits", Column::Kind::number}});
  for (const FindingEffect& effect : effects.findings) {
    table.add({to_string(effect.finding), effect.without ? Cell(*effect.without) : Cell(),
               weight_cell(effect.weight, format), effect.conflict.value_or(NAN)});
  }
  return table;
}

std::string verdict(const EvidenceEffects& effects) {
  if (!effects.conflict) return "Conflict: not measured, since the network is too costly without the findings.";
  if (!effects.conflicting()) return fmt::format("The findings do not conflict ({:.3g} bits).", *effects.conflict);
  return fmt::format("The findings conflict ({:.3g} bits): they are rarer together than if they were independent.",
                     *effects.conflict);
}

void show(Output& output, const EvidenceEffects& effects) {
  const std::string before =
      effects.prior ? fmt::format(", from {} before any observation", format_probability(*effects.prior)) : "";
  output.say(fmt::format("P({}) = {}{}", effects.target.name(), format_probability(effects.target.probability),
                         effects.findings.empty() ? "" : before));
  output.say();
  if (effects.findings.empty() && output.format() == Format::table) {
    return output.say("There is no finding to weigh; give some with --given X=x.");
  }
  output.print(findings_table(effects, output.format()));
  output.say();
  output.say(verdict(effects));
}

void show(Output& output, const Contradiction& contradiction) {
  Table table({{"finding"}});
  for (const Finding& finding : contradiction.findings) table.add({to_string(finding)});
  output.say(contradiction.minimal ? "This much of the evidence is impossible, and no part of it is:"
                                   : "This much of the evidence is impossible:");
  output.say();
  output.print(table);
  output.say();
}

template <class Answer>
void write(const Arguments& arguments, const Answer& answer) {
  write_answer(
      arguments, [&] { return to_json(answer); }, [&](Output& output) { show(output, answer); });
}

void run(const Arguments& arguments) {
  const std::size_t count = read_top(arguments, top, everything);
  const Network network = read_network(arguments);
  const Target target = read_target(arguments, event_argument, network);
  const Evidence evidence = read_evidence(arguments, network);
  const Options options = read_options(arguments);
  try {
    write(arguments, explain(network, target, evidence, count, options));
  } catch (const ImpossibleEvidence&) {
    write(arguments, find_contradiction(network, evidence, options));
    throw;
  }
}

}  // namespace

Command explain_command() {
  return {
      .name = "explain",
      .summary = "Show which findings moved an answer",
      .details =
          "A weight of 1 bit doubles the target's odds, and -1 halves them. A finding's conflict is positive\n"
          "if the other findings make it less likely. For impossible evidence, the answer is a minimal set\n"
          "of findings that cannot hold together, and the exit status is 3.",
      .parameters = join(
          {{network_argument, event_argument, top}, evidence_parameters(), output_parameters(), resource_parameters()}),
      .examples = {{"What speaks for cancer",
                    "networks/asia.yaml Cancer=yes --given XRay=yes --given Dyspnoea=yes --given Smoker=no"}},
      .run = run,
  };
}

}  // namespace credence::cli
