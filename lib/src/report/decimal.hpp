#pragma once

#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstring>

// Doubles as decimal text, several times faster than std::to_chars, since a batch spends most of its time here. The
// number is scaled to a whole one of 14 digits, which are split apart eight at a time inside a 64-bit word.

namespace credence::detail {

/// The room that write_decimal() needs: it may write past the end of the number.
inline constexpr std::size_t decimal_room = 32;

namespace decimal {

static_assert(std::endian::native == std::endian::little);

inline constexpr int digits = 14, least_exponent = -99;
inline constexpr std::uint64_t zeros = 0x3030303030303030;

/// 10^(least_exponent + i).
inline constexpr auto powers = [] {
  std::array<double, digits - 2 * least_exponent> table{};
  long double power = 1;
  for (int i = 0; i - least_exponent < static_cast<int>(table.size()); ++i, power *= 10) {
    table[i - least_exponent] = static_cast<double>(power);
    if (i <= -least_exponent) table[-i - least_exponent] = static_cast<double>(1 / power);
  }
  return table;
}();

inline double power_of_ten(int exponent) { return powers[exponent - least_exponent]; }

/// A digit to a byte, the leading one lowest: 8 digits become 2 x 4, 4 x 2 and 8 x 1.
inline std::uint64_t spread(std::uint64_t number) {
  const std::uint64_t high = (number * 109951163) >> 40;
  const std::uint64_t fours = high | (number - high * 10000) << 32;
  const std::uint64_t hundreds = ((fours * 10486) >> 20) & 0x0000007F0000007F;
  const std::uint64_t twos = hundreds | (fours - hundreds * 100) << 16;
  const std::uint64_t tens = ((twos * 103) >> 10) & 0x000F000F000F000F;
  return tens | (twos - tens * 10) << 8;
}

/// Writes 16 digits, the first of which is not 0, and counts those before the trailing zeros.
inline int write_digits(char* out, std::uint64_t number) {
  const std::uint64_t front = spread(number / 100'000'000), back = spread(number % 100'000'000);
  const std::uint64_t front_text = front | zeros, back_text = back | zeros;
  std::memcpy(out, &front_text, 8);
  std::memcpy(out + 8, &back_text, 8);
  return (back != 0 ? 16 : 8) - std::countl_zero((back != 0 ? back : front) | 1) / 8;
}

/// Writes the digits with a point after the first `whole` of them, if any follow.
inline char* write_with_point(char* out, std::uint64_t number, int whole) {
  const int count = write_digits(out + 1, number);
  for (int i = 0; i < whole; ++i) out[i] = out[i + 1];
  out[whole] = '.';
  return out + (count > whole ? count + 1 : whole);
}

}  // namespace decimal

/// Writes a finite number as printf's "%.14g" would, but for a difference of 1 in the last digit where it is almost
/// halfway between two. Returns the end.
inline char* write_decimal(char* out, double value) {
  using namespace decimal;
  if ((value == 0) | (value == 1)) {
    *out = value == 0 ? '0' : '1';
    return out + 1;
  }
  const double size = std::abs(value);
  if (!(size > 1e-98 && size < 1e13)) {
    return std::to_chars(out, out + decimal_room, value, std::chars_format::general, digits).ptr;
  }
  *out = '-';
  out += value < 0;

  const int binary_exponent = static_cast<int>(std::bit_cast<std::uint64_t>(size) >> 52) - 1023;
  int exponent = (binary_exponent * 78913) >> 18;  // times log10(2): right, or one too low
  exponent += size >= power_of_ten(exponent + 1);
  // NOLINTNEXTLINE(bugprone-incorrect-roundings): positive and far from the ends of the range
  auto number = 100 * static_cast<std::int64_t>(size * power_of_ten(digits - 1 - exponent) + 0.5);
  if (number == 10'000'000'000'000'000) [[unlikely]] {
    number /= 10;
    ++exponent;
  }

  if (exponent >= 0) return write_with_point(out, number, exponent + 1);
  if (exponent >= -4) {
    std::memcpy(out, "0.00000", 8);
    out += 1 - exponent;
    return out + write_digits(out, number);
  }
  out = write_with_point(out, number, 1);
  const std::array suffix{'e', '-', static_cast<char>('0' - exponent / 10), static_cast<char>('0' - exponent % 10)};
  std::memcpy(out, suffix.data(), suffix.size());
  return out + suffix.size();
}

}  // namespace credence::detail
