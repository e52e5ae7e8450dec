#include <fmt/core.h>

#include <algorithm>
#include <numbers>

#include "credence/error.hpp"
#include "credence/estimate.hpp"
#include "io/chart.hpp"
#include "stats/prior.hpp"

namespace credence {
namespace {

using namespace detail::svg;
using detail::Beta;
using detail::Proportion;
using detail::ProportionPrior;
using Kind = Series::Kind;

std::string data_of(const Estimate& e) {
  return fmt::format("{} success{} in {} trial{}", e.successes, e.successes == 1 ? "" : "es", e.trials,
                     e.trials == 1 ? "" : "s");
}

/// With enough digits to tell the ends apart.
std::string from_to(Interval interval) {
  const double lost = interval.high > interval.low ? std::log10(interval.high / (interval.high - interval.low)) : 0;
  return fmt::format("{0:.{2}g} to {1:.{2}g}", interval.low, interval.high, 3 + static_cast<int>(lost));
}

/// All of 0 to 1, unless the curve would be a mere spike there.
Interval window(const Beta& curve, std::optional<double> also = {}) {
  const Interval bulk{curve.quantile(1e-4), curve.upper_quantile(1e-4)};
  const double width = std::max(bulk.high - bulk.low, 1e-12 * bulk.high);
  Interval shown = bulk;
  if (also && *also > bulk.low - 8 * width && *also < bulk.high + 8 * width) {
    shown = {std::min(bulk.low, *also), std::max(bulk.high, *also)};
  }
  if (shown.high - shown.low > 0.15 || width == 0) return {0, 1};
  return {std::max(0.0, shown.low - width / 3), std::min(1.0, shown.high + width / 3)};
}

/// Even steps, and more where `detail` has its bulk.
std::vector<double> grid(Interval over, const Beta& detail) {
  constexpr int steps = 200;
  const Interval bulk{detail.quantile(1e-4), detail.upper_quantile(1e-4)};
  std::vector<double> xs;
  for (int i = 0; i <= steps; ++i) {
    xs.push_back(std::lerp(over.low, over.high, 1.0 * i / steps));
    xs.push_back(std::clamp(std::lerp(bulk.low, bulk.high, 1.0 * i / steps), over.low, over.high));
  }
  std::ranges::sort(xs);
  xs.erase(std::unique(xs.begin(), xs.end()), xs.end());
  return xs;
}

double density(const Beta& beta, double x) { return std::exp(beta.log_density(Proportion::of(x))); }

std::vector<Point> density_curve(const Beta& beta, Interval shown) {
  const Interval over{std::max(shown.low, beta.range().low), std::min(shown.high, beta.range().high)};
  std::vector<Point> points;
  if (over.low > shown.low) points = {{shown.low, 0}, {over.low, 0}};
  for (const double x : grid(over, beta)) points.push_back({x, density(beta, x)});
  if (over.high < shown.high) points.insert(points.end(), {{over.high, 0}, {shown.high, 0}});
  return points;
}

/// A density may be infinite at 0 or 1, so its height is judged a little way in.
double headroom(const Beta& beta, Interval shown) {
  const double inset = (shown.high - shown.low) / 100;
  const Interval judged{std::max(shown.low, beta.a() < 1 ? inset : 0),
                        std::min(shown.high, beta.b() < 1 ? 1 - inset : 1)};
  double top = 0;
  for (const Point& point : density_curve(beta, shown)) {
    if (point.x >= judged.low && point.x <= judged.high) top = std::max(top, point.y);
  }
  return 1.06 * top;
}

Chart point_chart(const ModelEstimate& model, double point) {
  return {.title = model.name + ": prior and posterior",
          .subtitle = model.posterior ? "All belief is on " + model.prior.distribution + ", before and after the data"
                                      : "The data rule out " + model.prior.distribution,
          .x = {"Proportion", 0, 1},
          .y = {"Probability", 0, 1},
          .series = {{.points = {{point, 0}, {point, 1}}}, {.kind = Kind::dots, .points = {{point, 1}}}},
          .height = 70};
}

Chart posterior_chart(const Estimate& e, const ModelEstimate& model) {
  const ProportionPrior prior = ProportionPrior::parse(model.prior.distribution);
  if (!prior.beta) return point_chart(model, prior.point);
  const Beta& before = *prior.beta;
  const Beta after = before.updated(static_cast<double>(e.successes), static_cast<double>(e.trials - e.successes));
  const Interval shown = window(after, e.options.test_value), interval = model.posterior->interval;
  Chart chart{.title = model.name + ": prior and posterior",
              .subtitle = data_of(e),
              .x = {"Proportion", shown.low, shown.high},
              .y = {"Density", 0, std::max(headroom(before, shown), headroom(after, shown))}};
  chart.series = {{Kind::dashed, "Prior " + model.prior.distribution, muted, density_curve(before, shown)},
                  {Kind::line, "Posterior " + model.posterior->distribution, colour(0), density_curve(after, shown)},
                  {Kind::area, fmt::format("{:g}% central interval, {}", 100 * e.options.level, from_to(interval)),
                   colour(0), density_curve(after, interval)}};
  if (model.log10_savage_dickey) {
    const double x = *e.options.test_value, log10 = *model.log10_savage_dickey;
    const std::string ratio = std::abs(log10) < 300 || std::isinf(log10) ? fmt::format("{:.3g}", std::pow(10, log10))
                                                                         : fmt::format("10^{:.1f}", log10);
    chart.subtitle += fmt::format("; at {} the posterior density is {} times the prior's", x, ratio);
    if (x >= shown.low && x <= shown.high) {
      chart.series.push_back(
          {Kind::dots, "Savage-Dickey points", colour(1), {{x, density(before, x)}, {x, density(after, x)}}});
    }
  }
  return chart;
}

Chart likelihood_chart(const Estimate& e, const ModelEstimate& model) {
  const detail::BinomialLikelihood likelihood(static_cast<double>(e.successes),
                                              static_cast<double>(e.trials - e.successes));
  const ProportionPrior prior = ProportionPrior::parse(model.prior.distribution);
  const Interval shown = window(likelihood.shape());
  const double average = model.marginal_likelihood.value;
  Series curve{Kind::line, "Likelihood"}, gain{Kind::area, "Values that gain belief", colour(2)};
  for (const double x : grid(shown, likelihood.shape())) {
    const double log = likelihood.log(Proportion::of(x));
    curve.points.push_back({x, std::exp(log)});
    const bool possible = prior.beta && x >= prior.beta->range().low && x <= prior.beta->range().high;
    if (possible && log / std::numbers::ln10 > model.marginal_likelihood.log10)
      gain.points.push_back(curve.points.back());
  }
  Chart chart{
      .title = model.name + ": which values gain",
      .subtitle = data_of(e) + "; a value gains belief if it predicted them better than the model did on average",
      .x = {"Proportion", shown.low, shown.high},
      .y = {"Probability of the data", 0},
      .series = {curve,
                 {Kind::dashed,
                  fmt::format("Marginal likelihood, {:.3g}", average),
                  colour(1),
                  {{shown.low, average}, {shown.high, average}}}}};
  if (!gain.points.empty()) chart.series.push_back(gain);
  return chart;
}

Series prediction_bars(std::string name, std::string_view paint, const Belief& belief, double offset) {
  Series series{Kind::bars, std::move(name), paint};
  for (const double probability : belief.prediction) {
    const double left = static_cast<double>(series.bars.size()) + offset;
    series.bars.push_back({left, left + 0.4, 0, probability});
  }
  return series;
}

Chart prediction_chart(const Estimate& e, const ModelEstimate& model) {
  const auto future = static_cast<double>(model.prior.prediction.size() - 1);
  Chart chart{.title = model.name + ": predictions",
              .subtitle = "Before and after " + data_of(e),
              .x = {fmt::format("Successes in {} new trials", future), -0.6, future + 0.6, true},
              .y = {"Probability", 0},
              .series = {prediction_bars("Prior (left)", "#b4bec7", model.prior, -0.4)},
              .height = 180};
  if (model.posterior) chart.series.push_back(prediction_bars("Posterior (right)", colour(0), *model.posterior, 0));
  return chart;
}

/// The first model against each other one or, if it is alone, against the test value.
Chart bayes_factor_chart(const Estimate& e, const Axis& trials) {
  const std::string& first = e.models[0].name;
  Chart chart{.title = "Bayes factors, trial by trial",
              .subtitle = "Above 1, the data so far favour " + first,
              .x = trials,
              .y = {.label = "Bayes factor", .logarithmic = true},
              .y_rule = 0};
  const auto add = [&](const std::string& rival, const auto& log10_likelihood) {
    const std::size_t n = chart.series.size();
    Series series{n % 2 ? Kind::dashed : Kind::line, first + " over " + rival, colour(n + 1)};
    for (const Update& update : e.sequence) {
      series.points.push_back(
          {static_cast<double>(update.trials), update.models[0].log10_marginal_likelihood - log10_likelihood(update)});
    }
    chart.series.push_back(std::move(series));
  };
  for (std::size_t i = 1; i < e.models.size(); ++i) {
    add(e.models[i].name, [i](const Update& update) { return update.models[i].log10_marginal_likelihood; });
  }
  if (e.models.size() == 1) {
    const ProportionPrior point{.point = *e.options.test_value};
    add(point.text(), [&](const Update& update) {
      return point.log_predictive(static_cast<double>(update.successes),
                                  static_cast<double>(update.trials - update.successes)) /
             std::numbers::ln10;
    });
  }
  return chart;
}

std::vector<Chart> sequence_charts(const Estimate& e) {
  if (e.sequence.empty()) throw InputError("the sequence plot needs the trial-by-trial update");
  const Axis trials{"Trials", 0, static_cast<double>(e.trials), true};
  std::vector<Chart> charts;
  if (e.models.size() > 1 || e.options.test_value) charts.push_back(bayes_factor_chart(e, trials));
  for (std::size_t i = 0; i < e.models.size(); ++i) {
    if (e.models[i].prior.variance == 0 && !charts.empty()) continue;
    Series mean{Kind::line, "Posterior mean"}, high{Kind::dashed, "", muted};
    Series low{Kind::dashed, fmt::format("{:g}% central interval", 100 * e.options.level), muted};
    for (const Update& update : e.sequence) {
      const auto x = static_cast<double>(update.trials);
      mean.points.push_back({x, update.models[i].mean});
      low.points.push_back({x, update.models[i].interval.low});
      high.points.push_back({x, update.models[i].interval.high});
    }
    charts.push_back({e.models[i].name + ": the estimate, trial by trial",
                      "",
                      trials,
                      {"Proportion", 0, 1},
                      {mean, low, high},
                      {},
                      {},
                      160});
  }
  return charts;
}

}  // namespace

std::string to_svg(const Estimate& estimate, EstimatePlot plot) {
  if (plot == EstimatePlot::sequence) return to_svg(sequence_charts(estimate));
  const auto draw = plot == EstimatePlot::posterior    ? posterior_chart
                    : plot == EstimatePlot::likelihood ? likelihood_chart
                                                       : prediction_chart;
  std::vector<Chart> charts;
  charts.reserve(estimate.models.size());
  for (const ModelEstimate& model : estimate.models) charts.push_back(draw(estimate, model));
  return to_svg(charts);
}

}  // namespace credence
