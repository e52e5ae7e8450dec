#include "io/writing.hpp"

#include <charconv>
#include <iterator>

namespace credence::detail {

void append_numbers(std::string& out, std::span<const double> numbers, std::string_view separator) {
  for (const double& number : numbers) {
    if (&number != numbers.data()) out += separator;
    char digits[32];
    const std::string_view text(digits, std::to_chars(digits, std::end(digits), number).ptr);
    // YAML 1.1, and some readers of the other formats, know 1.0e-05 for a number but not 1e-05.
    const std::size_t exponent = text.find('.') == text.npos ? text.find('e') : text.npos;
    out += text.substr(0, exponent);
    if (exponent != text.npos) out.append(".0").append(text.substr(exponent));
  }
}

void append_rows(std::string& out, std::span<const double> table, std::size_t width, std::string_view indent) {
  for (std::size_t at = 0; at < table.size(); at += width) {
    out += indent;
    append_numbers(out, table.subspan(at, width), " ");
    out += '\n';
  }
}

}  // namespace credence::detail
