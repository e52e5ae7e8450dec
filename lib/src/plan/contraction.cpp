#include "plan/contraction.hpp"

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <cmath>

namespace credence::detail {
namespace {

using Loops = boost::container::small_vector<Loop, 24>;

/// Steps with less work than this are not worth laying out.
constexpr double plain_work = 150;
constexpr std::size_t longest_run = 128, most_points = 128, most_columns = 64, most_sums = 256;
/// Entries of a that one point reads, and of each packed copy: both stay in the nearest caches.
constexpr std::size_t point_entries = 2048, pack_entries = 4096;

std::span<const Loop> view(const Loops& loops) { return {loops.data(), loops.size()}; }

std::size_t total(std::span<const Loop> loops) {
  std::size_t count = 1;
  for (const Loop& loop : loops) count *= loop.count;
  return count;
}

/// How a table lies along the run.
enum class Lie : std::uint8_t { absent, direct, packed };

/// The loops that go into vector lanes: the innermost ones of one of the three tables.
struct Run {
  /// A bit per loop, and their indices from the innermost.
  std::uint64_t members = 0;
  std::array<std::uint8_t, 8> order{};
  std::size_t depth = 0, length = 1;
  std::array<Lie, 3> lie{Lie::direct, Lie::direct, Lie::direct};
  bool swapped = false;
};

/// The modelled cycles of a step with this run, and which operand is best taken for a.
double run_cycles(std::span<const Loop> loops, Run& run, double work, std::size_t width) {
  double sums = 1;
  std::array<double, 3> lacking{1, 1, 1};
  for (std::size_t i = 0; i < loops.size(); ++i) {
    if (run.members >> i & 1) continue;
    for (const Operand side : {a_side, b_side, c_side}) {
      if (loops[i].stride[side] == 0) lacking[side] *= static_cast<double>(loops[i].count);
    }
  }
  const auto length = static_cast<double>(run.length);
  sums = std::min({lacking[c_side], double{most_sums}, std::max(4.0, point_entries / length)});
  const bool a_absent = run.lie[a_side] == Lie::absent, b_absent = run.lie[b_side] == Lie::absent;
  run.swapped = a_absent != b_absent ? a_absent : lacking[b_side] > lacking[a_side];
  const double columns = std::min(lacking[run.swapped ? b_side : a_side], 4.0);
  const double rows = work / length, vectors = std::ceil(length / static_cast<double>(width));

  const double per_vector = (a_absent || b_absent ? 0.45 : 0.7) + 0.5 / columns;
  double cycles =
      rows * (vectors * per_vector + 0.6 * std::ceil(vectors / 3)) + rows / sums * (vectors + 2 + 8 / columns);
  for (const Operand side : {a_side, b_side, c_side}) {
    const bool needs_lanes = side == c_side || (side == a_side && a_absent && b_absent);
    if (run.lie[side] == Lie::packed || (run.lie[side] == Lie::absent && needs_lanes)) {
      const double reuse = side == c_side ? lacking[side] : std::min(lacking[side], 64.0);
      cycles += 150 + rows / reuse * (1.3 * length + 4);
    }
  }
  return cycles;
}

Run choose_run(std::span<const Loop> loops, double work, std::size_t width) {
  Run best;
  double least = run_cycles(loops, best, work, 1) * 0.7;  // the scalar form has no loop over v
  if (width == 1) return best;
  for (const Operand lead : {c_side, a_side, b_side}) {
    Run run{.lie = {Lie::absent, Lie::absent, Lie::absent}};
    for (std::size_t stride = 0; run.depth < run.order.size();) {
      std::size_t next = loops.size();
      for (std::size_t i = 0; i < loops.size(); ++i) {
        const std::size_t own = loops[i].stride[lead];
        if (own > stride && (next == loops.size() || own < loops[next].stride[lead])) next = i;
      }
      if (next == loops.size() || (run.length >= width && run.length * loops[next].count > longest_run)) break;
      stride = loops[next].stride[lead];
      for (const Operand side : {a_side, b_side, c_side}) {
        const std::size_t own = loops[next].stride[side];
        const Lie lie = own == 0 ? Lie::absent : own == run.length ? Lie::direct : Lie::packed;
        run.lie[side] = run.depth == 0 || lie == run.lie[side] ? lie : Lie::packed;
      }
      run.members |= std::uint64_t{1} << next;
      run.order[run.depth++] = next;
      run.length *= loops[next].count;
      if (run.length < width || run.length > 16 * pack_entries) continue;
      if (const double cycles = run_cycles(loops, run, work, width); cycles < least) {
        least = cycles;
        best = run;
      }
    }
  }
  return best;
}

/// The loops of a large step, sorted into the run, the block's three lists and those outside.
struct Nest {
  Loops run, points, columns, sums, outside;
  std::size_t length = 1;
  std::array<bool, 3> packed{};
  /// The entries of each table that one block touches.
  std::array<std::size_t, 3> touched{};

