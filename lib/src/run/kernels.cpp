#include "run/kernels.hpp"

#include "system/dispatch.hpp"

// Highway compiles the rest of this file once per instruction set. Tiles are arrays of vectors, which the
// scalable sets do not allow.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "run/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace credence::detail::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// Arithmetic on one number at a time. No number is negative, so 0 is neutral for the maximum as for the sum.
template <class T, bool Maximise>
struct Scalars {
  using Number = T;
  using Value = T;
  static constexpr std::size_t lanes = 1;

  static HWY_INLINE T zero() { return T(); }
  static HWY_INLINE T load(const T* from) { return *from; }
  static HWY_INLINE T load_b(const T* from, std::size_t /*v*/) { return *from; }
  static HWY_INLINE void store(T value, T* to) { *to = value; }
  static HWY_INLINE T add(T x, T y) { return Maximise ? (x < y ? y : x) : x + y; }
  static HWY_INLINE T add_product(T x, T y, T sum) { return add(x * y, sum); }
  static HWY_INLINE T without_first(std::size_t /*count*/, T value) { return value; }
};

template <bool Maximise, bool Broadcast>
struct Vectors {
  using Number = double;
  using Tag = hn::ScalableTag<double>;
  using Value = hn::Vec<Tag>;
  static constexpr std::size_t lanes = hn::MaxLanes(Tag());

  static HWY_INLINE Value zero() { return hn::Zero(Tag()); }
  static HWY_INLINE Value load(const double* from) { return hn::LoadU(Tag(), from); }
  static HWY_INLINE Value load_b(const double* from, std::size_t v) {
    return Broadcast ? hn::Set(Tag(), *from) : load(from + v);
  }
  static HWY_INLINE void store(Value value, double* to) { hn::StoreU(value, Tag(), to); }
  static HWY_INLINE Value add(Value x, Value y) { return Maximise ? hn::Max(x, y) : hn::Add(x, y); }
  static HWY_INLINE Value add_product(Value x, Value y, Value sum) {
    return Maximise ? hn::Max(hn::Mul(x, y), sum) : hn::MulAdd(x, y, sum);
  }
  static HWY_INLINE Value without_first(std::size_t count, Value value) {
    return hn::IfThenZeroElse(hn::FirstN(Tag(), count), value);
  }
};

#define CREDENCE_UNROLLED _Pragma("GCC unroll 4")

/// One point of a block.
template <class Number>
struct Point {
  const Number* a;
  const Number* b;
  Number* c;
  const Offset* sums;
  const Offset* sums_end;
  bool accumulate;
};

/// The one loop nest: Columns by Length results, held in registers over the whole sum. The first `overlap` lanes
/// belong to the tile before, which has added them already.
template <class Ops, std::size_t Columns, std::size_t Length>
HWY_INLINE void tile(const Point<typename Ops::Number>& point, const Offset* columns, std::size_t v,
                     std::size_t overlap) {
  typename Ops::Value totals[Columns][Length], x[Length];
  const typename Ops::Number* b[Columns];
  CREDENCE_UNROLLED for (std::size_t j = 0; j < Columns; ++j) {
    b[j] = point.b + columns[j].b;
    CREDENCE_UNROLLED for (std::size_t u = 0; u < Length; ++u) totals[j][u] = Ops::zero();
  }
  const Offset* sum = point.sums;
  do {
    CREDENCE_UNROLLED for (std::size_t u = 0; u < Length; ++u) x[u] = Ops::load(point.a + v + sum->a + u * Ops::lanes);
    CREDENCE_UNROLLED for (std::size_t j = 0; j < Columns; ++j) {
      CREDENCE_UNROLLED for (std::size_t u = 0; u < Length; ++u) {
        totals[j][u] = Ops::add_product(x[u], Ops::load_b(b[j] + sum->b, v + u * Ops::lanes), totals[j][u]);
      }
    }
  } while (++sum != point.sums_end);
  CREDENCE_UNROLLED for (std::size_t j = 0; j < Columns; ++j) {
    auto* const c = point.c + columns[j].c + v;
    CREDENCE_UNROLLED for (std::size_t u = 0; u < Length; ++u) {
      if (point.accumulate) {
        if (overlap) totals[j][u] = Ops::without_first(overlap, totals[j][u]);
        totals[j][u] = Ops::add(totals[j][u], Ops::load(c + u * Ops::lanes));
      }
      Ops::store(totals[j][u], c + u * Ops::lanes);
    }
  }
}

/// Covers the run with tiles. A last, partial vector is moved back to end with the run.
template <class Ops, std::size_t Columns>
HWY_INLINE void strip(const Point<typename Ops::Number>& point, const Offset* columns, std::size_t run) {
  constexpr std::size_t lanes = Ops::lanes;
  if constexpr (std::is_same_v<typename Ops::Number, typename Ops::Value>) {
    tile<Ops, Columns, 1>(point, columns, 0, 0);
  } else {
    std::size_t v = 0;
    if constexpr (Columns <= 2) {
      for (; v + 4 * lanes <= run; v += 4 * lanes) tile<Ops, Columns, 4>(point, columns, v, 0);
    }
    for (; v + 2 * lanes <= run; v += 2 * lanes) tile<Ops, Columns, 2>(point, columns, v, 0);
    for (; v < run; v += lanes) {
      const std::size_t start = HWY_MIN(v, run - lanes);
      tile<Ops, Columns, 1>(point, columns, start, v - start);
    }
  }
}

template <class Ops, bool Plain, class Number = typename Ops::Number>
void run_block(const Block& block, const Offset* offsets, const Number* a, const Number* b, Number* c,
               bool accumulate) {
  const Offset *const sums = offsets + block.sums.first, *const sums_end = sums + block.sums.count;
  const Offset *const columns = offsets + block.columns.first, *const columns_end = columns + block.columns.count;
  const Offset *const points = offsets + block.points.first, *const points_end = points + block.points.count;
  const std::size_t run = block.run;
  for (const Offset* at = points; at != points_end; ++at) {
    const Point<Number> point{a + at->a, b + at->b, c + at->c, sums, sums_end, !Plain && accumulate};
    if constexpr (Plain) {
      constexpr Offset only{0, 0, 0};
      strip<Ops, 1>(point, &only, 1);
    } else {
      const Offset* column = columns;
      for (; columns_end - column >= 4; column += 4) strip<Ops, 4>(point, column, run);
      if (columns_end - column == 3) strip<Ops, 3>(point, column, run);
      if (columns_end - column == 2) strip<Ops, 2>(point, column, run);
      if (columns_end - column == 1) strip<Ops, 1>(point, column, run);
    }
  }
}

template <bool Maximise>
constexpr std::array<Kernel<double>, 4> fast_forms{
    run_block<Scalars<double, Maximise>, true>, run_block<Scalars<double, Maximise>, false>,
    run_block<Vectors<Maximise, true>, false>, run_block<Vectors<Maximise, false>, false>};
template <bool Maximise>
constexpr std::array<Kernel<Wide>, 4> wide_forms{run_block<Scalars<Wide, Maximise>, true>,
                                                 run_block<Scalars<Wide, Maximise>, false>};

const Kernels* target_kernels() {
  static const Kernels table{hwy::TargetName(HWY_TARGET),
                             Vectors<false, false>::lanes,
                             {fast_forms<false>, fast_forms<true>},
                             {wide_forms<false>, wide_forms<true>}};
  return &table;
}

}  // namespace credence::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace credence::detail {

const Kernels& kernels() { return *CREDENCE_DISPATCH(target_kernels)(); }

}  // namespace credence::detail
#endif
