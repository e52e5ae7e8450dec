#include <cmath>

#include "bindings.hpp"
#include "credence/approximate.hpp"
#include "credence/draw.hpp"
#include "credence/independence.hpp"
#include "credence/intervals.hpp"
#include "credence/numeric.hpp"
#include "credence/working.hpp"

namespace credence::python {
namespace {

/// (variables, all their probabilities, log10_evidence)
nb::object parts_of(const Posterior& posterior) {
  std::vector<double> all;
  for (const Marginal& marginal : posterior.marginals) {
    all.insert(all.end(), marginal.probabilities.begin(), marginal.probabilities.end());
  }
  return nb::make_tuple(column(posterior.marginals, &Marginal::id), array_of(std::move(all)), posterior.log10_evidence);
}

nb::object ask_posterior(const Question& q, const Names& targets) {
  return parts_of(released([&] { return posterior(q.network, q.evidence, targets, q.options); }));
}

nb::object ask_table(const Question& q, const Names& targets, const Names& conditions) {
  const JointTable table = released([&] { return conditional(q.network, targets, conditions, q.evidence, q.options); });
  std::vector<double> entries;
  entries.reserve(table.probabilities.size());
  for (const std::optional<double>& entry : table.probabilities) entries.push_back(entry.value_or(NAN));
  return array_of(std::move(entries));
}

nb::object ask_probability(const Question& q, const nb::list& findings) {
  const Evidence event = evidence_of(q.network, findings);
  return pair_of(released([&] { return probability(q.network, event, q.evidence, q.options); }));
}

nb::dict ask_working(const Question& q, std::string_view variable) {
  using Row = Working::Row;
  const Working steps = released([&] { return working(q.network, variable, q.evidence, q.options); });
  return record(
      {{"prior", column(steps.rows, [](const Row& row) { return row.prior.value; })},
       {"likelihood", column(steps.rows, [](const Row& row) { return row.likelihood ? row.likelihood->value : NAN; })},
       {"product", column(steps.rows, [](const Row& row) { return row.product.value; })},
       {"log10_product", column(steps.rows, [](const Row& row) { return row.product.log10; })},
       {"posterior", column(steps.rows, [](const Row& row) { return row.posterior.value; })}});
}

nb::object ask_expectation(const Question& q, std::string_view expression) {
  const Expectation answer = released([&] { return expectation(q.network, expression, q.evidence, q.options); });
  return nb::make_tuple(answer.mean, answer.variance);
}

nb::dict ask_cost(const Question& q, const Names& targets) {
  const Cost plan = released([&] { return cost(q.network, q.evidence, targets, q.options); });
  return record({{"operations", plan.operations},
                 {"seconds", plan.seconds},
                 {"bytes", plan.bytes},
                 {"largest_table", plan.largest_table},
                 {"slices", plan.slices},
                 {"affordable", plan.affordable}});
}

nb::dict ask_independence(const Question& q, const Names& left, const Names& right, const Names& conditions,
                          bool numbers) {
  const IndependenceQuestion question{left, right, conditions, q.evidence};
  const Independence answer = released(
      [&] { return numbers ? independence(q.network, question, q.options) : d_separation(q.network, question); });
  return record({{"d_separated", answer.d_separated()},
                 {"independent", answer.independent},
                 {"mutual_information", answer.mutual_information},
                 {"open_path", names_of(q.network, answer.open_path)}});
}

nb::object ask_separator(const Question& q, const Names& left, const Names& right, const Names& conditions) {
  const VariableSet found = minimal_separator(q.network, {left, right, conditions, q.evidence});
  if (!found.variables) return nb::none();
  return names_of(q.network, *found.variables);
}

nb::object ask_intervals(const Question& q, const Names& targets, const nb::dict& settings) {
  IntervalOptions interval;
  take(settings, "level", interval.level);
  take(settings, "draws", interval.draws);
  take(settings, "seed", interval.seed);
  const CredibleIntervals answer =
      released([&] { return credible_intervals(q.network, q.evidence, targets, interval, q.options); });
  nb::list ranges;
  for (const auto& marginal : answer.ranges) {
    for (const auto& range : marginal) ranges.append(nb::make_tuple(range.low, range.high, range.deviation));
  }
  return nb::make_tuple(parts_of(answer.posterior), ranges,
                        record({{"draws", answer.draws}, {"approximate_counts", answer.approximate_counts}}));
}

nb::object ask_approximation(const Question& q, const Names& targets, const nb::dict& settings) {
  ChainOptions chains{.method = static_cast<ChainOptions::Method>(nb::cast<int>(settings["method"]))};
  take(settings, "chains", chains.chains);
  take(settings, "draws", chains.draws);
  take(settings, "warm_up", chains.warm_up);
  take(settings, "seed", chains.seed);
  take(settings, "single_site", chains.single_site);
  const Approximation answer =
      released([&] { return approximate_posterior(q.network, q.evidence, targets, chains, q.options); });
  nb::list precisions;
  for (const Approximation::Diagnosis& diagnosis : answer.diagnoses) {
    for (const Precision& p : diagnosis.states) {
      precisions.append(nb::make_tuple(p.error, p.effective_draws.value_or(NAN), p.r_hat.value_or(NAN)));
    }
  }
  return nb::make_tuple(parts_of(answer.posterior), precisions, answer.largest_r_hat, answer.least_effective_draws,
                        trace_svg(answer));
}

nb::bytes ask_picture(const Question& q, int format, int placement, const nb::dict& settings) {
  DrawOptions drawing{.placement = static_cast<Placement>(placement)};
  take(settings, "around", drawing.around);
  take(settings, "radius", drawing.radius);
  take(settings, "bars", drawing.bars);
  const std::string picture =
      released([&] { return draw(q.network, q.evidence, static_cast<PictureFormat>(format), drawing, q.options); });
  return nb::bytes(picture.data(), picture.size());
}

}  // namespace

void bind_questions(nb::class_<Question>& question) {
  question.def("posterior", ask_posterior)
      .def("table", ask_table)
      .def("probability", ask_probability)
      .def("working", ask_working)
      .def("expectation", ask_expectation)
      .def("cost", ask_cost)
      .def("independence", ask_independence)
      .def("separator", ask_separator)
      .def("intervals", ask_intervals)
      .def("approximate", ask_approximation)
      .def("draw", ask_picture);
}

}  // namespace credence::python
