#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "credence/json.hpp"
#include "display.hpp"
#include "inputs.hpp"
#include "query_summary.hpp"
#include "question.hpp"

namespace credence::cli {
namespace {

/// Rounding must not make a state look certain beside another that is possible, nor the reverse.
double shown_probability(double probability, bool only_possible_state) {
  if (probability == 0) return 0;
  return only_possible_state ? 1 : std::min(probability, std::nextafter(1.0, 0.0));
}

Table posterior_table(const Question& question, const Posterior& posterior, const std::vector<StateColumn>& extras,
                      std::span<const EventProbability> events, bool abridged) {
  std::vector<Column> columns{{"variable", Column::Kind::group}, {"state"}, {"probability", Column::Kind::bar}};
  for (const StateColumn& extra : extras) columns.push_back(extra.column);
  std::unordered_map<VariableId, std::size_t> places;
  for (const Marginal& marginal : posterior.marginals) places.emplace(marginal.id, places.size());

  Table table(std::move(columns));
  auto event = events.begin();
  for (const Target& target : question.targets) {
    const std::size_t place = places.at(target.variable);
    const Marginal& marginal = posterior.marginals[place];
    const bool certain = std::ranges::count(marginal.probabilities, 0.0) + 1 == std::ssize(marginal.probabilities);
    const bool summarised = abridged && !target.is_event() && too_many_rows(marginal.variable());
    for (StateId s = 0; s < std::ssize(marginal.probabilities); ++s) {
      if (!target.covers(s) || (summarised && !(certain && marginal.probabilities[s] > 0))) continue;
      std::vector<Cell> row{marginal.variable().name, marginal.variable().states[s],
                            shown_probability(marginal.probabilities[s], certain)};
      if (target.is_event() && event != events.end()) {
        if (!std::isnormal(event->probability.value)) row.back() = event->probability;
        ++event;
      }
      for (const StateColumn& extra : extras) row.push_back(extra.cell(place, s));
      table.add(std::move(row));
    }
  }
  return table;
}

void show(Output& output, const Question& question, const Posterior& posterior, const std::vector<StateColumn>& extras,
          std::span<const EventProbability> events, bool abridged) {
  const Table table =
      posterior_table(question, posterior, extras, events, output.format() == Format::table && abridged);
  if (!table.empty() || output.format() == Format::csv) output.print(table);
  say_summaries(output, question, posterior, !table.empty());
  say_evidence(output, question.evidence, posterior.log10_evidence);
}

}  // namespace

void show_posterior(Output& output, const Question& question, const Posterior& posterior,
                    const std::vector<StateColumn>& extras, bool abridged) {
  show(output, question, posterior, extras, {}, abridged);
}

void say_evidence(Output& output, const Evidence& evidence, double log10_evidence) {
  if (evidence.findings().empty()) return;
  output.say();
  output.say("Given " + describe(evidence));
  if (!std::isfinite(log10_evidence)) return;
  const double value = std::abs(log10_evidence) < 1e-14 ? 1 : std::pow(10, log10_evidence);
  output.say("P(evidence) = " + format_probability(Probability{value, log10_evidence}));
}

void answer_marginals(const Question& question, const Arguments& arguments) {
  const Posterior answer = posterior(question.network, question.evidence, question.variables(), question.options);
  const std::vector<EventProbability> events =
      event_probabilities(answer, question.targets, question.evidence, question.options);
  write_answer(
      arguments, [&] { return to_json(answer, events); },
      [&](Output& output) { show(output, question, answer, {}, events, true); });
}

}  // namespace credence::cli
