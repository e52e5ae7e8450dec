#pragma once

#include <functional>

#include "credence/event.hpp"
#include "output.hpp"

// What the ways of answering `query` share. commands/query.cpp lists them.

namespace credence::cli {

struct Question {
  Network network;
  /// Every variable, if the user named none.
  std::vector<Target> targets{};
  /// The Z of each `--given Z`.
  std::vector<std::string> conditions{};
  Evidence evidence{};
  Options options{};
  /// The user named the targets.
  bool named = false;

  std::vector<std::string> variables() const { return variable_names(network, targets); }
};

/// More to tell of each state, such as the end of an interval.
struct StateColumn {
  Column column;
  std::function<Cell(std::size_t marginal, StateId state)> cell;
};

/// A row for each state that was asked about, and then the evidence. The posterior is over question.variables().
/// If `abridged`, people get only the summary of a numeric variable with many states.
void show_posterior(Output& output, const Question& question, const Posterior& posterior,
                    const std::vector<StateColumn>& extras, bool abridged);

/// For people: what was given, and its probability where that is finite.
void say_evidence(Output& output, const Evidence& evidence, double log10_evidence);

void answer_marginals(const Question& question, const Arguments& arguments);
void answer_joint(const Question& question, const Arguments& arguments);
void answer_working(const Question& question, const Arguments& arguments);

}  // namespace credence::cli
