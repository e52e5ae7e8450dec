#include "credence/independence.hpp"

#include <cmath>
#include <numbers>
#include <numeric>

#include "credence/error.hpp"
#include "model/log.hpp"
#include "model/separation.hpp"
#include "query/divergence.hpp"
#include "query/engine.hpp"

namespace credence {
namespace {

using detail::Wide;

/// The share by which P(x, y) may miss P(x) P(y) through rounding alone.
constexpr double tolerance = 1e-12;

struct Dependence {
  bool found = false;
  /// In nats, times the probability of the evidence.
  Wide information;
};

/// Adds one context: a table with a row for each assignment of the left side.
void add_context(std::span<const Wide> table, std::size_t width, Dependence& dependence) {
  std::vector<Wide> rows(table.size() / width), columns(width);
  for (std::size_t i = 0; i < table.size(); ++i) {
    rows[i / width] += table[i];
    columns[i % width] += table[i];
  }
  const Wide total = std::accumulate(rows.begin(), rows.end(), Wide());
  if (total.is_zero()) return;
  for (std::size_t i = 0; i < table.size(); ++i) {
    const Wide expected = rows[i / width] * columns[i % width] / total;
    if (expected.is_zero() || std::abs((table[i] / expected).value() - 1) <= tolerance) continue;
    dependence.found = true;
    dependence.information += divergence(table[i], expected);
  }
}

std::size_t assignments(const Network& network, const std::vector<VariableId>& variables) {
  std::size_t count = 1;
  for (const VariableId v : variables) count *= network[v].states.size();
  return count;
}

/// False if the evidence is impossible.
bool judge_numbers(const detail::Sides& sides, const Options& options, Independence& answer) {
  std::vector<VariableId> variables = sides.conditions;
  variables.insert(variables.end(), sides.left.begin(), sides.left.end());
  variables.insert(variables.end(), sides.right.begin(), sides.right.end());
  const std::vector<Wide> weights = detail::joint_weights(sides.context, variables, options);
  const Wide total = std::accumulate(weights.begin(), weights.end(), Wide());
  if (total.is_zero()) return false;

  const std::size_t width = assignments(answer.network, sides.right);
  const std::size_t size = assignments(answer.network, sides.left) * width;
  Dependence dependence;
  for (std::size_t first = 0; first < weights.size(); first += size) {
    add_context(std::span(weights).subspan(first, size), width, dependence);
  }
  answer.independent = !dependence.found;
  answer.mutual_information = (dependence.information / total).value() / std::numbers::ln2;
  return true;
}

/// Separation holds whatever the numbers are, so evidence that is too costly to weigh passes as possible.
bool may_be_possible(const detail::Context& context, const Options& options) {
  try {
    return !detail::evidence_weight(context, options).is_zero();
  } catch (const TooCostly&) {
    detail::log(LogLevel::info, "the evidence is too costly to weigh; the graph alone gives the answer");
    return true;
  }
}

Independence judge_graph(const Network& network, const detail::Sides& sides) {
  Independence answer{network, detail::open_path(sides)};
  if (answer.d_separated()) {
    answer.independent = true;
    answer.mutual_information = 0;
  }
  return answer;
}

}  // namespace

Independence d_separation(const Network& network, const IndependenceQuestion& question) {
  return judge_graph(network, detail::resolve(network, question));
}

Independence independence(const Network& network, const IndependenceQuestion& question, const Options& options) {
  const detail::Sides sides = detail::resolve(network, question);
  Independence answer = judge_graph(network, sides);
  const bool possible =
      answer.d_separated() ? may_be_possible(sides.context, options) : judge_numbers(sides, options, answer);
  if (!possible) detail::throw_impossible(network, question.evidence, options);
  return answer;
}

}  // namespace credence
