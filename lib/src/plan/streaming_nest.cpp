#include <algorithm>
#include <cmath>

#include "plan/nest.hpp"

namespace credence::detail {
namespace {

constexpr std::size_t longest_run = 128, most_points = 128, most_columns = 64, most_sums = 256;
/// Entries of a that one point reads, and of each packed copy: both stay in the nearest caches.
constexpr std::size_t point_entries = 2048, pack_entries = 4096;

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
  double cycles = 0;
};

/// The modelled cycles of a step with this run, and which operand is best taken for a.
double run_cycles(std::span<const Loop> loops, Run& run, double work, std::size_t width) {
  std::array<double, 3> lacking{1, 1, 1};
  for (std::size_t i = 0; i < loops.size(); ++i) {
    if (run.members >> i & 1) continue;
    for (const Operand side : {a_side, b_side, c_side}) {
      if (loops[i].stride[side] == 0) lacking[side] *= static_cast<double>(loops[i].count);
    }
  }
  const auto length = static_cast<double>(run.length);
  const double sums = std::min({lacking[c_side], double{most_sums}, std::max(4.0, point_entries / length)});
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
  best.cycles = run_cycles(loops, best, work, 1) * 0.7;  // the scalar form has no loop over v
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
      run.cycles = run_cycles(loops, run, work, width);
      if (run.cycles < best.cycles) best = run;
    }
  }
  return best;
}

/// Moves loops from outside into a list while it and the packed copies stay small. A first loop may be long.
/// `touched` counts the entries of each table in one block.
template <class Belongs>
void fill(Nest& nest, std::array<std::size_t, 3>& touched, Loops& list, std::size_t limit, Belongs belongs) {
  std::size_t count = total(view(list)), left = 0;
  for (const Loop& loop : nest.outside) {
    const std::size_t slack = list.empty() ? 16 : 1;
    bool fits = belongs(loop) && count * loop.count <= (list.empty() ? 4096 : limit);
    for (std::size_t side = 0; side < 3 && fits; ++side) {
      fits = !nest.packed[side] || loop.stride[side] == 0 || touched[side] * loop.count <= pack_entries * slack;
    }
    if (!fits) {
      nest.outside[left++] = loop;
      continue;
    }
    for (std::size_t side = 0; side < 3; ++side) touched[side] *= loop.stride[side] ? loop.count : 1;
    count *= loop.count;
    list.push_back(loop);
  }
  nest.outside.resize(left, boost::container::default_init);
}

}  // namespace

Nest streaming_nest(std::span<const Loop> loops, std::size_t width) {
  Run run = choose_run(loops, static_cast<double>(total(loops)), width);
  Nest nest;
  nest.cycles = run.cycles;
  nest.swapped = run.swapped;
  for (std::size_t i = 0; i < run.depth; ++i) nest.run.push_back(loops[run.order[i]]);
  for (std::size_t i = 0; i < loops.size(); ++i) {
    if (!(run.members >> i & 1)) nest.outside.push_back(loops[i]);
  }
  if (run.swapped) {
    for (Loops* list : {&nest.run, &nest.outside}) swap_operands({list->data(), list->size()});
    std::swap(run.lie[a_side], run.lie[b_side]);
  }
  nest.packed = {run.lie[a_side] != Lie::direct, run.lie[b_side] == Lie::packed, run.lie[c_side] != Lie::direct};

  // Walk the largest table in the order of its memory; loops that it lacks go inside, to reuse it.
  std::array<std::size_t, 3> entries{1, 1, 1};
  for (const Loop& loop : nest.outside) {
    for (std::size_t side = 0; side < 3; ++side) entries[side] *= loop.stride[side] ? loop.count : 1;
  }
  const std::size_t lead = std::ranges::max_element(entries) - entries.begin();
  std::sort(nest.outside.begin(), nest.outside.end(), [&](const Loop& x, const Loop& y) {
    return x.stride[lead] != y.stride[lead] ? x.stride[lead] < y.stride[lead] : x.stride < y.stride;
  });

  std::array<std::size_t, 3> touched{run.length, run.length, run.length};
  fill(nest, touched, nest.columns, 4, is_column);
  fill(nest, touched, nest.sums, std::clamp<std::size_t>(point_entries / run.length, 4, most_sums), is_sum);
  fill(nest, touched, nest.columns, most_columns, is_column);
  if (nest.packed[b_side]) fill(nest, touched, nest.points, 16, is_row);
  fill(nest, touched, nest.points, most_points, [](const Loop& loop) { return !is_sum(loop); });
  return nest;
}

}  // namespace credence::detail
