#pragma once

#include <functional>

#include "credence/approximate.hpp"
#include "plan/reduce.hpp"
#include "stats/random.hpp"
#include "system/job.hpp"

namespace credence::detail {

/// A way to draw the evidence's ancestors.
struct Simulation {
  /// Sets their places in `states`, and returns the draw's weight.
  using Chain = std::function<Wide(Random& random, StateId* states)>;

  /// Chains share the simulation's tables and nothing else.
  std::function<Chain(std::size_t number)> start;
  /// The modelled nanoseconds of a draw.
  double time = 0;
  std::size_t largest_block = 0;
};

/// The engine unrolls a noisy-MAX variable into a chain full of zeros, which would tie all its causes together. Its
/// plain table usually has none, so a sampler is better off with that, where it is not too large.
Context with_plain_tables(Context context);

/// Both take the evidence reduced with pruning, and refer to their arguments for as long as they run.
/// Gibbs throws TooCostly if zeros could trap it, and gives none if it finds the evidence impossible.
std::optional<Simulation> gibbs(const Context& context, const Reducer& reduced, const ChainOptions& chains, Job& job);
Simulation weighting(const Context& context, const Reducer& reduced);

}  // namespace credence::detail
