#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "credence/error.hpp"
#include "credence/query.hpp"

// Approximate posteriors by simulation, for questions that are too costly to answer exactly.

namespace credence {

struct ChainOptions {
  enum class Method { gibbs, weighting };
  Method method = Method::gibbs;
  /// At least 4.
  std::size_t chains = 8;
  /// Per chain; rounded up to a whole hundred.
  std::size_t draws = 5000;
  /// Gibbs sweeps that each chain discards first. By default, a fifth of the draws.
  std::optional<std::size_t> warm_up{};
  std::uint64_t seed = 1;
  /// Gibbs updates one variable at a time, and refuses tables with zeros, instead of drawing tied variables together.
  bool single_site = false;
};

/// How well the draws pin one number down.
struct Precision {
  /// The Monte Carlo standard error.
  double error = 0;
  /// The independent draws that would give that error. None, as for `r_hat`, if the draws never differed.
  std::optional<double> effective_draws{};
  /// Split R-hat: 1 when all halves of all chains agree.
  std::optional<double> r_hat{};
};

struct Approximation {
  struct Diagnosis {
    std::vector<Precision> states{};
    /// Of a numeric variable's mean.
    std::optional<Precision> mean{};
    /// The state whose share is traced, or `unobserved` for a numeric variable's mean.
    StateId traced = unobserved;
    /// Per chain: the average over each hundredth of its draws.
    std::vector<std::vector<double>> traces{};
  };

  /// Shares of the draws. `log10_evidence` is an estimate under weighting, and NaN under Gibbs, which has none.
  Posterior posterior{};
  /// One per marginal.
  std::vector<Diagnosis> diagnoses{};
  /// As used.
  ChainOptions settings{};
  /// The worst over the targets and every variable that the evidence depends on.
  double largest_r_hat = 1, least_effective_draws = 0;
  /// The most variables that Gibbs drew together.
  std::size_t largest_block = 0;
};

/// The draws do not support an answer: R-hat is above 1.05, or they are worth fewer than 100 independent ones.
class NotConverged : public TooCostly {
 public:
  NotConverged(const std::string& message, std::string trace)
      : TooCostly(message), trace_(std::make_shared<const std::string>(std::move(trace))) {}

  /// A trace plot of the variable at fault.
  const std::string& trace_svg() const { return *trace_; }

 private:
  std::shared_ptr<const std::string> trace_;
};

/// Throws NotConverged; TooCostly if zeros tie more variables than Gibbs can draw together; and otherwise as
/// posterior() does. The result depends on the seed and not on the threads.
Approximation approximate_posterior(const Network& network, const Evidence& evidence = {},
                                    const std::vector<std::string>& targets = {}, const ChainOptions& chains = {},
                                    const Options& options = {});

/// Each chain's course, for the first eight targets that vary.
std::string trace_svg(const Approximation& approximation);

std::string to_json(const Approximation& approximation);

}  // namespace credence
