#pragma once

#include <boost/container/small_vector.hpp>

#include "plan/contraction.hpp"

namespace credence::detail {

using Loops = boost::container::small_vector<Loop, 16>;

inline std::span<const Loop> view(const Loops& loops) { return {loops.data(), loops.size()}; }

inline std::size_t total(std::span<const Loop> loops) {
  std::size_t count = 1;
  for (const Loop& loop : loops) count *= loop.count;
  return count;
}

inline bool is_sum(const Loop& loop) { return loop.stride[c_side] == 0; }
inline bool is_column(const Loop& loop) { return loop.stride[a_side] == 0 && !is_sum(loop); }
inline bool is_row(const Loop& loop) { return loop.stride[b_side] == 0 && !is_sum(loop) && !is_column(loop); }

inline void swap_operands(std::span<Loop> loops) {
  for (Loop& loop : loops) std::swap(loop.stride[a_side], loop.stride[b_side]);
}

/// The loops of a step, dealt out to the parts of a Block and to the loops outside it. Each list has its innermost
/// first.
struct Nest {
  Loops run, points, columns, sums, outside;
  /// Which tables a block uses through a copy.
  std::array<bool, 3> packed{};
  /// Whether a and b have changed places.
  bool swapped = false;
  /// Modelled cycles.
  double cycles = 0;
};

/// Runs along the innermost axes of one table, and copies only what does not lie that way. Best where each entry is
/// used a few times, so that memory sets the pace.
Nest streaming_nest(std::span<const Loop> loops, std::size_t width);

/// Treats the step as a batch of matrix products, and copies blocks of all three tables into the shape that suits the
/// kernel (Goto and van de Geijn 2008; Springer and Bientinesi 2018). Infinitely slow if the step is not of that kind.
Nest product_nest(std::span<const Loop> loops, std::size_t width);

}  // namespace credence::detail
