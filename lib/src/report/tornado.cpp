#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "credence/sensitivity.hpp"
#include "io/chart.hpp"

namespace credence {
namespace {

namespace svg = detail::svg;

constexpr std::size_t most_bars = 50;
constexpr double row_height = 24, half_bar = 0.35;

/// The widest first.
std::vector<EntryEffect> by_swing(const Sensitivity& sensitivity) {
  const double now = sensitivity.target.probability.value;
  const auto shown = std::span(sensitivity.entries).first(std::min(most_bars, sensitivity.entries.size()));
  std::vector<EntryEffect> effects(shown.begin(), shown.end());
  std::ranges::stable_sort(effects, std::greater(), [now](const EntryEffect& effect) {
    return std::fmax(std::abs(effect.lowered.probability - now), 0) +
           std::fmax(std::abs(effect.raised.probability - now), 0);
  });
  return effects;
}

}  // namespace

std::string tornado_chart(const Sensitivity& sensitivity) {
  const double now = sensitivity.target.probability.value, step = sensitivity.request.step;
  const std::string target = fmt::format("P({})", sensitivity.target.name());
  svg::Chart chart{
      .title = fmt::format("What {} = {:.3g} depends on", target, now),
      .subtitle = sensitivity.entries.empty()
                      ? "There is no entry to show"
                      : "Each entry moves alone, within 0 and 1; the rest of its row keeps its proportions",
      .x = {.label = target},
      .x_rule = now};
  const auto add_series = [&](std::string_view name) {
    chart.series.push_back(
        {svg::Series::Kind::bars, fmt::format("{} by {}", name, step), svg::colour(chart.series.size())});
  };
  add_series("Lowered");
  add_series("Raised");
  for (const EntryEffect& effect : by_swing(sensitivity)) {
    const auto row = static_cast<double>(chart.y.categories.size());
    const auto add_bar = [&](svg::Series& series, double end) {
      if (!std::isnan(end)) series.bars.push_back({now, end, row - half_bar, row + half_bar});
    };
    add_bar(chart.series[0], effect.lowered.probability);
    add_bar(chart.series[1], effect.raised.probability);
    chart.y.categories.push_back(
        fmt::format("{} = {:.3g}", to_string(sensitivity.target.network, effect.entry), effect.entry.value));
  }
  if (chart.y.categories.empty()) chart.y.categories.emplace_back();
  chart.height = row_height * static_cast<double>(chart.y.categories.size());
  return svg::to_svg({&chart, 1});
}

}  // namespace credence
