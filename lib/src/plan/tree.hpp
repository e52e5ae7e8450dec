#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "plan/problem.hpp"

namespace credence::detail {

/// A contraction tree: each inner node multiplies two tables and sums out the axes that no other table has.
/// An elimination order fixes only which axis goes when; a tree also fixes which pairs are multiplied.
/// Node i is leaf i of the problem, inner nodes come after their children, and each component has a root with no axes.
struct Tree {
  struct Node {
    std::uint32_t left = none, right = none;
    std::uint32_t first = 0, count = 0;
    /// The entries of its table, and the multiply-adds that make them.
    double size = 1, work = 0;
    bool maximise = false;

    bool is_leaf() const { return left == none; }
  };

  std::span<const Axis> axes_of(std::size_t node) const { return {axes.data() + nodes[node].first, nodes[node].count}; }
  /// Sets every size and work anew, after axes were sliced.
  void measure(std::span<const std::uint32_t> sizes);

  std::vector<Node> nodes;
  std::vector<Axis> axes;
  std::vector<std::uint32_t> roots;
};

/// Bucket elimination in this order.
Tree build_tree(const Problem& problem, std::span<const Axis> order);

/// The modelled nanoseconds of one step beyond its fixed overhead: arithmetic, and writing and reading its table.
/// Entries beyond the caches cost more.
inline double step_time(double work, double size) {
  return 0.11 * work + 0.9 * size + 2.0 * std::max(0.0, size - 300'000);
}

/// The sum of step_time over the forward pass.
double forward_time(const Tree& tree);

}  // namespace credence::detail
