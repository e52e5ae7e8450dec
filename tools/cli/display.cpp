#include "display.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <clocale>
#include <cmath>
#include <cwchar>

namespace credence::cli {
namespace {

/// Makes this thread decode and measure text as UTF-8, whatever the user's locale.
class Utf8Scope {
 public:
  Utf8Scope() {
    static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    previous_ = uselocale(utf8);
  }
  Utf8Scope(const Utf8Scope&) = delete;
  Utf8Scope& operator=(const Utf8Scope&) = delete;
  ~Utf8Scope() { uselocale(previous_); }

 private:
  locale_t previous_;
};

/// Such a character can make the rest of a line read backward.
bool sets_direction(wchar_t c) { return (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069); }

std::string escape(std::string_view bytes) {
  if (bytes == "\n") return "\\n";
  if (bytes == "\t") return "\\t";
  std::string text;
  for (const char byte : bytes) text += fmt::format("\\x{:02x}", static_cast<unsigned char>(byte));
  return text;
}

}  // namespace

Printable printable(std::string_view text) {
  if (std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; })) return {std::string(text), text.size()};
  const Utf8Scope utf8;
  Printable result;
  while (!text.empty()) {
    std::mbstate_t state{};
    wchar_t character = 0;
    const std::size_t size = std::mbrtowc(&character, text.data(), text.size(), &state);
    const bool valid = size > 0 && size <= text.size();
    const std::string_view bytes = text.substr(0, valid ? size : 1);
    const int width = valid && !sets_direction(character) ? wcwidth(character) : -1;
    const std::string shown = width < 0 ? escape(bytes) : std::string(bytes);
    result.text += shown;
    result.width += width < 0 ? shown.size() : width;
    text.remove_prefix(bytes.size());
  }
  return result;
}

std::string format_probability(double probability) {
  if (!(probability > 0 && probability < 1)) return format_number(probability);
  if (probability < 1e-4) return fmt::format("{:.2e}", probability);
  if (probability <= 0.999) return fmt::format("{:#.3g}", probability);
  if (1 - probability < 1e-7) return ">0.9999999";
  return fmt::format("{:.{}f}", probability, 1 - static_cast<int>(std::floor(std::log10(1 - probability))));
}

std::string format_probability(const Probability& probability) {
  if (std::isnormal(probability.value) || !std::isfinite(probability.log10)) {
    return format_probability(probability.value);
  }
  const double exponent = std::floor(probability.log10 - std::log10(0.9995));  // 9.995 rounds up to 1.00e+1
  return fmt::format("{:.2f}e{:+.0f}", std::pow(10, probability.log10 - exponent), exponent);
}

std::string format_number(double number) {
  const bool in_full = std::abs(number) < 1e12 && (std::abs(number) >= 1000 || number == std::floor(number));
  return in_full ? std::to_string(std::llround(number)) : fmt::format("{:.4g}", number);
}

std::string format_bar(double share) {
  constexpr std::array eighths{"·", "▏", "▎", "▍", "▌", "▋", "▊", "▉", "█"};
  const long filled = share > 0 ? std::lround(std::min(share, 1.0) * bar_width * 8) : 0;
  std::string bar;
  for (long column = 0; column < bar_width; ++column) bar += eighths[std::clamp(filled - 8 * column, 0L, 8L)];
  return bar;
}

}  // namespace credence::cli
