#include "credence/estimate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numbers>
#include <set>

#include "credence/error.hpp"
#include "stats/prior.hpp"

namespace credence {
namespace {

using detail::Proportion;
using detail::ProportionPrior;
using std::numbers::ln10;

constexpr std::int64_t most_steps = 1000;
constexpr int most_future_trials = 10'000;

Probability from_log(double log) { return {std::exp(log), log / ln10}; }

void check(const EstimateOptions& options, const Trials& data) {
  if (!(options.level > 0 && options.level < 1)) {
    throw InputError(
        fmt::format("the interval is to hold {}; expected a probability between 0 and 1, such as 0.95", options.level));
  }
  if (const auto range = options.range; range && !(range->low <= range->high && range->low <= 1 && range->high >= 0)) {
    throw InputError(
        fmt::format("the range is {}..{}; expected a low proportion, then a high one", range->low, range->high));
  }
  if (const auto value = options.test_value; value && !(*value >= 0 && *value <= 1)) {
    throw InputError(fmt::format("the test value is {}; expected a proportion, from 0 to 1", *value));
  }
  if (const int future = *options.future_trials; future < 1 || future > most_future_trials) {
    throw InputError(fmt::format("cannot predict {} trials; expected 1 to {}", future, most_future_trials));
  }
  if (options.sequential && static_cast<std::int64_t>(data.outcomes().size()) != data.count()) {
    throw InputError("the trial-by-trial update needs the outcomes in order, not only their counts");
  }
}

std::vector<ProportionPrior> parse_priors(const std::vector<Model>& models) {
  std::vector<ProportionPrior> priors;
  std::set<std::string> names;
  for (const Model& model : models) {
    if (!names.insert(model.name).second) throw InputError(fmt::format("two models are named '{}'", model.name));
    if (!(model.weight > 0 && std::isfinite(model.weight))) {
      throw InputError(fmt::format("model {} has the weight {}; expected a number above 0", model.name, model.weight));
    }
    try {
      priors.push_back(ProportionPrior::parse(model.prior));
    } catch (const InputError& error) {
      throw InputError(fmt::format("model {} has the prior {:.80}: {}", model.name, model.prior, error.what()));
    }
  }
  return priors;
}

Belief describe(const ProportionPrior& prior, const EstimateOptions& options) {
  Belief belief{.distribution = prior.text(), .mean = prior.mean(), .interval = prior.central(options.level)};
  const int future = *options.future_trials;
  for (int k = 0; k <= future; ++k) belief.prediction.push_back(std::exp(prior.log_predictive(k, future - k)));
  const auto& range = options.range;
  if (const auto& beta = prior.beta) {
    belief.variance = beta->variance();
    belief.median = beta->quantile(0.5);
    belief.mode = beta->mode();
    belief.highest_density = beta->highest_density(options.level);
    if (range) belief.in_range = from_log(beta->log_probability(*range));
    if (options.test_value) belief.log10_density = beta->log_density(Proportion::of(*options.test_value)) / ln10;
  } else {
    belief.mode = belief.median = prior.point;
    belief.highest_density = {belief.interval};
    if (range) belief.in_range = from_log(range->low <= prior.point && prior.point <= range->high ? 0 : -HUGE_VAL);
  }
  return belief;
}

/// Each model's weight times exp(log_likelihood), as a share of the total.
std::vector<Probability> shares(const std::vector<Model>& models, std::vector<double> logs) {
  const double best = std::ranges::max(logs);
  if (std::isinf(best)) throw ImpossibleEvidence("the data are impossible under every model");
  for (std::size_t i = 0; i < logs.size(); ++i) logs[i] = logs[i] - best + std::log(models[i].weight);
  const double top = std::ranges::max(logs);
  double total = 0;
  for (const double log : logs) total += std::exp(log - top);
  std::vector<Probability> result;
  result.reserve(logs.size());
  for (const double log : logs) result.push_back({std::exp(log - top) / total, (log - top - std::log(total)) / ln10});
  return result;
}

std::vector<double> log_marginals(const std::vector<ProportionPrior>& priors, double successes, double failures) {
  std::vector<double> logs;
  logs.reserve(priors.size());
  for (const ProportionPrior& prior : priors) logs.push_back(prior.log_predictive(successes, failures));
  return logs;
}

Update update_after(std::int64_t trials, std::int64_t successes, const std::vector<Model>& models,
                    const std::vector<ProportionPrior>& priors, double level) {
  const auto k = static_cast<double>(successes), failures = static_cast<double>(trials - successes);
  const std::vector<double> logs = log_marginals(priors, k, failures);
  const std::vector<Probability> probabilities = shares(models, logs);
  Update update{trials, successes};
  for (std::size_t i = 0; i < priors.size(); ++i) {
    const ProportionPrior posterior =
        std::isinf(logs[i]) ? ProportionPrior{.point = NAN} : priors[i].updated(k, failures);
    update.models.push_back({posterior.mean(), posterior.central(level), logs[i] / ln10, probabilities[i].value});
  }
  return update;
}

std::vector<Update> sequence(const Trials& data, const std::vector<Model>& models,
                             const std::vector<ProportionPrior>& priors, double level) {
  const std::int64_t steps = std::min(data.count(), most_steps);
  std::vector<Update> updates;
  for (std::int64_t step = 0, seen = 0, successes = 0; step <= steps; ++step) {
    for (; step > 0 && seen < data.count() * step / steps; ++seen) successes += data.outcomes()[seen];
    updates.push_back(update_after(seen, successes, models, priors, level));
  }
  return updates;
}

}  // namespace

Estimate estimate(const Trials& data, std::vector<Model> models, const EstimateOptions& options) {
  Estimate result{data.successes(), data.count(), options};
  if (!options.future_trials) result.options.future_trials = std::clamp<std::int64_t>(data.count(), 1, 100);
  check(result.options, data);
  if (models.empty()) models.resize(1);
  const std::vector<ProportionPrior> priors = parse_priors(models);
  const auto k = static_cast<double>(data.successes()), failures = static_cast<double>(data.count() - data.successes());
  const std::vector<double> logs = log_marginals(priors, k, failures);
  const auto before = shares(models, std::vector<double>(models.size())), after = shares(models, logs);
  for (std::size_t i = 0; i < models.size(); ++i) {
    ModelEstimate model{.name = models[i].name,
                        .prior = describe(priors[i], result.options),
                        .marginal_likelihood = from_log(logs[i]),
                        .prior_probability = before[i].value,
                        .posterior_probability = after[i]};
    if (!std::isinf(logs[i])) model.posterior = describe(priors[i].updated(k, failures), result.options);
    // The likelihood over the marginal likelihood is the ratio of the densities, and its limit where both are 0.
    const auto& beta = priors[i].beta;
    if (const auto value = options.test_value;
        value && beta && beta->range().low <= *value && *value <= beta->range().high) {
      model.log10_savage_dickey = (ProportionPrior{.point = *value}.log_predictive(k, failures) - logs[i]) / ln10;
    }
    result.models.push_back(std::move(model));
  }
  if (options.sequential) result.sequence = sequence(data, models, priors, options.level);
  return result;
}

}  // namespace credence
