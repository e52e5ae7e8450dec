#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace credence::detail {

std::string_view trim(std::string_view text);

/// The text without surrounding spaces and in lower case: the form in which loose matches compare equal.
std::string fold(std::string_view text);

/// The whole text as a finite number.
std::optional<double> to_number(std::string_view text);

/// "; did you mean 'Rain'?" for the candidate nearest to `name`, or nothing if none is near.
std::string did_you_mean(std::string_view name, std::span<const std::string> candidates);

/// "a, b, c", cut short after a dozen.
std::string list_names(std::span<const std::string> names);

}  // namespace credence::detail
