#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "credence/query.hpp"

// Bayesian estimation of one proportion, and comparison of models of it. Everything here throws InputError.

namespace credence {

struct Interval {
  double low = 0;
  double high = 0;
  bool operator==(const Interval&) const = default;
};

/// Binary outcomes, counted or in the order in which they came.
class Trials {
 public:
  Trials(std::int64_t successes, std::int64_t count);
  explicit Trials(std::vector<bool> outcomes);

  std::int64_t successes() const { return successes_; }
  std::int64_t count() const { return count_; }
  /// Empty if only the counts are known.
  const std::vector<bool>& outcomes() const { return outcomes_; }

 private:
  std::int64_t successes_, count_;
  std::vector<bool> outcomes_;
};

/// From letters such as "HHTH": H, 1, Y or S is a success, and T, 0, N or F a failure. Spaces and commas are skipped.
Trials parse_trials(std::string_view letters);

/// From a column of a CSV file, which need not be named if it is the only one. Empty cells are skipped. The column
/// holds two outcomes; `success` says which counts, unless they are words such as 1 and 0, or yes and no.
Trials load_trials(const std::filesystem::path& file, const std::string& column = {}, const std::string& success = {});

/// A prior belief about the proportion.
struct Model {
  std::string name = "Uniform";
  /// "point(x)", "beta(a, b)", "beta(a, b) T[low, high]" or "uniform(a, b)".
  std::string prior = "beta(1, 1)";
  /// Its probability before the data, relative to the other models' weights.
  double weight = 1;
};

struct EstimateOptions {
  /// The probability that each interval holds.
  double level = 0.95;
  /// Asks for the probability that the proportion lies here.
  std::optional<Interval> range{};
  /// Asks for the Savage-Dickey ratio at this value.
  std::optional<double> test_value{};
  /// The number of future trials to predict; by default as many as were seen, from 1 to 100.
  std::optional<int> future_trials{};
  /// Asks for the update after each trial, which needs their order. Beyond 1,000 trials the steps are evenly spaced.
  bool sequential = false;
};

/// A distribution over the proportion.
struct Belief {
  /// In the notation of Model::prior, so that today's posterior can be tomorrow's prior.
  std::string distribution{};
  double mean = 0, variance = 0, median = 0;
  /// None if the density is flat, or highest at both ends.
  std::optional<double> mode{};
  /// Leaves equal probability on either side.
  Interval interval{};
  /// The shortest set with that probability: one interval, or two under a U-shaped density.
  std::vector<Interval> highest_density{};
  std::optional<Probability> in_range{};
  /// At the test value; none for a point, which has no density.
  std::optional<double> log10_density{};
  /// The probability of 0, 1, ... successes in the future trials.
  std::vector<double> prediction{};
};

struct ModelEstimate {
  std::string name{};
  Belief prior{};
  /// None if the model says that the data cannot happen.
  std::optional<Belief> posterior{};
  /// The probability that the model gave to this number of successes.
  Probability marginal_likelihood{};
  double prior_probability = 0;
  Probability posterior_probability{};
  /// Posterior over prior density at the test value: the Bayes factor for that value over this model.
  /// None for a point, or outside the prior's range.
  std::optional<double> log10_savage_dickey{};
};

/// Where the models stand after some of the trials.
struct Update {
  struct Standing {
    /// Not a number once the model is ruled out.
    double mean;
    Interval interval;
    double log10_marginal_likelihood;
    double posterior_probability;
  };
  std::int64_t trials = 0, successes = 0;
  std::vector<Standing> models{};
};

struct Estimate {
  std::int64_t successes = 0, trials = 0;
  EstimateOptions options{};
  std::vector<ModelEstimate> models{};
  /// From no trials to all, if asked for.
  std::vector<Update> sequence{};

  /// Above 0 when the data favour model `a` over model `b`.
  double log10_bayes_factor(std::size_t a, std::size_t b) const {
    return models.at(a).marginal_likelihood.log10 - models.at(b).marginal_likelihood.log10;
  }
};

/// No model means the uniform prior. Throws ImpossibleEvidence if every model rules the data out.
Estimate estimate(const Trials& data, std::vector<Model> models = {}, const EstimateOptions& options = {});

std::string to_json(const Estimate& estimate);

enum class EstimatePlot {
  /// Prior and posterior, with the interval and the Savage-Dickey points.
  posterior,
  /// The likelihood against the marginal likelihood: which values gain.
  likelihood,
  prediction,
  /// The Bayes factors, trial by trial. Needs EstimateOptions::sequential.
  sequence,
};

std::string to_svg(const Estimate& estimate, EstimatePlot plot);

}  // namespace credence
