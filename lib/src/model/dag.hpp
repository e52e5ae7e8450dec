#pragma once

#include <memory>
#include <span>
#include <vector>

#include "credence/variable.hpp"

namespace credence::detail {

/// The arcs of a network, held in Boost.Graph. Parents keep their declared order.
class Dag {
 public:
  explicit Dag(const std::vector<std::vector<VariableId>>& parents);

  std::size_t size() const { return parents_.size(); }
  std::span<const VariableId> parents(VariableId id) const { return parents_[id]; }
  std::span<const VariableId> children(VariableId id) const { return children_[id]; }

  /// Parents before children. Meaningless if there is a cycle.
  const std::vector<VariableId>& topological_order() const { return order_; }
  /// A directed cycle, each variable a parent of the next and the last of the first; empty if there is none.
  const std::vector<VariableId>& cycle() const { return cycle_; }

 private:
  struct Graph;
  std::shared_ptr<const Graph> graph_;
  // Views of the graph's compressed rows, so that hot loops need no Boost header.
  std::vector<std::span<const VariableId>> parents_, children_;
  std::vector<VariableId> order_, cycle_;
};

}  // namespace credence::detail
