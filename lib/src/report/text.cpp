#include "credence/text.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>

#include "model/names.hpp"

namespace credence {

std::optional<double> read_number(std::string_view text) { return detail::to_number(text); }

std::string spelling_hint(std::string_view name, std::span<const std::string> candidates) {
  return detail::did_you_mean(name, candidates);
}

std::string format_duration(double seconds) {
  if (seconds < 1e-3) return "under 1 ms";
  if (seconds < 0.9995) return fmt::format("{:.0f} ms", seconds * 1e3);
  if (seconds < 59.5) return fmt::format("{:.2g} s", seconds);
  if (seconds < 3599.5) return fmt::format("{} min {} s", std::lround(seconds) / 60, std::lround(seconds) % 60);
  if (seconds < 48 * 3600) return fmt::format("{:.1f} h", seconds / 3600);
  const double days = seconds / (24 * 3600);
  return days < 999.5 ? fmt::format("{:.3g} days", days) : fmt::format("{:.3g} years", days / 365.25);
}

std::string format_bytes(double bytes) {
  constexpr std::array units{"bytes", "KiB", "MiB", "GiB", "TiB"};
  std::size_t unit = 0;
  for (; bytes >= 999.5 && unit + 1 < units.size(); ++unit) bytes /= 1024;
  return fmt::format("{:.3g} {}", bytes, units[unit]);
}

}  // namespace credence
