#pragma once

#include "stats/block.hpp"

namespace credence::detail {

/// Some axes of a problem, as a block whose leaves are read where the other axes' states say.
struct Update {
  /// A leaf's part moves by `stride` for each state of an axis outside the block.
  struct Shift {
    std::uint32_t leaf;
    Axis axis;
    std::uint32_t stride;
  };

  Block block;
  /// The problem's axis and leaf for each of the block's.
  std::vector<Axis> axes;
  std::vector<std::uint32_t> leaves;
  std::vector<Shift> shifts;
};

struct Partition {
  std::vector<Update> updates;
  /// If not empty, zeros tie these axes together, and they cannot be updated at once.
  std::vector<Axis> trapped;
};

/// Groups the axes into blocks for Gibbs sampling. `contrasts` has each leaf's least entry over its greatest.
///
/// Every leaf with a zero lies within one block. The possible states are then any combination of each block's own, so
/// a sweep can reach them all. Leaves with steep contrasts, which slow a chain, join their axes where that is cheap.
Partition partition(const Problem& problem, std::span<const double> contrasts, bool single_site, double bytes);

}  // namespace credence::detail
