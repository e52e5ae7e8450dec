#pragma once

#include <vector>

#include "model/context.hpp"
#include "plan/factor_graph.hpp"
#include "stats/random.hpp"

namespace credence::detail {

/// The variables and their ancestors that are not `known`, parents first. `known` includes its own ancestors.
std::vector<VariableId> ancestors_beyond(const FactorGraph& graph, std::span<const VariableId> variables,
                                         std::span<const VariableId> known);

/// In the context's factor graph, parents first.
std::vector<VariableId> evidence_and_ancestors(const Context& context);

/// Draws variables from their own tables, given their parents.
class ForwardSampler {
 public:
  /// `variables` come parents first.
  ForwardSampler(const FactorGraph& graph, std::span<const VariableId> variables);

  /// `states` has a place per variable of the graph, with all other parents set.
  void draw(Random& random, StateId* states) const;
  /// The modelled nanoseconds of a draw.
  double time() const { return 8 * static_cast<double>(steps_.size()); }

 private:
  struct Step {
    VariableId variable;
    std::uint32_t bounds_per_row, parents;
    std::size_t first_bound;
  };
  struct Term {
    VariableId parent;
    std::uint32_t stride;
  };

  std::vector<Step> steps_;
  std::vector<Term> terms_;
  /// Per row: where each state's share of the numbers below 2^63 ends, but for the last state's.
  std::vector<std::uint64_t> bounds_;
};

}  // namespace credence::detail
