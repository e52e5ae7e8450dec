#pragma once

#include <mutex>
#include <unordered_map>

#include "credence/network.hpp"
#include "model/dag.hpp"

namespace credence::detail {

struct FactorGraph;

struct NetworkData {
  NetworkData(NetworkInfo about, std::vector<std::shared_ptr<const Variable>> members, Dag arcs);

  NetworkInfo info;
  /// Shared with the networks derived from this one by intervention.
  std::vector<std::shared_ptr<const Variable>> variables;
  Dag dag;
  std::unordered_map<std::string_view, VariableId> by_name;

  // Built on first use.
  mutable std::once_flag folded_once, factors_once;
  mutable std::unordered_map<std::string, std::optional<VariableId>> by_folded_name;
  mutable std::shared_ptr<const FactorGraph> factors;
};

/// Assembles variables that have already been validated, with their tables filled in.
Network make_network(NetworkInfo info, std::vector<Variable> variables, Dag dag);

}  // namespace credence::detail
