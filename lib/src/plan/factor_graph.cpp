#include "plan/factor_graph.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "credence/error.hpp"
#include "model/network_data.hpp"

namespace credence::detail {

FactorGraph::FactorGraph(const Network& network) : families(network.size()) {
  std::vector<std::vector<VariableId>> scopes(network.size());
  for (VariableId v = 0; v < network.size(); ++v) sizes.push_back(network[v].states.size());
  for (const VariableId v : network.topological_order()) {
    if (network[v].noisy_max) {
      add_chain(network, v, scopes);
      continue;
    }
    scopes[v].reserve(network.parents(v).size() + 1);
    scopes[v].assign(network.parents(v).begin(), network.parents(v).end());
    scopes[v].push_back(v);
    families[v].table = network[v].table.data();
    order.push_back(v);
  }
  link(scopes);
  find_supports();
}

std::size_t FactorGraph::entries(VariableId v) const {
  std::size_t count = 1;
  for (const VariableId member : families[v].scope) count *= sizes[member];
  return count;
}

void FactorGraph::add_chain(const Network& network, VariableId v, std::vector<std::vector<VariableId>>& scopes) {
  const NoisyMax& noisy = *network[v].noisy_max;
  const auto causes = network.parents(v);
  for (std::size_t i = 0; i <= causes.size(); ++i) {
    VariableId id = v;
    if (i < causes.size()) {
      id = static_cast<VariableId>(size());
      sizes.push_back(sizes[v]);
      families.emplace_back();
      scopes.emplace_back();
    }
    if (i == 0) {
      scopes[id] = {id};
      families[id].table = noisy.leak.data();
    } else {
      const std::vector<double>& effect = noisy.effects[i - 1];
      if (effect.size() * sizes[v] > std::size_t{1} << 28) {
        throw TooCostly(fmt::format("{} has too many states for a noisy-MAX variable", network[v].name));
      }
      std::vector<double>& table = chain_tables_.emplace_back(effect.size() * sizes[v]);
      for_each_link_term(noisy, i - 1, [&](std::size_t entry, std::size_t term) { table[entry] += effect[term]; });
      scopes[id] = {causes[i - 1], order.back(), id};
      families[id].table = table.data();
    }
    order.push_back(id);
  }
}

void FactorGraph::link(const std::vector<std::vector<VariableId>>& scopes) {
  for (const auto& scope : scopes) scopes_.insert(scopes_.end(), scope.begin(), scope.end());
  first_child_.assign(size() + 1, 0);
  std::size_t at = 0;
  for (VariableId v = 0; v < size(); ++v) {
    families[v].scope = std::span(scopes_).subspan(at, scopes[v].size());
    at += scopes[v].size();
    for (const VariableId parent : parents(v)) ++first_child_[parent];
  }
  std::partial_sum(first_child_.begin(), first_child_.end(), first_child_.begin());
  children_.resize(first_child_.back());
  for (VariableId v = 0; v < size(); ++v) {
    for (const VariableId parent : parents(v)) children_[--first_child_[parent]] = v;
  }
}

void FactorGraph::find_supports() {
  for (VariableId v = 0; v < size(); ++v) {
    const std::span table(families[v].table, entries(v));
    if (std::ranges::find(table, 0.0) == table.end()) continue;
    const std::size_t rows = table.size() / sizes[v], width = words(v);
    std::vector<std::uint64_t>& support = supports_.emplace_back(rows * width);
    for (std::size_t row = 0; row < rows; ++row) {
      for (std::size_t s = 0; s < sizes[v]; ++s) {
        support[row * width + s / 64] |= std::uint64_t{table[row * sizes[v] + s] != 0} << s % 64;
      }
    }
    families[v].support = support.data();
  }
}

const FactorGraph& factor_graph(const Network& network) {
  const NetworkData& data = network.data();
  std::call_once(data.factors_once, [&] { data.factors = std::make_shared<const FactorGraph>(network); });
  return *data.factors;
}

}  // namespace credence::detail
