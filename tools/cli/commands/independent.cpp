// independent, separator and blanket: what the graph says of who can tell about whom.

#include <fmt/core.h>

#include "credence/error.hpp"
#include "credence/json.hpp"
#include "display.hpp"
#include "inputs.hpp"
#include "output.hpp"

namespace credence::cli {
namespace {

constexpr auto list = Parameter::Arity::list;
constexpr Parameter sides{
    .name = "VARIABLE", .help = "two variables, or with --of the first of two sets", .arity = list, .required = true};
constexpr Parameter members{
    .name = "VARIABLE", .help = "a variable, or several for the blanket of the set", .arity = list, .required = true};
constexpr Parameter second_set{"--of", "VARIABLE", "The second set", list};
constexpr Parameter graph_only{.name = "--graph-only", .help = "Ask the graph alone, which is always quick"};

IndependenceQuestion read_question(const Arguments& arguments, const Network& network) {
  IndependenceQuestion question{arguments.all(sides), arguments.all(second_set)};
  if (question.right.empty()) {
    if (question.left.size() != 2) throw UsageError("expected two variables, X Y, or two sets, A B --of C D");
    question.right = {question.left.back()};
    question.left.pop_back();
  }
  question.evidence = read_evidence(arguments, network, question.conditions);
  return question;
}

std::string list_variables(const Network& network, const std::vector<std::string>& names) {
  std::string text;
  for (const std::string& name : names) text += (text.empty() ? "" : ", ") + network[name].name;
  return text;
}

/// "{A, B} and C"
std::string both_sides(const Network& network, const IndependenceQuestion& question) {
  const auto side = [&](const std::vector<std::string>& names) {
    return names.size() > 1 ? "{" + list_variables(network, names) + "}" : list_variables(network, names);
  };
  return side(question.left) + " and " + side(question.right);
}

/// " given Ice, Watson=yes", or nothing.
std::string givens(const Network& network, const IndependenceQuestion& question) {
  const std::string conditions = list_variables(network, question.conditions), findings = describe(question.evidence);
  if (conditions.empty() && findings.empty()) return "";
  return " given " + conditions + (conditions.empty() || findings.empty() ? "" : ", ") + findings;
}

Independence judge(const Arguments& arguments, const Network& network, const IndependenceQuestion& question) {
  if (arguments.has(graph_only)) return d_separation(network, question);
  try {
    return independence(network, question, read_options(arguments));
  } catch (const TooCostly& error) {
    throw TooCostly(
        fmt::format("{}\nThe graph does not separate them: {} shows an open path.", error.what(), graph_only.name));
  }
}

Table independence_table(const Independence& answer) {
  const auto truth = [](bool value) { return Cell(value ? "true" : "false"); };
  Table table({{"d_separated"}, {"independent"}, {"mutual_information"}, {"open_path"}});
  table.add({truth(answer.d_separated()), answer.independent ? truth(*answer.independent) : Cell(),
             answer.mutual_information ? Cell(*answer.mutual_information) : Cell(),
             describe_path(answer.network, answer.open_path)});
  return table;
}

void show_independence(Output& output, const IndependenceQuestion& question, const Independence& answer) {
  if (output.format() == Format::csv) return output.print(independence_table(answer));
  const Network& network = answer.network;
  const char* verdict = !answer.independent   ? "may be dependent"
                        : *answer.independent ? "are independent"
                                              : "are dependent";
  output.say(fmt::format("{} {}{}.", both_sides(network, question), verdict, givens(network, question)));
  if (answer.d_separated()) return output.say("Graph:    d-separated, so this holds whatever the numbers");
  output.say(fmt::format("Graph:    not d-separated; an open path is {}", describe_path(network, answer.open_path)));
  if (!answer.independent) return;
  output.say(*answer.independent ? "Numbers:  independent all the same, with these tables"
                                 : fmt::format("Numbers:  the mutual information is {} bits",
                                               format_number(*answer.mutual_information)));
}

void run_independent(const Arguments& arguments) {
  const Network network = read_network(arguments);
  const IndependenceQuestion question = read_question(arguments, network);
  const Independence answer = judge(arguments, network, question);
  write_answer(
      arguments, [&] { return to_json(answer); }, [&](Output& output) { show_independence(output, question, answer); });
}

/// `title` stands above the variables, or alone if there are none.
void write_set(const Arguments& arguments, const VariableSet& set, const std::string& title) {
  write_answer(
      arguments, [&] { return to_json(set); },
      [&](Output& output) {
        output.say(title);
        Table table({{"variable"}});
        for (const VariableId id : set.variables.value_or(std::vector<VariableId>())) {
          output.say("  " + set.network[id].name);
          table.add({set.network[id].name});
        }
        if (output.format() != Format::csv) return;
        output.print(table);
        if (!set.variables) write_message(title);
      });
}

void run_separator(const Arguments& arguments) {
  const Network network = read_network(arguments);
  const IndependenceQuestion question = read_question(arguments, network);
  const VariableSet set = minimal_separator(network, question);
  const std::string subject = both_sides(network, question) + givens(network, question);
  write_set(arguments, set,
            !set.variables           ? fmt::format("No set of variables d-separates {}.", subject)
            : set.variables->empty() ? fmt::format("Nothing more is needed to d-separate {}.", subject)
                                     : fmt::format("To d-separate {}, observe:", subject));
}

void run_blanket(const Arguments& arguments) {
  const Network network = read_network(arguments);
  const VariableSet set = markov_blanket(network, arguments.all(members));
  write_set(arguments, set,
            fmt::format("The Markov blanket of {}{}", list_variables(network, arguments.all(members)),
                        set.variables->empty() ? " is empty." : ":"));
}

}  // namespace

Command independent_command() {
  return {
      .name = "independent",
      .summary = "Tell whether variables are independent, by the graph and by the numbers",
      .details = "--given Z asks about every state of Z, and --given Z=z about that one.",
      .parameters = join({{network_argument, sides, second_set, graph_only},
                          evidence_parameters(),
                          output_parameters(),
                          resource_parameters()}),
      .examples =
          {
              {"A common cause", "networks/icy_road.yaml Holmes Watson --given Ice"},
              {"Explaining away", "networks/burglary.yaml Burglary Earthquake --given Mary=yes"},
              {"Two sets", "networks/burglary.yaml Burglary Earthquake --of John Mary --given Alarm"},
          },
      .run = run_independent,
  };
}

Command separator_command() {
  return {
      .name = "separator",
      .summary = "Find a minimal set of variables that d-separates two others",
      .details = "The set is what must be observed beside anything that is given; none of it can be left out.",
      .parameters = join({{network_argument, sides, second_set}, evidence_parameters(), output_parameters()}),
      .examples = {{"What screens a symptom off from a habit", "networks/asia.yaml Smoker Dyspnoea"}},
      .run = run_separator,
  };
}

Command blanket_command() {
  return {
      .name = "blanket",
      .summary = "List a variable's Markov blanket",
      .details = "Given its parents, its children and their other parents, no other variable tells anything of it.",
      .parameters = join({{network_argument, members}, output_parameters()}),
      .examples = {{"All that bears directly on lung cancer", "networks/asia.yaml Cancer"}},
      .run = run_blanket,
  };
}

}  // namespace credence::cli
