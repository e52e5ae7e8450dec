#include "credence/size.hpp"

#include <algorithm>

namespace credence {

NetworkSize size_of(const Network& network) {
  NetworkSize size{.variables = network.size()};
  for (VariableId v = 0; v < network.size(); ++v) {
    const Variable& variable = network[v];
    size.arcs += variable.parents.size();
    size.entries += variable.table.size();
    if (variable.noisy_max) {
      size.entries += variable.noisy_max->leak.size();
      for (const std::vector<double>& effect : variable.noisy_max->effects) size.entries += effect.size();
    }
    size.most_states = std::max(size.most_states, variable.states.size());
    size.most_parents = std::max(size.most_parents, variable.parents.size());
  }
  return size;
}

}  // namespace credence
