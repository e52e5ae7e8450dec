#include <fmt/core.h>

#include <algorithm>

#include "inputs.hpp"
#include "query_draws.hpp"
#include "query_summary.hpp"
#include "question.hpp"

namespace credence::cli {
namespace {

constexpr Parameter joint{.name = "--joint",
                          .help = "The targets' joint table; with --given Z, one for each state of Z"};
constexpr Parameter working{.name = "--working", .help = "Show prior, likelihood, product and posterior"};

/// A way of answering other than the plain marginals, and the option that asks for it.
struct Mode {
  Parameter option;
  void (*answer)(const Question&, const Arguments&);
  /// Options that mean something only in this mode.
  Parameters settings{};
  /// Any of the settings asks for the mode too.
  bool implied = false;
};

std::vector<Mode> modes() {
  return {
      {joint, answer_joint},
      {working, answer_working},
      {interval_option, answer_intervals, interval_settings()},
      {method_option, answer_approximately, method_settings()},
      {summary_flag, answer_summaries, summary_settings(), true},
  };
}

/// "--interval or --method"
std::string modes_with(const Parameter& setting) {
  std::string names;
  for (const Mode& mode : modes()) {
    if (std::ranges::count(mode.settings, setting.name, &Parameter::name) == 0) continue;
    names.append(names.empty() ? "" : " or ").append(mode.option.name);
  }
  return names;
}

Mode choose_mode(const Arguments& arguments) {
  Mode chosen{{}, answer_marginals};
  for (Mode& mode : modes()) {
    for (const Parameter& setting : mode.settings) {
      if (mode.implied && arguments.has(setting)) mode.option = setting;
    }
    if (!arguments.has(mode.option)) continue;
    arguments.at_most_one_of({chosen.option, mode.option});
    chosen = mode;
  }
  for (const Mode& mode : modes()) {
    for (const Parameter& setting : mode.settings) {
      if (!arguments.has(setting) || std::ranges::count(chosen.settings, setting.name, &Parameter::name) > 0) continue;
      throw UsageError(fmt::format("{} needs {}", setting.name, modes_with(setting)));
    }
  }
  return chosen;
}

Question read_question(const Arguments& arguments) {
  Question question{read_network(arguments)};
  question.targets = parse_targets(question.network, arguments.all(target_arguments));
  question.evidence = read_evidence(arguments, question.network, question.conditions);
  if (!question.conditions.empty() && !arguments.has(joint)) {
    const Variable& condition = question.network[question.conditions[0]];
    throw UsageError(
        fmt::format("--given {0} needs a state, as in --given {0}={1}, or --joint for a table over its states",
                    condition.name, condition.states[0]));
  }
  question.named = arguments.has(target_arguments);
  if (!question.named) {
    const std::vector<VariableId> conditions = question.network.ids(question.conditions);
    std::erase_if(question.targets, [&](const Target& t) { return std::ranges::count(conditions, t.variable) > 0; });
  }
  question.options = read_options(arguments);
  return question;
}

void run(const Arguments& arguments) {
  const Mode mode = choose_mode(arguments);
  mode.answer(read_question(arguments), arguments);
}

/// A setting that several modes share is listed once.
Parameters mode_parameters() {
  Parameters parameters;
  for (const Mode& mode : modes()) {
    for (const Parameter& parameter : join({{mode.option}, mode.settings})) {
      if (std::ranges::count(parameters, parameter.name, &Parameter::name) == 0) parameters.push_back(parameter);
    }
  }
  return parameters;
}

}  // namespace

Command query_command() {
  return {
      .name = "query",
      .summary = "Give posterior probabilities",
      .parameters = join({{network_argument, target_arguments},
                          evidence_parameters(),
                          mode_parameters(),
                          output_parameters(),
                          resource_parameters()}),
      .examples =
          {
              {"Two posteriors, given an observation", "networks/icy_road.yaml Ice Holmes --given Watson=yes"},
              {"One probability, for a program", "networks/icy_road.yaml Ice=yes --given Watson=yes --format json"},
              {"The table of P(Holmes | Watson)", "networks/icy_road.yaml Holmes --joint --given Watson"},
              {"Bayes' rule, step by step", "networks/icy_road.yaml Ice --given Watson=yes --working"},
              {"Credible intervals, from a network with counts",
               "networks/recovery.yaml Recovery --do Drug=yes --interval 0.95"},
              {"An approximate answer, with its error", "networks/asia.yaml --method gibbs --trace trace.svg"},
              {"A numeric variable, and the chance of a range",
               "networks/beta_binomial.yaml theta --given heads=7 --between 0.5.."},
          },
      .run = run,
  };
}

}  // namespace credence::cli
