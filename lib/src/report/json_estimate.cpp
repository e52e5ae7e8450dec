#include <array>
#include <cmath>

#include "credence/estimate.hpp"
#include "report/json_writer.hpp"

namespace credence {
namespace {

using detail::JsonWriter;

std::array<double, 2> ends(Interval interval) { return {interval.low, interval.high}; }
Probability from_log10(double log10) { return {std::pow(10, log10), log10}; }

void write_belief(JsonWriter& json, const Belief& belief) {
  json.key("distribution").text(belief.distribution).key("mean").number(belief.mean);
  json.key("variance").number(belief.variance).key("sd").number(std::sqrt(belief.variance));
  json.key("median").number(belief.median).key("mode").number(belief.mode.value_or(NAN));
  json.key("interval").numbers(ends(belief.interval)).key("highest_density").begin_array();
  for (const Interval& piece : belief.highest_density) json.numbers(ends(piece));
  json.end_array();
  if (belief.in_range) json.probability("range_probability", *belief.in_range);
  if (belief.log10_density) json.probability("density", from_log10(*belief.log10_density));
  json.key("prediction").numbers(belief.prediction);
}

void write_model(JsonWriter& json, const ModelEstimate& model, const EstimateOptions& options) {
  json.key(model.name).begin_object();
  if (model.posterior) {
    write_belief(json, *model.posterior);
  } else {
    for (const char* name :
         {"distribution", "mean", "variance", "sd", "median", "mode", "interval", "highest_density", "prediction"}) {
      json.key(name).null();
    }
  }
  json.probability("marginal_likelihood", model.marginal_likelihood);
  json.key("prior_probability").number(model.prior_probability);
  json.probability("posterior_probability", model.posterior_probability);
  if (options.test_value) json.probability("savage_dickey", from_log10(model.log10_savage_dickey.value_or(NAN)));
  write_belief(json.key("prior").begin_object(), model.prior);
  json.end_object().end_object();
}

void write_bayes_factors(JsonWriter& json, const Estimate& e, bool logarithms) {
  json.key(logarithms ? "log10_bayes_factors" : "bayes_factors").begin_object();
  for (std::size_t a = 0; a < e.models.size(); ++a) {
    json.key(e.models[a].name).begin_object();
    for (std::size_t b = 0; b < e.models.size(); ++b) {
      if (a == b) continue;
      const auto [factor, log10] = from_log10(e.log10_bayes_factor(a, b));
      json.key(e.models[b].name).number(logarithms ? log10 : std::isnormal(factor) || std::isinf(log10) ? factor : NAN);
    }
    json.end_object();
  }
  json.end_object();
}

void write_update(JsonWriter& json, const Estimate& e, const Update& update) {
  json.begin_object().key("trials").number(static_cast<double>(update.trials));
  json.key("successes").number(static_cast<double>(update.successes)).key("models").begin_object();
  for (std::size_t i = 0; i < e.models.size(); ++i) {
    const Update::Standing& model = update.models[i];
    json.key(e.models[i].name)
        .begin_object()
        .key("mean")
        .number(model.mean)
        .key("interval")
        .numbers(ends(model.interval));
    json.key("log10_marginal_likelihood").number(model.log10_marginal_likelihood);
    json.key("posterior_probability").number(model.posterior_probability).end_object();
  }
  json.end_object().end_object();
}

}  // namespace

std::string to_json(const Estimate& estimate) {
  const EstimateOptions& options = estimate.options;
  JsonWriter json(3);
  json.begin_object().key("successes").number(static_cast<double>(estimate.successes));
  json.key("trials").number(static_cast<double>(estimate.trials)).key("level").number(options.level);
  if (options.range) json.key("range").numbers(ends(*options.range));
  if (options.test_value) json.key("test_value").number(*options.test_value);
  json.key("models").begin_object();
  for (const ModelEstimate& model : estimate.models) write_model(json, model, options);
  json.end_object();
  write_bayes_factors(json, estimate, false);
  write_bayes_factors(json, estimate, true);
  if (options.sequential) {
    json.key("sequence").begin_array();
    for (const Update& update : estimate.sequence) write_update(json, estimate, update);
    json.end_array();
  }
  return json.end_object().finish();
}

}  // namespace credence
