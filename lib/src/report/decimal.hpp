#pragma once

#include <cstddef>
#include <span>

namespace credence::detail {

/// The room that write_decimals() needs for each number. It may write past the end of the last.
inline constexpr std::size_t decimal_room = 32;

/// Writes each number and a comma after it; only the comma if it is not finite. Returns the end.
///
/// The text is that of printf's "%.14g", but for a difference of 1 in the last digit where a number is almost halfway
/// between two.
char* write_decimals(char* out, std::span<const double> values);

}  // namespace credence::detail
