#include <cmath>

#include "bindings.hpp"
#include "credence/estimate.hpp"
#include "credence/explain.hpp"
#include "credence/map.hpp"
#include "credence/sensitivity.hpp"
#include "credence/suggest.hpp"

namespace credence::python {
namespace {

Target target_of(const Question& q, const std::string& text) { return parse_targets(q.network, {text}).front(); }

nb::object ask_map(const Question& q, const Names& targets, std::size_t count) {
  const Explanations answer = released([&] { return most_probable(q.network, q.evidence, targets, count, q.options); });
  std::vector<StateId> states;
  for (const Explanation& best : answer.best) states.insert(states.end(), best.states.begin(), best.states.end());
  return nb::make_tuple(answer.variables, array_of(std::move(states)),
                        column(answer.best, [](const Explanation& best) { return pair_of(best.probability); }));
}

nb::dict ask_explain(const Question& q, const std::string& target, std::size_t count) {
  const EvidenceEffects answer =
      released([&] { return explain(q.network, target_of(q, target), q.evidence, count, q.options); });
  const auto row = [](const FindingEffect& effect) {
    return nb::make_tuple(to_string(effect.finding), effect.without ? effect.without->value : NAN, effect.weight,
                          effect.conflict.value_or(NAN));
  };
  return record({{"target", answer.target.name()},
                 {"probability", pair_of(answer.target.probability)},
                 {"prior", answer.prior ? pair_of(*answer.prior) : nb::none()},
                 {"conflict", answer.conflict},
                 {"conflicting", answer.conflicting()},
                 {"findings", column(answer.findings, row)}});
}

nb::object ask_contradiction(const Question& q) {
  const Contradiction found = released([&] { return find_contradiction(q.network, q.evidence, q.options); });
  return nb::make_tuple(column(found.findings, [](const Finding& f) { return to_string(f); }), found.minimal);
}

nb::dict ask_sensitivity(const Question& q, const std::string& target, const nb::dict& settings) {
  SensitivityRequest request;
  take(settings, "top", request.count);
  take(settings, "to", request.wanted);
  take(settings, "step", request.step);
  take(settings, "variables", request.variables);
  const Sensitivity answer =
      released([&] { return sensitivity(q.network, target_of(q, target), q.evidence, request, q.options); });
  const auto row = [&](const EntryEffect& effect) {
    const TableEntry& entry = effect.entry;
    return nb::make_tuple(to_string(q.network, entry), q.network[entry.outcome.variable].name, entry.value,
                          effect.derivative, effect.log_odds_derivative, effect.lowered.probability,
                          effect.raised.probability, effect.change.value_or(NAN));
  };
  return record({{"target", answer.target.name()},
                 {"probability", pair_of(answer.target.probability)},
                 {"entries", column(answer.entries, row)},
                 {"chart", tornado_chart(answer)}});
}

nb::object ask_suggest(const Question& q, const std::string& target, const Names& candidates, std::size_t count) {
  const Suggestions answer =
      released([&] { return suggest(q.network, target_of(q, target), q.evidence, candidates, count, q.options); });
  const auto row = [&](const Suggestion& s) {
    return nb::make_tuple(q.network[s.variable].name, s.mutual_information, s.share);
  };
  return nb::make_tuple(column(answer.ranking, row), answer.entropy);
}

Estimate make_estimate(const Trials& data, const nb::list& priors, const nb::dict& settings) {
  std::vector<Model> models;
  for (const nb::handle model : priors) {
    models.push_back({nb::cast<std::string>(model[0]), nb::cast<std::string>(model[1]), nb::cast<double>(model[2])});
  }
  EstimateOptions options;
  std::optional<std::pair<double, double>> range;
  take(settings, "level", options.level);
  take(settings, "between", range);
  take(settings, "test", options.test_value);
  take(settings, "predict", options.future_trials);
  take(settings, "sequential", options.sequential);
  if (range) options.range = Interval{range->first, range->second};
  return released([&] { return estimate(data, models, options); });
}

}  // namespace

void bind_analyses(nb::class_<Question>& question) {
  question.def("map", ask_map)
      .def("explain", ask_explain)
      .def("contradiction", ask_contradiction)
      .def("sensitivity", ask_sensitivity)
      .def("suggest", ask_suggest);
}

void bind_estimates(nb::module_& module) {
  nb::class_<Trials>(module, "Trials").def(nb::init<std::int64_t, std::int64_t>()).def(nb::init<std::vector<bool>>());
  module.def("parse_trials", parse_trials);
  module.def("estimate", make_estimate);
  nb::class_<Estimate>(module, "Estimate")
      .def("json", [](const Estimate& e) { return to_json(e); })
      .def("svg", [](const Estimate& e, int plot) { return to_svg(e, static_cast<EstimatePlot>(plot)); });
}

}  // namespace credence::python
