#pragma once

#include <charconv>
#include <cmath>
#include <memory_resource>
#include <optional>
#include <string>
#include <string_view>

#include "model/draft.hpp"

namespace credence::detail {

/// The rarer spellings that to_fraction() takes.
std::optional<double> to_unusual_fraction(std::string_view word);

/// A decimal number or a fraction such as 1/3. Inline, as every entry of every table passes through it.
inline std::optional<double> to_fraction(std::string_view word) {
  if (word.size() == 1 && word[0] >= '0' && word[0] <= '9') return word[0] - '0';  // most entries of most large tables
  double number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  if (error != std::errc() || end != word.data() + word.size() || !std::isfinite(number)) {
    const std::optional<double> unusual = to_unusual_fraction(word);
    if (!unusual) return std::nullopt;
    number = *unusual;
  }
  return number;
}

/// The text of a file that is being read, and what has been found wrong with it.
class Source {
 public:
  /// Decodes the bytes to UTF-8 with "\n" for every line end. Refuses what is not text.
  Source(std::string name, std::string bytes);

  std::string_view text() const { return text_; }

  /// The line of a place in text(). Costs the distance from the place last asked for.
  Line line(const char* place);

  /// A copy that lives as long as the source.
  std::string_view keep(std::string_view text);

  /// A decimal number or a fraction such as 1/3. Anything else stops the reading; `owner` is named in the message.
  double number(std::string_view word, Line at, std::string_view owner) {
    if (const auto value = to_fraction(word)) return *value;
    problems.stop(at, "{}: found '{}'; expected a number", owner, excerpt(word));
  }

  Problems problems;

 private:
  std::string text_;
  const char* counted_to_;
  Line line_ = 1;
  std::pmr::monotonic_buffer_resource kept_;
};

/// A whole number in decimal digits.
std::optional<std::size_t> to_count(std::string_view word);

/// Calls `visit(word, lines)` for each word between spaces and commas, with the number of line ends before it.
template <class Visit>
void for_each_word(std::string_view text, Visit visit) {
  const auto separates = [](char c) { return static_cast<unsigned char>(c) <= ' ' || c == ','; };
  Line lines = 0;
  for (const char *at = text.data(), *end = at + text.size(); at != end;) {
    if (separates(*at)) {
      lines += *at++ == '\n';
      continue;
    }
    const char* const first = at;
    while (at != end && !separates(*at)) ++at;
    visit(std::string_view(first, at), lines);
  }
}

}  // namespace credence::detail
