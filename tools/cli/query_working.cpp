#include <fmt/core.h>

#include "credence/json.hpp"
#include "display.hpp"
#include "inputs.hpp"
#include "question.hpp"

namespace credence::cli {
namespace {

void show_workings(Output& output, const Question& question, const std::vector<Working>& workings) {
  using Kind = Column::Kind;
  Table table({{"variable", Kind::group},
               {"state"},
               {"prior", Kind::probability},
               {"likelihood", Kind::probability},
               {"product", Kind::probability},
               {"posterior", Kind::bar}});
  for (const Working& working : workings) {
    const Variable& variable = question.network[working.id];
    for (std::size_t s = 0; s < working.rows.size(); ++s) {
      const Working::Row& row = working.rows[s];
      table.add({variable.name, variable.states[s], row.prior, row.likelihood ? Cell(*row.likelihood) : Cell(),
                 row.product, row.posterior});
    }
  }
  output.print(table);
  if (workings.empty()) return;
  const std::string evidence = describe(question.evidence);
  const std::string constant = format_probability(workings[0].normalising_constant);
  output.say();
  output.say(fmt::format("likelihood           = P({} | state)", evidence.empty() ? "no evidence" : evidence));
  output.say("product              = prior x likelihood");
  output.say(fmt::format("normalising constant = sum of the products = {}", constant));
  output.say(fmt::format("posterior            = product / {}", constant));
}

}  // namespace

void answer_working(const Question& question, const Arguments& arguments) {
  std::vector<Working> workings;
  for (const std::string& variable : question.variables()) {
    workings.push_back(working(question.network, variable, question.evidence, question.options));
  }
  write_answer(
      arguments, [&] { return to_json(workings); }, [&](Output& output) { show_workings(output, question, workings); });
}

}  // namespace credence::cli
