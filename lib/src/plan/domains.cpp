#include "plan/domains.hpp"

#include <algorithm>
#include <numeric>

#include "plan/problem.hpp"

namespace credence::detail {

Domains::Domains(const FactorGraph& graph)
    : graph_(graph),
      first_state_(graph.size() + 1),
      counts_(graph.size()),
      pressed_(graph.size()),
      queued_(graph.size()) {
  for (VariableId v = 0; v < graph.size(); ++v) first_state_[v + 1] = first_state_[v] + graph.sizes[v];
  states_.resize(first_state_.back());
}

void Domains::open(VariableId v) {
  if (counts_[v] != graph_.sizes[v]) {
    counts_[v] = graph_.sizes[v];
    std::iota(&states_[first_state_[v]], &states_[first_state_[v]] + counts_[v], 0);
  }
  pressed_[v] = false;
  emptied_ = false;
}

/// Keeps the states for which `keep(place, state)` holds; true if any went.
template <class Keep>
bool Domains::narrow(VariableId v, Keep keep) {
  std::uint32_t* const list = &states_[first_state_[v]];
  const std::uint32_t before = counts_[v];
  std::uint32_t kept = 0;
  for (std::uint32_t i = 0; i < before; ++i) {
    const std::uint32_t state = list[i];
    list[kept] = state;
    kept += keep(i, state);
  }
  counts_[v] = kept;
  emptied_ |= kept == 0;
  return kept < before;
}

void Domains::fix(VariableId v, StateId state) {
  pressed_[v] |= narrow(v, [&](std::size_t, std::uint32_t s) { return s == static_cast<std::uint32_t>(state); });
}

void Domains::restrict(VariableId v, std::span<const double> weights) {
  pressed_[v] |= narrow(v, [&](std::size_t, std::uint32_t s) { return weights[s] != 0; });
}

void Domains::enqueue(VariableId v) {
  if (queued_[v] || !graph_.families[v].support) return;
  queued_[v] = true;
  queue_.push_back(v);
}

bool Domains::propagate(std::span<const VariableId> variables, std::span<const std::uint8_t> in_play) {
  queue_.clear();
  for (const VariableId v : variables) enqueue(v);
  for (std::size_t next = 0; next < queue_.size();) {
    const VariableId v = queue_[next++];
    if (!emptied_) revise(v, in_play);
    queued_[v] = false;
  }
  return !emptied_;
}

/// Marks the rows_ that reach an allowed_ state, and cuts allowed_ to the states reached. Words is 0 for any width.
template <std::size_t Words>
void Domains::find_support(VariableId v) {
  const std::size_t words = Words ? Words : graph_.words(v), count = rows_.size();
  const std::uint64_t* const support = graph_.families[v].support;
  const std::uint32_t* const rows = rows_.data();
  row_alive_.assign(count, false);
  std::uint8_t* const alive = row_alive_.data();
  for (std::size_t w = 0; w < words; ++w) {
    const std::uint64_t allowed = allowed_[w];
    std::uint64_t reached = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const std::uint64_t hit = support[rows[i] * words + w] & allowed;
      reached |= hit;
      alive[i] |= hit != 0;
    }
    allowed_[w] = reached;
  }
}

void Domains::revise(VariableId v, std::span<const std::uint8_t> in_play) {
  const auto wake = [&](VariableId changed) {
    enqueue(changed);
    for (const VariableId child : graph_.children(changed)) {
      if (in_play[child]) enqueue(child);
    }
  };

  rows_.assign(1, 0);
  std::size_t stride = 1;
  for (const VariableId parent : graph_.parents(v)) stride *= graph_.sizes[parent];
  for (const VariableId parent : graph_.parents(v)) {
    stride /= graph_.sizes[parent];
    const auto live = states(parent);
    expand(rows_, live.size(), [&](std::size_t i) { return static_cast<std::uint32_t>(live[i] * stride); });
  }
  allowed_.assign(graph_.words(v), 0);
  for (const std::uint32_t s : states(v)) allowed_[s / 64] |= std::uint64_t{1} << s % 64;
  graph_.words(v) == 1 ? find_support<1>(v) : find_support<0>(v);
  if (narrow(v, [&](std::size_t, std::uint32_t s) { return allowed_[s / 64] >> s % 64 & 1; })) wake(v);
  if (!pressed_[v] || emptied_) return;

  // The rows' marks fold up one parent at a time, from the last.
  const auto parents = graph_.parents(v);
  std::size_t rows = rows_.size();
  std::uint8_t* const alive = row_alive_.data();
  if (std::find(alive, alive + rows, 0) == alive + rows) return;
  for (std::size_t p = parents.size(); p-- > 0;) {
    const std::size_t count = counts_[parents[p]];
    if (count == 1) continue;
    rows /= count;
    supported_.assign(count, false);
    std::uint8_t* const supported = supported_.data();
    for (std::size_t row = 0; row < rows; ++row) {
      std::uint8_t any = 0;
      for (std::size_t i = 0; i < count; ++i) {
        supported[i] |= alive[row * count + i];
        any |= alive[row * count + i];
      }
      alive[row] = any;
    }
    if (narrow(parents[p], [&](std::size_t i, std::uint32_t) { return supported[i]; })) {
      pressed_[parents[p]] = true;
      wake(parents[p]);
    }
  }
}

}  // namespace credence::detail
