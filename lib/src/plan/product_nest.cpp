#include <algorithm>
#include <cmath>
#include <limits>

#include "plan/nest.hpp"

namespace credence::detail {
namespace {

/// The three copies together stay in the second-level cache.
constexpr std::size_t block_entries = 40'000;
constexpr std::size_t cache_line = 8, most_sums = 256;

enum Kind : std::uint8_t { row, column, sum, batch };

Kind kind_of(const Loop& loop) { return is_sum(loop) ? sum : is_column(loop) ? column : is_row(loop) ? row : batch; }

/// The loops that a block takes in, and how many rows, columns, sums and batches that makes.
struct BlockShape {
  Loops inside, outside;
  std::array<std::size_t, 4> extent{1, 1, 1, 1};

  bool take(const Loops::iterator& loop) {
    auto grown = extent;
    grown[kind_of(*loop)] *= loop->count;
    const std::size_t entries =
        grown[batch] * (grown[row] * grown[sum] + grown[sum] * grown[column] + grown[row] * grown[column]);
    if (entries > block_entries || grown[sum] > std::max(most_sums, loop->count)) return false;
    extent = grown;
    inside.push_back(*loop);
    outside.erase(loop);
    return true;
  }

  /// So that a copy uses all of each cache line that it touches.
  void take_innermost(Operand side, std::size_t entries) {
    for (auto loop = outside.begin(); loop != outside.end();) {
      if (loop->stride[side] == 0 || loop->stride[side] >= entries || !take(loop)) ++loop;
    }
  }

  /// Copying costs least per multiply-add when the block is near a cube.
  void grow() {
    for (std::array<Kind, 3> kinds{sum, row, column};;) {
      std::sort(kinds.begin(), kinds.end(),
                [&](Kind x, Kind y) { return std::pair(extent[x], y) < std::pair(extent[y], x); });
      if (std::ranges::none_of(kinds, [&](Kind kind) { return take_one(kind); })) break;
    }
    while (extent[row] * extent[column] * extent[batch] < 2048 && take_one(batch)) {
    }
  }

  bool take_one(Kind kind) {
    for (auto loop = outside.begin(); loop != outside.end(); ++loop) {
      if (kind_of(*loop) == kind && take(loop)) return true;
    }
    return false;
  }
};

Nest oriented_nest(std::span<const Loop> loops, std::size_t width, bool swapped) {
  BlockShape shape{{}, {loops.begin(), loops.end()}};
  if (swapped) swap_operands({shape.outside.data(), shape.outside.size()});
  std::array<double, 4> whole{1, 1, 1, 1};
  for (const Loop& loop : shape.outside) whole[kind_of(loop)] *= static_cast<double>(loop.count);
  // Blocks follow the memory of the larger tables.
  const std::array<double, 3> entries{whole[row] * whole[sum], whole[sum] * whole[column], whole[row] * whole[column]};
  std::array<Operand, 3> by_size{a_side, b_side, c_side};
  std::sort(by_size.begin(), by_size.end(),
            [&](Operand x, Operand y) { return std::pair(entries[x], x) > std::pair(entries[y], y); });
  const auto place = [&](const Loop& loop) { return loop.stride[loop.stride[by_size[0]] ? by_size[0] : by_size[1]]; };
  const auto nearer = [&](const Loop& x, const Loop& y) {
    return std::pair(place(x), x.stride) < std::pair(place(y), y.stride);
  };
  std::sort(shape.outside.begin(), shape.outside.end(), nearer);

  shape.take_innermost(by_size[0], cache_line);
  shape.take_innermost(by_size[1], cache_line);
  if (entries[by_size[2]] * whole[batch] > block_entries) shape.take_innermost(by_size[2], cache_line);
  shape.take_innermost(by_size[0], 4 * cache_line);
  shape.grow();

  Nest nest;
  nest.packed = {true, true, true};
  nest.swapped = swapped;
  std::sort(shape.inside.begin(), shape.inside.end(), nearer);
  std::stable_partition(shape.inside.begin(), shape.inside.end(), is_row);
  std::size_t length = 1;
  for (const Loop& loop : shape.inside) {
    const bool long_enough = length >= 2 * width && (length % (2 * width) == 0 || length >= 5 * width);
    const Kind kind = kind_of(loop);
    (kind == sum                   ? nest.sums
     : kind == column              ? nest.columns
     : kind == row && !long_enough ? nest.run
                                   : nest.points)
        .push_back(loop);
    length = total(view(nest.run));
  }
  // Loops that the largest table lacks go inside, so that it is read from memory once.
  nest.outside = shape.outside;
  std::stable_partition(nest.outside.begin(), nest.outside.end(),
                        [&](const Loop& loop) { return loop.stride[by_size[0]] == 0; });

  const auto extent = [&](Kind kind) { return static_cast<double>(shape.extent[kind]); };
  const double vectors = std::ceil(static_cast<double>(length) / static_cast<double>(width));
  const double arithmetic = vectors / static_cast<double>(length) *
                            (0.4 + 0.5 / std::min(extent(column), 4.0) + 0.4 / vectors + 3 / extent(sum));

  const double copying = 4 * (1 / extent(column) + 1 / extent(row) + 1 / whole[sum]);
  nest.cycles = length < width ? std::numeric_limits<double>::infinity()
                               : 2000 + static_cast<double>(total(loops)) * (arithmetic + copying);
  return nest;
}

}  // namespace

Nest product_nest(std::span<const Loop> loops, std::size_t width) {
  Nest straight = oriented_nest(loops, width, false), swapped = oriented_nest(loops, width, true);
  return straight.cycles <= swapped.cycles ? straight : swapped;
}

}  // namespace credence::detail