  /// Moves loops from outside into a list while it and the packed copies stay small. A first loop may be long.
  template <class Belongs>
  void fill(Loops& list, std::size_t limit, Belongs belongs) {
    std::size_t count = total(view(list));
    for (auto loop = outside.begin(); loop != outside.end();) {
      const std::size_t slack = list.empty() ? 16 : 1;
      bool fits = belongs(*loop) && count * loop->count <= (list.empty() ? 4096 : limit);
      for (const Operand side : {a_side, b_side, c_side}) {
        fits &= !packed[side] || loop->stride[side] == 0 || touched[side] * loop->count <= pack_entries * slack;
      }
      if (!fits) {
        ++loop;
        continue;
      }
      for (const Operand side : {a_side, b_side, c_side}) touched[side] *= loop->stride[side] ? loop->count : 1;
      count *= loop->count;
      list.push_back(*loop);
      loop = outside.erase(loop);
    }
  }
};

bool is_sum(const Loop& loop) { return loop.stride[c_side] == 0; }
bool is_column(const Loop& loop) { return loop.stride[a_side] == 0 && !is_sum(loop); }

Nest make_nest(std::span<Loop> loops, Run run) {
  if (run.swapped) {
    for (Loop& loop : loops) std::swap(loop.stride[a_side], loop.stride[b_side]);
    std::swap(run.lie[a_side], run.lie[b_side]);
  }
  Nest nest;
  nest.length = run.length;
  nest.touched = {run.length, run.length, run.length};
  nest.packed = {run.lie[a_side] != Lie::direct, run.lie[b_side] == Lie::packed, run.lie[c_side] != Lie::direct};
  for (std::size_t i = 0; i < run.depth; ++i) nest.run.push_back(loops[run.order[i]]);
  std::array<std::size_t, 3> entries{1, 1, 1};
  for (std::size_t i = 0; i < loops.size(); ++i) {
    if (!(run.members >> i & 1)) nest.outside.push_back(loops[i]);
    for (const Operand side : {a_side, b_side, c_side}) entries[side] *= loops[i].stride[side] ? loops[i].count : 1;
  }
  // Walk the largest table in the order of its memory; loops that it lacks go inside, to reuse it.
  const std::size_t lead = std::ranges::max_element(entries) - entries.begin();
  std::sort(nest.outside.begin(), nest.outside.end(), [&](const Loop& x, const Loop& y) {
    return std::pair(x.stride[lead], x.stride) < std::pair(y.stride[lead], y.stride);
  });

  nest.fill(nest.columns, 4, is_column);
  nest.fill(nest.sums, std::clamp<std::size_t>(point_entries / run.length, 4, most_sums), is_sum);
  nest.fill(nest.columns, most_columns, is_column);
  if (nest.packed[b_side])
    nest.fill(nest.points, 16, [](const Loop& l) { return !is_sum(l) && l.stride[b_side] == 0; });
  nest.fill(nest.points, most_points, [](const Loop& l) { return !is_sum(l); });
  return nest;
}

/// Lists where a table's rows and run lie, and points the block's loops at the packed copy instead.
Packing pack(Nest& nest, Operand side, Contractions& lists) {
  Loops rows, kept, summed;
  std::size_t stride = nest.length;
  for (Loops* list : {&nest.sums, &nest.columns, &nest.points}) {
    for (Loop& loop : *list) {
      if (loop.stride[side] == 0) continue;
      rows.push_back({loop.count, {loop.stride[side], 0, 0}});
      loop.stride[side] = stride;
      stride *= loop.count;
    }
  }
  std::size_t place = 1;
  for (const Loop& loop : nest.run) {
    if (side != c_side) {
      kept.push_back({loop.count, {loop.stride[side], 0, 0}});
    } else {
      (is_sum(loop) ? summed : kept).push_back({loop.count, {place, 0, loop.stride[c_side]}});
    }
    place *= loop.count;
  }
  return {lists.add_list(view(rows)), lists.add_list(view(kept)), lists.add_list(view(summed)), (stride + 7) / 8 * 8};
}

}  // namespace

void Contractions::extend(OffsetList& list, const Loop& loop) {
  const std::size_t before = list.count;
  list.count *= loop.count;
  offsets.resize(list.first + list.count);
  Offset* const at = &offsets[list.first];
  const auto a = static_cast<std::uint32_t>(loop.stride[a_side]), b = static_cast<std::uint32_t>(loop.stride[b_side]),
             c = static_cast<std::uint32_t>(loop.stride[c_side]);
  for (std::size_t i = before; i < list.count; ++i)
    at[i] = {at[i - before].a + a, at[i - before].b + b, at[i - before].c + c};
}

OffsetList Contractions::add_list(std::span<const Loop> loops) {
  OffsetList list{static_cast<std::uint32_t>(offsets.size()), 1};
  offsets.push_back({0, 0, 0});
  for (const Loop& loop : loops) extend(list, loop);
  return list;
}

Contraction Contractions::add(std::span<Loop> loops, std::size_t width, bool has_cases) {
  const auto work = static_cast<double>(total(loops));
  if (work >= plain_work || has_cases) return add_blocked(loops, work, width);
  const std::size_t sums = std::partition(loops.begin(), loops.end(), is_sum) - loops.begin();
  return {.block = {.points = add_list(loops.subspan(sums)), .columns = {}, .sums = add_list(loops.first(sums))}};
}

Contraction Contractions::add_blocked(std::span<Loop> loops, double work, std::size_t width) {
  const Run run = choose_run(loops, work, width);
  Nest nest = make_nest(loops, run);
  Contraction contraction{.block = {}, .swapped = run.swapped};

  if (!nest.outside.empty() || std::ranges::count(nest.packed, true) > 0) {
    contraction.blocking = static_cast<std::int32_t>(blockings.size());
    Blocking& blocking = blockings.emplace_back();
    blocking.work = work;
    for (const Loop& loop : nest.outside) (is_sum(loop) ? blocking.summing : blocking.separate).push_back(loop);
    blocking.summing_count = total(blocking.summing);
    blocking.separate_count = total(blocking.separate);
    blocking.c_entries = 1;
    for (const Loop& loop : loops) blocking.c_entries *= is_sum(loop) ? 1 : loop.count;
    constexpr std::size_t parts = 8;
    if (work > 1e6 && blocking.separate_count < parts && blocking.summing_count >= parts &&
        blocking.c_entries <= 8192) {
      blocking.parts = parts;
    }
    for (const Operand side : {a_side, b_side, c_side}) {
      if (nest.packed[side]) blocking.packing[side] = pack(nest, side, *this);
    }
  }

  using Form = Block::Form;
  const bool broadcast = run.lie[run.swapped ? a_side : b_side] == Lie::absent;
  contraction.block = {add_list(view(nest.points)), add_list(view(nest.columns)), add_list(view(nest.sums)),
                       static_cast<std::uint32_t>(run.length),
                       run.length == 1 ? Form::scalar
                       : broadcast     ? Form::broadcast
                                       : Form::vector};
  return contraction;
}

}  // namespace credence::detail
