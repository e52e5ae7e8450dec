#include "stats/sampling/forward.hpp"

#include <algorithm>
#include <numeric>

namespace credence::detail {

std::vector<VariableId> ancestors_beyond(const FactorGraph& graph, std::span<const VariableId> variables,
                                         std::span<const VariableId> known) {
  std::vector<bool> wanted(graph.size());
  for (const VariableId v : variables) wanted[v] = true;
  for (auto v = graph.order.rbegin(); v != graph.order.rend(); ++v) {
    if (!wanted[*v]) continue;
    for (const VariableId parent : graph.parents(*v)) wanted[parent] = true;
  }
  for (const VariableId v : known) wanted[v] = false;
  std::vector<VariableId> found;
  std::ranges::copy_if(graph.order, std::back_inserter(found), [&](VariableId v) { return wanted[v]; });
  return found;
}

std::vector<VariableId> evidence_and_ancestors(const Context& context) {
  std::vector<VariableId> found;
  for (VariableId v = 0; v < context.observed.size(); ++v) {
    if (context.observed[v] != unobserved) found.push_back(v);
  }
  for (const Likelihood& likelihood : context.likelihoods) found.push_back(likelihood.variable);
  return ancestors_beyond(factor_graph(context.network), found, {});
}

ForwardSampler::ForwardSampler(const FactorGraph& graph, std::span<const VariableId> variables) {
  for (const VariableId v : variables) {
    const std::uint32_t size = graph.sizes[v];
    const std::size_t entries = graph.entries(v);
    steps_.push_back({v, size - 1, static_cast<std::uint32_t>(graph.parents(v).size()), bounds_.size()});
    std::uint32_t stride = entries / size * (size - 1);
    for (const VariableId parent : graph.parents(v)) terms_.push_back({parent, stride /= graph.sizes[parent]});
    for (const double* row = graph.families[v].table; row < graph.families[v].table + entries; row += size) {
      // Dividing by the row's own sum leaves no share at all to states of probability 0 at its end.
      const double sum = std::accumulate(row, row + size, 0.0);
      double reached = 0;
      for (std::uint32_t s = 0; s + 1 < size; ++s) {
        reached += row[s];
        bounds_.push_back(static_cast<std::uint64_t>(reached / sum * 0x1p63));
      }
    }
  }
}

void ForwardSampler::draw(Random& random, StateId* states) const {
  constexpr std::uint32_t longest_scan = 16;
  const Term* term = terms_.data();
  for (const Step& step : steps_) {
    const std::uint64_t* bounds = bounds_.data() + step.first_bound;
    for (const Term* const end = term + step.parents; term < end; ++term)
      bounds += std::size_t{term->stride} * states[term->parent];
    const std::uint64_t mark = random.next() >> 1;
    StateId state = 0;
    if (step.bounds_per_row <= longest_scan) {
      for (std::uint32_t s = 0; s < step.bounds_per_row; ++s) state += bounds[s] <= mark;
    } else {
      state = static_cast<StateId>(std::upper_bound(bounds, bounds + step.bounds_per_row, mark) - bounds);
    }
    states[step.variable] = state;
  }
}

}  // namespace credence::detail
