// A batch would spend most of its time in std::to_chars. Here vector code scales each number to a whole one of 14
// digits and splits those apart, and a short loop lays them out. No branch depends on the size of a probability, which
// follows no pattern.

#include "report/decimal.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstring>

#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "report/decimal.cpp"
#include <hwy/foreach_target.h>  // before highway.h
#include <hwy/highway.h>

#include "system/dispatch.hpp"

HWY_BEFORE_NAMESPACE();
namespace credence::detail::HWY_NAMESPACE {
namespace {

constexpr int precision = 14;

char* write_slowly(char* out, double value) {
  if (std::isfinite(value))
    out = std::to_chars(out, out + decimal_room, value + 0.0, std::chars_format::general, precision).ptr;
  *out = ',';
  return out + 1;
}

#if HWY_TARGET == HWY_SCALAR

char* write_all(char* out, const double* values, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) out = write_slowly(out, values[i]);
  return out;
}

#else

namespace hn = hwy::HWY_NAMESPACE;
static_assert(std::endian::native == std::endian::little);

constexpr std::size_t most_lanes = 8, group = 64;
using Reals = hn::CappedTag<double, most_lanes>;
using Words = hn::RebindToUnsigned<Reals>;
using Real = hn::Vec<Reals>;
using Word = hn::Vec<Words>;

/// Decade d holds the numbers from 10^(d - units) up to ten times that. The last stands for any that are out of range.
constexpr int units = 99, unusual = units + precision;

constexpr double power_of_ten(int exponent) {
  long double power = 1;
  for (int i = 0; i < exponent || i < -exponent; ++i) power *= 10;
  return static_cast<double>(exponent < 0 ? 1 / power : power);
}

constexpr auto decades = [] {
  struct {
    /// Where the next decade starts, and the factor that gives a whole number of 14 digits.
    std::array<double, unusual> ends, scales;
    /// Where the digits go: after "0.00", or one place to the right, so that the first can move before a point.
    std::array<std::uint8_t, unusual> indents, suffix_sizes;
    /// "," or "e-05,"
    std::array<std::array<char, 8>, unusual> suffixes;
  } table{};
  for (int d = 0; d < unusual; ++d) {
    const int e = d - units;
    table.ends[d] = power_of_ten(e + 1);
    table.scales[d] = power_of_ten(precision - 1 - e);
    table.indents[d] = e >= -4 && e < 0 ? 1 - e : 1;
    table.suffix_sizes[d] = e < -4 ? 5 : 1;
    table.suffixes[d] = {','};
    if (e < -4) table.suffixes[d] = {'e', '-', static_cast<char>('0' - e / 10), static_cast<char>('0' - e % 10), ','};
  }
  return table;
}();

/// Numbers taken apart, a lane each.
struct Digits {
  /// The leading and the trailing eight of 16 digits, as text.
  std::array<std::uint64_t, group> front, back;
  /// The digits before the trailing zeros; at least one.
  std::array<std::uint64_t, group> count, decade;
};

/// For factors below 2^32.
HWY_INLINE Word times(Word word, std::uint32_t factor) {
  const hn::Repartition<std::uint32_t, Words> halves;
  return hn::MulEven(hn::BitCast(halves, word), hn::Set(halves, factor));
}

/// A whole number below 10^8 as a digit to a byte, the leading one lowest: 8 digits become 2 x 4, 4 x 2 and 8 x 1.
/// Each division is a multiplication by a scaled reciprocal.
HWY_INLINE Word spread(Real number) {
  const hn::Repartition<std::uint16_t, Words> shorts;
  const Word eight = hn::BitCast(Words(), hn::Add(number, hn::Set(Reals(), 0x1p52)));  // in its low half
  const Word high = hn::ShiftRight<40>(times(eight, 109'951'163));
  const auto fours = hn::BitCast(shorts, hn::Or(high, hn::ShiftLeft<32>(hn::Sub(eight, times(high, 10'000)))));
  const auto hundreds = hn::ShiftRight<3>(hn::MulHigh(fours, hn::Set(shorts, 5243)));
  const Word rests = hn::BitCast(Words(), hn::Sub(fours, hn::Mul(hundreds, hn::Set(shorts, 100))));
  const auto twos = hn::Or(hundreds, hn::BitCast(shorts, hn::ShiftLeft<16>(rests)));
  const auto tens = hn::MulHigh(twos, hn::Set(shorts, 6554));
  return hn::BitCast(Words(), hn::Or(tens, hn::ShiftLeft<8>(hn::Sub(twos, hn::Mul(tens, hn::Set(shorts, 10))))));
}

HWY_INLINE Word count_digits(Word front, Word back) {
  const hn::Repartition<std::uint8_t, Words> bytes;
  const auto short_number = hn::Eq(back, hn::Zero(Words()));
  Word last = hn::IfThenElse(short_number, hn::Or(front, hn::Set(Words(), 1)), back);
  last = hn::Or(last, hn::ShiftRight<8>(last));
  last = hn::Or(last, hn::ShiftRight<16>(last));
  last = hn::Or(last, hn::ShiftRight<32>(last));
  return hn::Add(hn::SumsOf8(hn::Min(hn::BitCast(bytes, last), hn::Set(bytes, 1))),
                 hn::IfThenZeroElse(short_number, hn::Set(Words(), 8)));
}

HWY_INLINE void take_apart(Real value, Digits& digits, std::size_t place) {
  const auto real = [](double x) HWY_ATTR { return hn::Set(Reals(), x); };
  const auto look_up = [](const auto& table, Word index) HWY_ATTR {
    return hn::GatherIndex(Reals(), table.data(), hn::BitCast(hn::RebindToSigned<Words>(), index));
  };
  const auto plus_one_if = [](auto mask, Word word)
                               HWY_ATTR { return hn::Sub(word, hn::BitCast(Words(), hn::VecFromMask(Reals(), mask))); };

  const auto in_range = hn::And(hn::Gt(hn::Abs(value), real(1e-98)), hn::Lt(hn::Abs(value), real(1e13)));
  const Real size = hn::IfThenElseZero(in_range, hn::Abs(value));
  // The binary exponent times log10(2) gives the decade, or the one below. 0 goes with the units.
  constexpr std::uint32_t log10_of_2 = 78'913;
  const Word exponent = hn::ShiftRight<52>(hn::BitCast(Words(), hn::IfThenElse(in_range, size, real(1))));
  Word decade =
      hn::ShiftRight<18>(hn::Sub(times(exponent, log10_of_2), hn::Set(Words(), 1023 * log10_of_2 - (units << 18))));
  decade = plus_one_if(hn::Ge(size, look_up(decades.ends, decade)), decade);

  Real number = hn::Round(hn::Mul(size, look_up(decades.scales, decade)));
  const auto carried = hn::Eq(number, real(1e14));
  number = hn::IfThenElse(carried, real(1e13), number);
  const Real leading = hn::Floor(hn::MulAdd(number, real(1e-6), real(0.5e-6)));
  const Word front = spread(leading), back = spread(hn::Mul(hn::NegMulAdd(leading, real(1e6), number), real(100)));

  const Word zeros = hn::Set(Words(), 0x3030303030303030);
  const auto usual = hn::RebindMask(Words(), hn::Or(in_range, hn::Eq(value, real(0))));
  hn::StoreU(hn::Or(front, zeros), Words(), &digits.front[place]);
  hn::StoreU(hn::Or(back, zeros), Words(), &digits.back[place]);
  hn::StoreU(count_digits(front, back), Words(), &digits.count[place]);
  hn::StoreU(hn::IfThenElse(usual, plus_one_if(carried, decade), hn::Set(Words(), unusual)), Words(),
             &digits.decade[place]);
}

HWY_INLINE char* lay_out(char* out, double value, const Digits& digits, std::size_t place) {
  const std::size_t decade = digits.decade[place];
  if (HWY_UNLIKELY(decade == unusual)) return write_slowly(out, value);
  if (HWY_UNLIKELY(value < 0)) *out++ = '-';
  const std::size_t indent = decades.indents[decade];
  std::size_t length = indent + digits.count[place];
  std::memset(out, '0', 8);
  std::memcpy(out + indent, &digits.front[place], 8);
  std::memcpy(out + indent + 8, &digits.back[place], 8);
  if (HWY_LIKELY(decade <= units)) {
    out[0] = out[1];
    out[1] = '.';
    length -= length == 2;
  } else {
    const std::size_t whole = decade - units + 1;
    std::memmove(out, out + 1, whole);
    out[whole] = '.';
    if (length <= whole + 1) length = whole;
  }
  std::memcpy(out + length, decades.suffixes[decade].data(), 8);
  return out + length + decades.suffix_sizes[decade];
}

char* write_all(char* out, const double* values, std::size_t count) {
  const std::size_t lanes = hn::Lanes(Reals());
  Digits digits;
  for (const double* const end = values + count; values != end;) {
    const std::size_t size = std::min<std::size_t>(group, end - values);
    std::size_t place = 0;
    for (; place + lanes <= size; place += lanes) take_apart(hn::LoadU(Reals(), values + place), digits, place);
    if (place < size) {
      std::array<double, most_lanes> rest{};
      std::copy(values + place, values + size, rest.begin());
      take_apart(hn::LoadU(Reals(), rest.data()), digits, place);
    }
    for (place = 0; place < size; ++place) out = lay_out(out, *values++, digits, place);
  }
  return out;
}

#endif

}  // namespace
}  // namespace credence::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace credence::detail {

char* write_decimals(char* out, std::span<const double> values) {
  return CREDENCE_DISPATCH(write_all)(out, values.data(), values.size());
}

}  // namespace credence::detail
#endif
