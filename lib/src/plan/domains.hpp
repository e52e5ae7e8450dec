#pragma once

#include <span>
#include <vector>

#include "plan/factor_graph.hpp"

namespace credence::detail {

/// The states that the evidence and the tables' zeros leave possible, found by arc consistency (Mackworth 1977).
/// Reused from case to case, at a cost in proportion to the variables in play.
class Domains {
 public:
  explicit Domains(const FactorGraph& graph);

  /// Makes every state of the variable possible.
  void open(VariableId v);
  void fix(VariableId v, StateId state);
  /// Rules out the states of weight 0.
  void restrict(VariableId v, std::span<const double> weights);
  /// Follows the zeros to a fixed point. `variables` are open, closed under parents, and marked in `in_play`.
  /// False if some variable is left with no state.
  bool propagate(std::span<const VariableId> variables, std::span<const std::uint8_t> in_play);

  /// In rising order.
  std::span<const std::uint32_t> states(VariableId v) const { return {&states_[first_state_[v]], counts_[v]}; }

 private:
  template <class Keep>
  bool narrow(VariableId v, Keep keep);
  template <std::size_t Words>
  void find_support(VariableId v);
  void revise(VariableId v, std::span<const std::uint8_t> in_play);
  void enqueue(VariableId v);

  const FactorGraph& graph_;
  std::vector<std::size_t> first_state_;
  std::vector<std::uint32_t> states_, counts_;
  /// Whether something other than its own table has narrowed the variable: only then can it narrow its parents.
  std::vector<std::uint8_t> pressed_;
  std::vector<std::uint8_t> queued_, supported_;
  std::vector<VariableId> queue_;
  std::vector<std::uint32_t> rows_;
  std::vector<std::uint8_t> row_alive_;
  std::vector<std::uint64_t> allowed_;
  bool emptied_ = false;
};

}  // namespace credence::detail
