#include <fmt/core.h>

#include <algorithm>

#include "credence/approximate.hpp"
#include "io/chart.hpp"

namespace credence {
namespace {

namespace svg = detail::svg;

bool varies(const Approximation::Diagnosis& diagnosis) {
  return std::ranges::any_of(diagnosis.states, [](const Precision& state) { return state.r_hat.has_value(); });
}

svg::Chart trace_chart(const Marginal& marginal, const Approximation::Diagnosis& diagnosis,
                       const ChainOptions& chains) {
  const Variable& variable = marginal.variable();
  const bool numeric = diagnosis.traced == unobserved;
  const Precision& precision = numeric ? *diagnosis.mean : diagnosis.states[diagnosis.traced];
  const std::size_t per_point = chains.draws / diagnosis.traces[0].size();
  svg::Chart chart{.title = numeric ? variable.name : variable.name + "=" + variable.states[diagnosis.traced],
                   .subtitle = fmt::format("{} chains; each point averages {} draws", chains.chains, per_point),
                   .x = {.label = "Draw", .low = 0, .high = static_cast<double>(chains.draws), .whole = true},
                   .y = {.label = numeric ? "Mean" : "Share of draws"},
                   .height = 150};
  if (precision.r_hat) {
    chart.subtitle +=
        fmt::format("; R-hat {:.3f}, {:.0f} effective draws", *precision.r_hat, *precision.effective_draws);
  }
  for (const std::vector<double>& trace : diagnosis.traces) {
    svg::Series series{.kind = svg::Series::Kind::thin, .colour = svg::colour(chart.series.size())};
    for (std::size_t i = 0; i < trace.size(); ++i)
      series.points.push_back({static_cast<double>((i + 1) * per_point), trace[i]});
    chart.series.push_back(std::move(series));
  }
  return chart;
}

}  // namespace

std::string trace_svg(const Approximation& approximation) {
  constexpr std::size_t most_charts = 8;
  const bool any_varies = std::ranges::any_of(approximation.diagnoses, varies);
  std::vector<svg::Chart> charts;
  for (std::size_t i = 0; i < approximation.diagnoses.size() && charts.size() < most_charts; ++i) {
    if (any_varies && !varies(approximation.diagnoses[i])) continue;
    charts.push_back(
        trace_chart(approximation.posterior.marginals[i], approximation.diagnoses[i], approximation.settings));
  }
  return svg::to_svg(charts);
}

}  // namespace credence
