#include "plan/contraction.hpp"

#include <algorithm>

#include "plan/nest.hpp"

namespace credence::detail {
namespace {

/// Steps with less work than this are not worth laying out, and with less than `product_work` not worth copying whole.
constexpr double plain_work = 600, product_work = 100'000;

/// Lists how a block of one table is copied, and points the block's loops at the copy instead.
Packing pack(Nest& nest, Operand side, bool with_run, Contractions& lists) {
  Loops moves, summed;  // strides in the table, then in the copy
  std::size_t place = 1;
  for (const Loop& loop : nest.run) {
    if (!with_run) break;
    (side == c_side && is_sum(loop) ? summed : moves).push_back({loop.count, {loop.stride[side], place, 0}});
    place *= loop.count;
  }
  for (Loops* list : {&nest.sums, &nest.columns, &nest.points}) {
    for (Loop& loop : *list) {
      if (loop.stride[side] == 0) continue;
      moves.push_back({loop.count, {loop.stride[side], place, 0}});
      loop.stride[side] = place;
      place *= loop.count;
    }
  }

  Packing packing{.entries = (place + 7) / 8 * 8};
  std::size_t alike = 0, together = 1;
  for (; alike < moves.size() && moves[alike].stride == std::array<std::size_t, 3>{together, together, 0}; ++alike)
    together *= moves[alike].count;
  if (together % Packing::chunk == 0 && summed.empty()) {
    packing.chunked = true;
    moves.erase(moves.begin(), moves.begin() + static_cast<std::ptrdiff_t>(alike) - 1);
    moves[0] = {together / Packing::chunk, {Packing::chunk, Packing::chunk, 0}};
  }
  // The inner list covers whole cache lines on both sides; the rest follows the table's memory.
  const auto rank = [](const Loop& loop) { return loop.stride[1] < 8 ? loop.stride[1] : 8 + loop.stride[0]; };
  std::sort(moves.begin(), moves.end(), [&](const Loop& x, const Loop& y) { return rank(x) < rank(y); });
  std::size_t inner = 0;
  for (std::size_t listed = 1; inner < moves.size() && listed < 16; ++inner) listed *= moves[inner].count;
  packing.inner = lists.add_list(view(moves).first(inner));
  packing.outer = lists.add_list(view(moves).subspan(inner));
  packing.summed = lists.add_list(view(summed));
  return packing;
}

Blocking make_blocking(const Nest& nest, std::span<const Loop> loops) {
  constexpr std::size_t parts = 8, most_partial_entries = 32768;
  Blocking blocking;
  blocking.work = static_cast<double>(total(loops));
  for (const Loop& loop : nest.outside) (is_sum(loop) ? blocking.summing : blocking.separate).push_back(loop);
  blocking.summing_count = total(blocking.summing);
  blocking.separate_count = total(blocking.separate);
  blocking.c_entries = 1;
  for (const Loop& loop : loops) blocking.c_entries *= is_sum(loop) ? 1 : loop.count;
  if (blocking.work > 1e6 && blocking.separate_count < parts && blocking.summing_count >= parts &&
      blocking.c_entries <= most_partial_entries) {
    blocking.parts = parts;
  }
  return blocking;
}

Nest best_nest(std::span<const Loop> loops, std::size_t width) {
  Nest streaming = streaming_nest(loops, width);
  const auto work = static_cast<double>(total(loops));
  if (work < product_work || width == 1) return streaming;
  Nest product = product_nest(loops, width);
  // Read in place, the far-apart rows of large tables evict each other from the caches.
  const bool b_moves = std::ranges::any_of(streaming.run, [](const Loop& loop) { return loop.stride[b_side] != 0; });
  const double eviction = work < 1e6 ? 1 : b_moves ? 6 : 2;
  return product.cycles < streaming.cycles * eviction ? product : streaming;
}

}  // namespace

OffsetList Contractions::add_list(std::span<const Loop> loops) {
  const OffsetList list{static_cast<std::uint32_t>(used_), static_cast<std::uint32_t>(total(loops))};
  used_ += list.count;
  if (used_ > offsets.size()) offsets.resize(2 * used_ + 1024, boost::container::default_init);
  Offset* const at = offsets.data() + list.first;
  at[0] = {0, 0, 0};
  std::size_t done = 1;
  for (const Loop& loop : loops) {
    const auto a = static_cast<std::uint32_t>(loop.stride[a_side]), b = static_cast<std::uint32_t>(loop.stride[b_side]),
               c = static_cast<std::uint32_t>(loop.stride[c_side]);
    const std::size_t end = done * loop.count;
    for (std::size_t i = done; i < end; ++i) at[i] = {at[i - done].a + a, at[i - done].b + b, at[i - done].c + c};
    done = end;
  }
  return list;
}

Contraction Contractions::add(std::span<Loop> loops, std::size_t width, bool has_cases) {
  if (static_cast<double>(total(loops)) >= plain_work || has_cases) return add_blocked(loops, width);
  const std::size_t sums = std::partition(loops.begin(), loops.end(), is_sum) - loops.begin();
  return {.block = {.points = add_list(loops.subspan(sums)), .columns = {}, .sums = add_list(loops.first(sums))}};
}

Contraction Contractions::add_blocked(std::span<Loop> loops, std::size_t width) {
  Nest nest = best_nest(loops, width);
  const bool broadcast = std::ranges::all_of(nest.run, [](const Loop& loop) { return loop.stride[b_side] == 0; });
  Contraction contraction{.block = {}, .swapped = nest.swapped};
  if (!nest.outside.empty() || std::ranges::count(nest.packed, true) > 0) {
    contraction.blocking = static_cast<std::int32_t>(blockings.size());
    Blocking& blocking = blockings.emplace_back(make_blocking(nest, loops));
    for (const Operand side : {a_side, b_side, c_side}) {
      if (nest.packed[side]) blocking.packing[side] = pack(nest, side, side != b_side || !broadcast, *this);
    }
  }
  using Form = Block::Form;
  contraction.block = {add_list(view(nest.points)), add_list(view(nest.columns)), add_list(view(nest.sums)),
                       static_cast<std::uint32_t>(total(view(nest.run))),
                       nest.run.empty() ? Form::scalar
                       : broadcast      ? Form::broadcast
                                        : Form::vector};
  return contraction;
}

}  // namespace credence::detail
