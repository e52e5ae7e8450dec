#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>
#include <utility>

namespace credence::detail {

/// A number, 0 or more, with a double's precision and a 64-bit exponent: mantissa * 2^exponent.
/// Products of probabilities never underflow in it, so 0 always means impossible.
class Wide {
 public:
  constexpr Wide() = default;
  Wide(double value, std::int64_t exponent = 0) {
    if (value == 0) return;
    if (value < std::numeric_limits<double>::min()) {
      value *= 0x1p64;
      exponent -= 64;
    }
    *this = normal(value, exponent);
  }

  /// e^log, for a logarithm above -1e18.
  static Wide exp(double log) {
    const double bits = log / std::numbers::ln2, whole = std::floor(bits);
    return {std::exp2(bits - whole), static_cast<std::int64_t>(whole)};
  }

  bool is_zero() const { return mantissa_ == 0; }
  /// In [1, 2), or 0.
  double mantissa() const { return mantissa_; }
  std::int64_t exponent() const { return exponent_; }

  /// The nearest double: 0 or infinity if out of range.
  double value() const {
    if (exponent_ < -1100) return 0;
    if (exponent_ > 1100) return std::numeric_limits<double>::infinity();
    return std::ldexp(mantissa_, static_cast<int>(exponent_));
  }
  /// Minus infinity for 0.
  double log10() const {
    if (is_zero()) return -std::numeric_limits<double>::infinity();
    if (exponent_ > -1000 && exponent_ < 1000) return std::log10(mantissa_ * power_of_two(exponent_));
    return std::log10(mantissa_) + static_cast<double>(exponent_) * (std::numbers::ln2 / std::numbers::ln10);
  }

  friend Wide operator*(Wide a, Wide b) {
    return a.is_zero() || b.is_zero() ? Wide() : normal(a.mantissa_ * b.mantissa_, a.exponent_ + b.exponent_);
  }
  /// The divisor must not be 0.
  friend Wide operator/(Wide a, Wide b) {
    return a.is_zero() ? a : normal(a.mantissa_ / b.mantissa_, a.exponent_ - b.exponent_);
  }
  friend Wide operator+(Wide a, Wide b) {
    if (a.exponent_ < b.exponent_) std::swap(a, b);
    const std::int64_t gap = b.exponent_ - a.exponent_;
    return b.is_zero() || gap < -64 ? a : normal(a.mantissa_ + b.mantissa_ * power_of_two(gap), a.exponent_);
  }
  Wide& operator*=(Wide other) { return *this = *this * other; }
  Wide& operator+=(Wide other) { return *this = *this + other; }

  friend bool operator<(Wide a, Wide b) {
    return a.exponent_ != b.exponent_ ? a.exponent_ < b.exponent_ : a.mantissa_ < b.mantissa_;
  }
  friend bool operator==(Wide a, Wide b) = default;

  /// For exponents from -1022 to 1023.
  static double power_of_two(std::int64_t exponent) {
    return std::bit_cast<double>(static_cast<std::uint64_t>(exponent + 1023) << 52);
  }

 private:
  static Wide normal(double value, std::int64_t exponent) {
    const auto bits = std::bit_cast<std::uint64_t>(value);
    Wide wide;
    wide.mantissa_ = std::bit_cast<double>((bits & ((1ULL << 52) - 1)) | (1023ULL << 52));
    wide.exponent_ = exponent + static_cast<std::int64_t>(bits >> 52) - 1023;
    return wide;
  }

  double mantissa_ = 0;
  std::int64_t exponent_ = std::numeric_limits<std::int64_t>::min() / 2;
};

}  // namespace credence::detail
