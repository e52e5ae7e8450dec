#include <algorithm>
#include <cmath>

#include "credence/json.hpp"
#include "question.hpp"

namespace credence::cli {
namespace {

void answer_event(const Question& question, const Arguments& arguments) {
  const EventProbability answer =
      event_probability(question.network, question.targets, question.evidence, question.options);
  write_answer(
      arguments, [&] { return to_json(answer); },
      [&](Output& output) {
        Table table({{"event"}, {"probability", Column::Kind::bar}});
        table.add({answer.name(), answer.probability});
        output.print(table);
        say_evidence(output, question.evidence, NAN);
      });
}

Table joint_table(const JointTable& answer, std::span<const Target> targets) {
  std::vector<VariableId> variables = answer.conditions;
  variables.insert(variables.end(), answer.targets.begin(), answer.targets.end());
  std::vector<Column> columns;
  for (const VariableId id : variables) {
    const bool condition = columns.size() < answer.conditions.size();
    columns.push_back({answer.network[id].name, condition ? Column::Kind::group : Column::Kind::text});
  }
  columns.push_back({"probability", Column::Kind::bar});

  Table table(std::move(columns));
  for (const std::size_t entry : entries_with(answer, targets)) {
    std::vector<Cell> row;
    for (const StateId state : answer.states(entry))
      row.emplace_back(answer.network[variables[row.size()]].states[state]);
    row.push_back(answer.probabilities[entry] ? Cell(*answer.probabilities[entry]) : Cell());
    table.add(std::move(row));
  }
  return table;
}

}  // namespace

void answer_joint(const Question& question, const Arguments& arguments) {
  if (question.conditions.empty() && std::ranges::all_of(question.targets, &Target::is_event)) {
    return answer_event(question, arguments);
  }
  const JointTable answer =
      conditional(question.network, question.variables(), question.conditions, question.evidence, question.options);
  write_answer(
      arguments, [&] { return to_json(answer, question.targets); },
      [&](Output& output) {
        output.print(joint_table(answer, question.targets));
        if (std::ranges::count(answer.probabilities, std::optional<double>()) > 0) {
          output.say("A dash marks a condition that cannot occur.");
        }
        say_evidence(output, question.evidence, answer.log10_evidence);
      });
}

}  // namespace credence::cli
