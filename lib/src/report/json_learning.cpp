#include <cmath>

#include "credence/approximate.hpp"
#include "credence/intervals.hpp"
#include "credence/learn.hpp"
#include "report/json_writer.hpp"

namespace credence {
namespace {

using detail::JsonWriter;

/// The member NAME: {"Ice": {"yes": ..., "no": ...}}, with each value written by `write(marginal, state)`.
template <class Write>
void write_per_state(JsonWriter& json, std::string_view name, const Posterior& posterior, Write write) {
  json.key(name).begin_object();
  for (std::size_t i = 0; i < posterior.marginals.size(); ++i) {
    const Variable& variable = posterior.marginals[i].variable();
    json.key(variable.name).begin_object();
    for (std::size_t s = 0; s < variable.states.size(); ++s) {
      json.key(variable.states[s]);
      write(i, s);
    }
    json.end_object();
  }
  json.end_object();
}

void write_precision(JsonWriter& json, const Precision& precision) {
  json.begin_object().key("error").number(precision.error);
  json.key("effective_draws").number(precision.effective_draws.value_or(NAN));
  json.key("r_hat").number(precision.r_hat.value_or(NAN)).end_object();
}

}  // namespace

std::string to_json(const Learned& learned) {
  JsonWriter json;
  json.begin_object().key("rows").number(learned.rows).key("incomplete_rows").number(learned.incomplete_rows);
  json.key("skipped_rows").number(learned.skipped_rows).key("updated").names(learned.network, learned.updated);
  json.key("estimated").names(learned.network, learned.estimated).key("hidden").names(learned.network, learned.hidden);
  json.key("log10_marginal_likelihood").number(learned.log10_marginal_likelihood.value_or(NAN));
  json.key("log10_likelihood").number(learned.log10_likelihood).key("comparisons").begin_array();
  for (const Learned::Comparison& rival : learned.comparisons) {
    json.begin_object().key("name").text(rival.name);
    json.key("log10_marginal_likelihood").number(rival.log10_marginal_likelihood);
    const double factor = std::pow(10, rival.log10_bayes_factor);
    json.key("bayes_factor").number(std::isnormal(factor) ? factor : NAN);
    json.key("log10_bayes_factor").number(rival.log10_bayes_factor).end_object();
  }
  json.end_array().key("iterations").number(learned.iterations).key("draws").number(learned.draws);
  json.key("effective_draws").number(learned.draws > 0 ? learned.effective_draws : NAN);
  json.key("converged").boolean(learned.converged).key("notes").begin_array();
  for (const std::string& note : learned.notes) json.text(note);
  return json.end_array().end_object().finish();
}

std::string to_json(const CredibleIntervals& intervals) {
  JsonWriter json;
  write_members(json.begin_object(), intervals.posterior);
  write_per_state(json, "intervals", intervals.posterior, [&](std::size_t i, std::size_t s) {
    json.begin_array().number(intervals.ranges[i][s].low).number(intervals.ranges[i][s].high).end_array();
  });
  write_per_state(json, "standard_deviations", intervals.posterior,
                  [&](std::size_t i, std::size_t s) { json.number(intervals.ranges[i][s].deviation); });
  json.key("level").number(intervals.level).key("draws").number(intervals.draws).key("seed").number(intervals.seed);
  return json.key("approximate_counts").boolean(intervals.approximate_counts).end_object().finish();
}

std::string to_json(const Approximation& approximation) {
  const ChainOptions& chains = approximation.settings;
  const Posterior& posterior = approximation.posterior;
  JsonWriter json;
  json.begin_object().key("approximate").boolean(true);
  json.key("method").text(chains.method == ChainOptions::Method::gibbs ? "gibbs" : "weighting");
  write_members(json, posterior);
  write_per_state(json, "precision", posterior,
                  [&](std::size_t i, std::size_t s) { write_precision(json, approximation.diagnoses[i].states[s]); });
  json.key("precision_of_means").begin_object();
  for (std::size_t i = 0; i < posterior.marginals.size(); ++i) {
    const std::optional<Precision>& mean = approximation.diagnoses[i].mean;
    if (mean) write_precision(json.key(posterior.marginals[i].variable().name), *mean);
  }
  json.end_object().key("chains").number(chains.chains).key("draws").number(chains.draws);
  json.key("warm_up").number(chains.warm_up.value_or(0)).key("seed").number(chains.seed);
  json.key("largest_block")
      .number(approximation.largest_block)
      .key("largest_r_hat")
      .number(approximation.largest_r_hat);
  return json.key("least_effective_draws").number(approximation.least_effective_draws).end_object().finish();
}

}  // namespace credence
