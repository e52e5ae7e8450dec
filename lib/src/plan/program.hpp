#pragma once

#include "plan/contraction.hpp"
#include "plan/schedule.hpp"

namespace credence::detail {

/// A schedule with every table's layout and every step's loops worked out: all that running needs but the numbers.
struct Program {
  /// An entry of the arena, or the start of a leaf.
  struct Address {
    std::size_t offset = 0;
    std::uint32_t leaf = none;
  };

  struct Instruction {
    Schedule::Step::Kind kind;
    bool maximise = false;
    /// Lanes of `out`, when it is loaded or scaled.
    std::uint32_t lanes = 1;
    std::size_t out = 0;
    Address a{}, b{};
    /// For a load, `columns` and within each `points` list the leaf's entries.
    Contraction contraction{};
    /// Entries of `out`, all lanes counted, when it is scaled.
    std::size_t entries = 0;
  };

  struct Root {
    Address value;
    bool varies;
    /// Schedule::in_place if nothing is wanted of this component.
    std::size_t gradient;
  };

  /// `width` is the number of lanes in a vector.
  Program(const Problem& problem, const Tree& tree, std::span<const std::uint32_t> sizes, const RunMode& run_mode,
          const Schedule& schedule, std::size_t width);

  /// The strides of a node's value, in the order of Tree::axes_of, for one lane.
  std::span<const std::uint32_t> strides_of(const Tree& tree, std::size_t node) const {
    return {value_strides.data() + tree.nodes[node].first, tree.nodes[node].count};
  }

  RunMode mode;
  std::vector<Instruction> instructions;
  Contractions contractions;
  std::vector<Root> roots;
  /// Each output is [entry][lane], its entries in row order.
  std::vector<std::size_t> output_at;
  /// Per node, for walking back; empty unless the problem asks for that.
  std::vector<Address> value_at;
  std::vector<std::uint32_t> value_strides;
  std::size_t arena_entries = 0, scratch_entries = 0;
  /// As in the schedule.
  double work = 0, time = 0;
};

}  // namespace credence::detail
