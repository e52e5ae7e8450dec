#include "query_summary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "credence/error.hpp"
#include "credence/text.hpp"
#include "display.hpp"
#include "inputs.hpp"

namespace credence::cli {
namespace {

using Kind = Column::Kind;
constexpr auto repeated = Parameter::Arity::repeated;
constexpr Parameter quantile{"--quantile", "P", "Summarise with this quantile, from 0 to 1", repeated};
constexpr Parameter between{"--between", "LOW..HIGH", "Summarise with the probability of this range", repeated};
constexpr Parameter expect{"--expect", "EXPRESSION", "The expected value of arithmetic, such as 'a - b' or 'a > b'",
                           repeated};

constexpr std::size_t histogram_width = 24;

std::string small_histogram(const Marginal& marginal) {
  constexpr std::array levels{"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  const Variable& v = marginal.variable();
  std::string text = (v.edges.empty() ? v.states.front() : format_number(v.edges.front())) + " ";
  for (const double column : histogram(marginal, histogram_width))
    text += column < 0.01 ? "·" : levels[std::lround(column * 7)];
  return text + " " + (v.edges.empty() ? v.states.back() : format_number(v.edges.back()));
}

/// For people, with the digits that the spread calls for: rounding noise around 0 is dropped, and 1000.25 is not 1000.
Cell located(double x, double sd, Format format) {
  if (format != Format::table || !(sd > 0)) return x;
  if (std::abs(x) < 1e-9 * sd) return 0.0;
  const double digits = 2 + std::ceil(std::log10(std::abs(x) / sd));
  return digits > 4 ? Cell(fmt::format("{:.{}g}", x, static_cast<int>(std::min(digits, 15.0)))) : Cell(x);
}

Table summary_table(const std::vector<const Marginal*>& marginals, const SummaryRequest& request, Format format) {
  std::vector<Column> columns{{"variable"}, {"mean", Kind::number}, {"sd", Kind::number}};
  if (!marginals.empty()) {
    for (const double p : request.quantiles) columns.push_back({fmt::format("{:.10g}%", 100 * p), Kind::number});
    for (const auto& [low, high] : request.ranges)
      columns.push_back({fmt::format("P({}..{})", low, high), Kind::probability});
    if (format == Format::table) columns.push_back({"histogram"});
  }
  Table table(columns);
  for (const Marginal* marginal : marginals) {
    const NumericSummary summary(*marginal);
    std::vector<Cell> row{marginal->variable().name, located(summary.mean(), summary.sd(), format), summary.sd()};
    for (const double p : request.quantiles) row.push_back(located(summary.quantile(p), summary.sd(), format));
    for (const auto& [low, high] : request.ranges) row.emplace_back(summary.probability(low, high));
    if (format == Format::table) row.emplace_back(small_histogram(*marginal));
    table.add(std::move(row));
  }
  for (const auto& [expression, answer] : request.expectations) {
    const double sd = std::sqrt(answer.variance);
    std::vector<Cell> row{expression, located(answer.mean, sd, format), sd};
    row.resize(columns.size(), std::string());
    table.add(std::move(row));
  }
  return table;
}

SummaryRequest read_request(const Question& question, const Arguments& arguments) {
  SummaryRequest request;
  if (arguments.has(quantile)) request.quantiles.clear();
  for (const std::string& text : arguments.all(quantile)) {
    const std::optional<double> p = read_number(text);
    if (!p || *p < 0 || *p > 1)
      throw UsageError(fmt::format("--quantile: found '{}'; expected a number from 0 to 1", text));
    if (std::ranges::count(request.quantiles, *p) == 0) request.quantiles.push_back(*p);
  }
  for (const std::string& text : arguments.all(between)) request.ranges.push_back(read_range(between, text));
  for (const std::string& text : arguments.all(expect)) {
    request.expectations.emplace_back(text, expectation(question.network, text, question.evidence, question.options));
  }
  return request;
}

/// Those that were named, all of which must be numeric. If none was: every numeric one, unless only --expect was given.
std::vector<std::string> variables_to_summarise(const Question& question, const Arguments& arguments) {
  std::vector<std::string> names = question.variables();
  const auto wordy = [&](const std::string& name) { return state_values(question.network[name]).empty(); };
  if (question.named) {
    const auto found = std::ranges::find_if(names, wordy);
    if (found == names.end()) return names;
    throw InputError(*found + " is not numeric; give it `values`, one number per state");
  }
  if (!arguments.has(summary_flag) && !arguments.has(quantile) && !arguments.has(between)) return {};
  std::erase_if(names, wordy);
  if (names.empty()) throw InputError("no variable is numeric; give one `values`, one number per state");
  return names;
}

}  // namespace

bool too_many_rows(const Variable& variable) {
  return variable.states.size() > histogram_width && !state_values(variable).empty();
}

void say_summaries(Output& output, const Question& question, const Posterior& posterior, bool after_table) {
  if (output.format() != Format::table) return;
  std::vector<bool> whole(question.network.size());
  for (const Target& target : question.targets) whole[target.variable] = whole[target.variable] || !target.is_event();
  std::vector<const Marginal*> numeric;
  for (const Marginal& marginal : posterior.marginals) {
    const Variable& v = marginal.variable();
    const bool declared = !v.edges.empty() || !v.values.empty() || (!v.distribution.empty() && v.states.size() > 2);
    const bool uncertain = std::ranges::count(marginal.probabilities, 0.0) + 1 < std::ssize(v.states);
    if (whole[marginal.id] && uncertain && (too_many_rows(v) || (declared && summarise(marginal))))
      numeric.push_back(&marginal);
  }
  if (numeric.empty()) return;
  if (after_table) output.say();
  output.print(summary_table(numeric, {.quantiles = {0.025, 0.5, 0.975}}, Format::table));
}

Parameters summary_settings() { return {quantile, between, expect}; }

void answer_summaries(const Question& question, const Arguments& arguments) {
  const SummaryRequest request = read_request(question, arguments);
  const std::vector<std::string> names = variables_to_summarise(question, arguments);
  const Posterior answer =
      names.empty() ? Posterior{{}, probability(question.network, question.evidence, {}, question.options).log10}
                    : posterior(question.network, question.evidence, names, question.options);
  std::vector<const Marginal*> marginals;
  marginals.reserve(answer.marginals.size());
  for (const Marginal& marginal : answer.marginals) marginals.push_back(&marginal);
  write_answer(
      arguments, [&] { return to_json(answer, request); },
      [&](Output& output) {
        output.print(summary_table(marginals, request, output.format()));
        say_evidence(output, question.evidence, answer.log10_evidence);
      });
}

}  // namespace credence::cli
