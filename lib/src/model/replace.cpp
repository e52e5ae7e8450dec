#include "model/replace.hpp"

#include "model/network_data.hpp"

namespace credence::detail {

Network with_variables(const Network& network, std::vector<std::pair<VariableId, Variable>> changes) {
  if (changes.empty()) return network;
  auto variables = network.data().variables;
  for (auto& change : changes) variables[change.first] = std::make_shared<const Variable>(std::move(change.second));
  return Network(std::make_shared<const NetworkData>(network.info(), std::move(variables), network.data().dag));
}

}  // namespace credence::detail
