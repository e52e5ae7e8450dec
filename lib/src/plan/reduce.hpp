#pragma once

#include <span>
#include <vector>

#include "model/context.hpp"
#include "plan/domains.hpp"
#include "plan/problem.hpp"
#include "run/wide.hpp"

namespace credence::detail {

struct Observation {
  VariableId variable;
  StateId state;
};

std::vector<Observation> observations(const Context& context);

/// What is known and what is asked about. Everything that is neither, nor an ancestor of either, is barren.
struct Question {
  std::span<const Observation> observed{};
  std::span<const Likelihood> likelihoods{};
  std::span<const VariableId> targets{};
  /// Observed in every case, at a state that is only known when the plan runs.
  std::span<const VariableId> bound{};
  /// Observed in some cases.
  std::span<const VariableId> optional{};
  /// Use the tables' values too: rule out impossible states and drop axes along which a table is constant.
  /// That loses derivatives, and holds for these tables only. Not with `bound` or `optional`.
  bool prune = false;
};

/// Turns questions about one network into problems. It keeps its memory from question to question, and each costs
/// time in proportion to the variables in play. A result holds until the next question.
class Reducer {
 public:
  /// A leaf's numbers start `stride` entries further on for each state of a bound variable.
  struct Shift {
    std::uint32_t leaf;
    VariableId variable;
    std::uint32_t stride;
  };

  explicit Reducer(const FactorGraph& graph);

  /// False if the evidence is already seen to be impossible.
  bool reduce(const Question& question);
  /// Adds a table of ones, which changes no sum. Its gradient is the joint table of its axes.
  std::uint32_t add_ones(std::span<const Axis> axes);

  /// Parents before children.
  std::span<const VariableId> in_play() const { return in_play_; }
  /// `none` for a variable that is bound or has one state left.
  Axis axis(VariableId v) const { return axis_[v]; }
  /// The states left, which an axis runs over.
  std::span<const std::uint32_t> states(VariableId v) const { return domains_.states(v); }
  /// The leaf of a variable's table, and of its indicator if it is optional. Without pruning only.
  std::uint32_t table_leaf(VariableId v) const { return table_leaf_[v]; }
  std::uint32_t indicator_leaf(std::size_t optional) const { return first_indicator_ + optional; }

  Problem problem;
  /// Per leaf: its first entry, with bound variables at state 0.
  std::vector<const double*> tables;
  std::vector<Shift> shifts;
  /// What pruning took out of the product.
  Wide constant;

 private:
  void find_in_play(const Question& question);
  void add_ancestors(VariableId v);
  void add_view(std::span<const VariableId> scope, const double* table);
  void add_pruned(std::span<const VariableId> scope, const double* table);
  const double* copy_live(std::span<const VariableId> scope, const double* table);
  double* claim(std::size_t entries);
  void pair_lone_axes();

  const FactorGraph& graph_;
  Domains domains_;
  std::vector<VariableId> in_play_;
  std::vector<std::pair<VariableId, std::uint32_t>> path_;
  std::vector<std::uint8_t> playing_, bound_;
  std::vector<Axis> axis_;
  std::vector<std::uint32_t> table_leaf_, uses_, offsets_;
  std::uint32_t first_indicator_ = 0;
  // Pruned copies of tables, in blocks that never move.
  std::vector<std::vector<double>> blocks_;
  std::size_t block_ = 0, used_ = 0;
};

}  // namespace credence::detail
