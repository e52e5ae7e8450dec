#include <algorithm>

#include "stats/sampling/chains.hpp"

namespace credence::detail {
namespace {

/// Likelihood weighting (Fung and Chang 1989; Shachter and Peot 1989), with a defensive proposal (Hesterberg 1995).
///
/// The plain method never meets a very rare cause that the evidence makes likely, and its weights then look healthy.
/// So in about one draw in five some variable takes a state uniformly at random, and the weight makes up for it.
class Weigher {
 public:
  Weigher(const Context& context, const Reducer& reduced)
      : context_(context),
        graph_(factor_graph(context.network)),
        reduced_(reduced),
        stray_(std::min(0.02, 0.2 / static_cast<double>(reduced.problem.sizes.size() + 1))) {}

  Wide operator()(Random& random, StateId* states) const {
    Wide weight = 1;
    for (const VariableId v : reduced_.in_play()) {
      std::size_t row = 0;
      for (const VariableId parent : graph_.parents(v)) row = row * graph_.sizes[parent] + states[parent];
      const double* const chances = graph_.families[v].table + row * graph_.sizes[v];
      const auto live = reduced_.states(v);
      if (live.size() == 1) {
        states[v] = static_cast<StateId>(live[0]);
        weight *= chances[live[0]];
      } else {
        weight *= propose({chances, graph_.sizes[v]}, random, states[v]);
      }
    }
    for (const Likelihood& likelihood : context_.likelihoods) weight *= likelihood.weights[states[likelihood.variable]];
    return weight;
  }

 private:
  /// Draws a state, and returns its chance over the chance of proposing it.
  double propose(std::span<const double> chances, Random& random, StateId& state) const {
    const auto possible = static_cast<std::uint32_t>(std::ssize(chances) - std::ranges::count(chances, 0.0));
    if (random.uniform() >= stray_) {
      state = static_cast<StateId>(random.choose(chances.data(), chances.size(), 1));
    } else {
      state = -1;
      for (std::uint32_t left = random.below(possible) + 1; left > 0;) left -= chances[++state] > 0;
    }
    return chances[state] / ((1 - stray_) * chances[state] + stray_ / possible);
  }

  const Context& context_;
  const FactorGraph& graph_;
  const Reducer& reduced_;
  double stray_;
};

}  // namespace

Simulation weighting(const Context& context, const Reducer& reduced) {
  return {[&](std::size_t /*number*/) { return Weigher(context, reduced); },
          20 * static_cast<double>(reduced.in_play().size())};
}

}  // namespace credence::detail
