#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

// The library's way with typed text, for programs that take names and numbers of their own.

namespace credence {

/// The whole text as a finite number, whatever the locale.
std::optional<double> read_number(std::string_view text);

/// "; did you mean 'Rain'?" for the candidate nearest to `name`, or nothing if none is near.
std::string spelling_hint(std::string_view name, std::span<const std::string> candidates);

/// "12 ms", "3 min 20 s"
std::string format_duration(double seconds);
/// "1.5 GiB"
std::string format_bytes(double bytes);

}  // namespace credence
