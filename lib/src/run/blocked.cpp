#include "run/blocked.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <utility>

#include "run/range_watch.hpp"
#include "system/buffer.hpp"
#include "system/threads.hpp"

namespace credence::detail {
namespace {

/// Below this many multiply-adds, waking a thread costs more than it gains. Above `polled_work`, a step takes seconds.
constexpr double parallel_work = 3e5, polled_work = 1e8;

/// Steps through loops, the first fastest, keeping the offset in each table.
class Odometer {
 public:
  Odometer(const std::vector<Loop>& loops, std::size_t start) : loops_(loops) {
    for (std::size_t i = 0; i < loops.size(); ++i) {
      digits_[i] = start ? start % loops[i].count : 0;
      if (start) start /= loops[i].count;
      for (std::size_t side = 0; side < 3; ++side) at[side] += digits_[i] * loops[i].stride[side];
    }
  }

  void next() {
    for (std::size_t i = 0; i < loops_.size(); ++i) {
      const Loop& loop = loops_[i];
      for (std::size_t side = 0; side < 3; ++side) at[side] += loop.stride[side];
      if (++digits_[i] < loop.count) return;
      digits_[i] = 0;
      for (std::size_t side = 0; side < 3; ++side) at[side] -= loop.count * loop.stride[side];
    }
  }

  std::array<std::size_t, 3> at{};

 private:
  const std::vector<Loop>& loops_;
  std::array<std::size_t, 64> digits_;
};

template <class Number>
Number combine(Number x, Number y, bool maximise) {
  return maximise ? std::max(x, y) : x + y;
}

std::span<const Offset> list(const Offset* offsets, OffsetList part) { return {offsets + part.first, part.count}; }

/// Calls `move(place in the table, place in the copy)` for each offset of a packing.
template <class Move>
void for_each_move(const Packing& packing, const Offset* offsets, Move move) {
  const auto inner = list(offsets, packing.inner);
  for (const Offset outer : list(offsets, packing.outer)) {
#pragma GCC unroll 4
    for (const Offset& entry : inner) move(std::size_t{outer.a} + entry.a, std::size_t{outer.b} + entry.b);
  }
}

/// An operand of the current block: in place, or copied unless the copy is of this block already.
template <class Number>
class Input {
 public:
  Input(const Packing& packing, const Offset* offsets, Number* copy)
      : packing_(packing), offsets_(offsets), copy_(copy) {}

  const Number* at(const Number* table) {
    if (packing_.entries == 0) return table;
    Number* const copy = copy_;
    if (std::exchange(copied_, table) == table) return copy;
    if (packing_.chunked) {
      for_each_move(packing_, offsets_,
                    [=](auto from, auto to) { std::memcpy(copy + to, table + from, Packing::chunk * sizeof(Number)); });
    } else {
      for_each_move(packing_, offsets_, [=](auto from, auto to) { copy[to] = table[from]; });
    }
    return copy;
  }

 private:
  const Packing& packing_;
  const Offset* offsets_;
  Number* copy_;
  const Number* copied_ = nullptr;
};

template <class Number>
void unpack(const BlockedStep<Number>& step, const Number* copy, Number* c) {
  const Packing& packing = step.blocking.packing[c_side];
  const auto summed = list(step.offsets, packing.summed).subspan(1);
  if (!summed.empty()) {
    for_each_move(packing, step.offsets, [=, maximise = step.maximise](auto to, auto from) {
      Number total = copy[from];
      for (const Offset& term : summed) total = combine(total, copy[from + term.b], maximise);
      c[to] = total;
    });
  } else if (packing.chunked) {
    for_each_move(packing, step.offsets,
                  [=](auto to, auto from) { std::memcpy(c + to, copy + from, Packing::chunk * sizeof(Number)); });
  } else {
    for_each_move(packing, step.offsets, [=](auto to, auto from) { c[to] = copy[from]; });
  }
}

/// Runs the blocks [first, last) of the separate loops, each over the part [from, to) of the summing loops.
template <class Number>
void run_range(const BlockedStep<Number>& step, Number* c, Number* scratch, std::pair<std::size_t, std::size_t> blocks,
               std::pair<std::size_t, std::size_t> terms, Job& job) {
  const Blocking& blocking = step.blocking;
  Input<Number> a(blocking.packing[a_side], step.offsets, scratch);
  Input<Number> b(blocking.packing[b_side], step.offsets, scratch += blocking.packing[a_side].entries);
  Number* const c_copy = blocking.packing[c_side].entries ? scratch + blocking.packing[b_side].entries : nullptr;
  Odometer outer(blocking.separate, blocks.first);
  std::size_t calls = 0;
  for (std::size_t i = blocks.first; i < blocks.second; ++i, outer.next()) {
    Odometer inner(blocking.summing, terms.first);
    for (std::size_t term = terms.first; term < terms.second; ++term, inner.next()) {
      step.kernel(step.block, step.offsets, a.at(step.a + outer.at[a_side] + inner.at[a_side]),
                  b.at(step.b + outer.at[b_side] + inner.at[b_side]), c_copy ? c_copy : c + outer.at[c_side],
                  term > terms.first);
      if (blocking.work > polled_work && ++calls % 64 == 0) job.poll();
    }
    if (c_copy) unpack(step, c_copy, c + outer.at[c_side]);
  }
}

}  // namespace

template <class Number>
bool run_blocked(const BlockedStep<Number>& step, Number* scratch, unsigned threads, Job& job) {
  const Blocking& blocking = step.blocking;
  const std::size_t parts = blocking.parts, blocks = blocking.separate_count, terms = blocking.summing_count;
  Number* const partial = scratch + blocking.packed_entries();
  const auto run = [&](std::size_t first, std::size_t last, Number* own) {
    if (parts == 1) return run_range(step, step.c, own, {first, last}, {0, terms}, job);
    for (std::size_t part = first; part < last; ++part) {
      run_range(step, partial + part * blocking.c_entries, own, {0, blocks},
                {terms * part / parts, terms * (part + 1) / parts}, job);
    }
  };

  const std::size_t items = parts == 1 ? blocks : parts;
  std::atomic<bool> in_range = true;
  if (threads <= 1 || blocking.work < parallel_work) {
    run(0, items, scratch);
  } else {
    if (RangeWatch::left_range()) return false;
    parallel_ranges(threads, items, [&](std::size_t first, std::size_t last) {
      thread_local Buffer own;
      own.reserve(blocking.packed_entries() * sizeof(Number));
      RangeWatch::start();
      run(first, last, own.as<Number>());
      if (RangeWatch::left_range()) in_range = false;
    });
  }
  if (parts == 1) return in_range;
  for (std::size_t i = 0; i < blocking.c_entries; ++i) {
    Number total = partial[i];
    for (std::size_t part = 1; part < parts; ++part)
      total = combine(total, partial[part * blocking.c_entries + i], step.maximise);
    step.c[i] = total;
  }
  return in_range;
}

template bool run_blocked(const BlockedStep<double>&, double*, unsigned, Job&);
template bool run_blocked(const BlockedStep<Wide>&, Wide*, unsigned, Job&);

}  // namespace credence::detail
