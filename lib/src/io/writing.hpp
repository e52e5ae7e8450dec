#pragma once

#include <fmt/core.h>

#include <span>
#include <string>
#include <string_view>

namespace credence::detail {

template <class... Args>
void append(std::string& out, fmt::format_string<Args...> format, Args&&... args) {
  out += fmt::format(format, std::forward<Args>(args)...);
}

/// Each number in the fewest digits that read back to the same bits.
void append_numbers(std::string& out, std::span<const double> numbers, std::string_view separator);

/// One row of `width` numbers on each line, after `indent`.
void append_rows(std::string& out, std::span<const double> table, std::size_t width, std::string_view indent);

}  // namespace credence::detail
