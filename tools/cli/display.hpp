#pragma once

#include <string>
#include <string_view>

#include "credence/query.hpp"

// Text and numbers as people read them on a terminal.

#include "credence/text.hpp"

namespace credence::cli {

struct Printable {
  /// With control characters and bytes that are not UTF-8 written as escapes, such as \n and \x1b.
  std::string text;
  /// In terminal columns.
  std::size_t width = 0;
};
Printable printable(std::string_view text);

/// Three significant digits, and more near 1: "0" and "1" are written only for those numbers.
std::string format_probability(double probability);
/// The same, also below a double's range.
std::string format_probability(const Probability& probability);
/// Four significant digits; whole numbers in full.
std::string format_number(double number);

inline constexpr long bar_width = 20;
/// A bar filled to the share given.
std::string format_bar(double share);

}  // namespace credence::cli
