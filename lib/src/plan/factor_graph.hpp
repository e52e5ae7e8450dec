#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "credence/network.hpp"

namespace credence::detail {

/// A network as the engine reads it: one plain table per variable.
///
/// A noisy-MAX variable becomes a chain of helpers, numbered after the network's own variables: the first holds the
/// leak, and each next one the strongest proposal so far. The variable itself is the last link (Heckerman 1993).
struct FactorGraph {
  struct Family {
    /// The parents, then the variable.
    std::span<const VariableId> scope;
    const double* table = nullptr;
    /// Per row, a bit for each state that is not 0, in words(variable) words. Null if the table has no 0.
    const std::uint64_t* support = nullptr;
  };

  explicit FactorGraph(const Network& network);

  std::size_t size() const { return sizes.size(); }
  std::span<const VariableId> parents(VariableId v) const {
    return families[v].scope.first(families[v].scope.size() - 1);
  }
  std::span<const VariableId> children(VariableId v) const {
    return std::span(children_).subspan(first_child_[v], first_child_[v + 1] - first_child_[v]);
  }
  std::size_t words(VariableId v) const { return (sizes[v] + 63) / 64; }
  std::size_t entries(VariableId v) const;

  /// The number of states.
  std::vector<std::uint32_t> sizes;
  std::vector<Family> families;
  /// Parents before children.
  std::vector<VariableId> order;

 private:
  void add_chain(const Network& network, VariableId v, std::vector<std::vector<VariableId>>& scopes);
  void link(const std::vector<std::vector<VariableId>>& scopes);
  void find_supports();

  std::vector<VariableId> scopes_, children_;
  std::vector<std::size_t> first_child_;
  std::vector<std::vector<double>> chain_tables_;
  std::vector<std::vector<std::uint64_t>> supports_;
};

/// Built once per network, on first use.
const FactorGraph& factor_graph(const Network& network);

/// Calls `visit(link entry, effect entry)` for each entry of a parent's effect table and the entry of its link's table
/// that it adds to. A link's parents are the cause and the link before it.
template <class Visit>
void for_each_link_term(const NoisyMax& noisy, std::size_t parent, Visit visit) {
  const std::size_t width = noisy.leak.size();
  for (std::size_t cause = 0; cause < noisy.effects[parent].size() / width; ++cause) {
    for (std::size_t before = 0; before < width; ++before) {
      for (std::size_t proposed = 0; proposed < width; ++proposed) {
        visit((cause * width + noisy.ranking[before]) * width + noisy.ranking[std::max(before, proposed)],
              cause * width + noisy.ranking[proposed]);
      }
    }
  }
}

}  // namespace credence::detail
