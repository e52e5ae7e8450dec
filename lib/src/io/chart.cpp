#include "io/chart.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace credence::detail::svg {
namespace {

using Kind = Series::Kind;
constexpr double page_width = 720, margin = 16, right_edge = page_width - 36, small = 11, widest_label = 300;

double nice_step(double low, double high, int count, double least_step) {
  const double rough = (high - low) / count, decade = std::pow(10, std::floor(std::log10(rough)));
  const double ratio = rough / decade;
  return std::max(least_step, decade * (ratio > 7 ? 10 : ratio > 3 ? 5 : ratio > 1.5 ? 2 : 1));
}

std::string power_of_ten(double exponent) {
  if (std::abs(exponent) > 4) return fmt::format("1e{:.0f}", exponent);
  return fmt::format("{}{:.0f}", exponent < 0 ? "1/" : "", std::pow(10, std::abs(exponent)));
}

/// An axis with its range and ticks settled.
struct Scale {
  double low = HUGE_VAL, high = -HUGE_VAL;
  std::vector<double> ticks{};
  std::vector<std::string> labels{};
  /// The pixels of `low` and `high`.
  double from = 0, to = 0;

  void include(double value) {
    if (!std::isfinite(value)) return;
    low = std::min(low, value);
    high = std::max(high, value);
  }

  double operator()(double value) const {
    return from + (std::clamp(value, low, high) - low) / (high - low) * (to - from);
  }

  void settle(const Axis& axis, int count) {
    if (!axis.categories.empty()) return name_ticks(axis.categories);
    if (low > high) low = high = 0;
    low = axis.low.value_or(low);
    high = axis.high.value_or(high);
    if (!(high - low > std::abs(low) * 1e-14)) high = low + (low == 0 ? 1 : std::abs(low) / 10);
    const double step = nice_step(low, high, count, axis.whole || axis.logarithmic ? 1 : 0);
    if (!axis.low) low = std::floor(low / step) * step;
    if (!axis.high) high = std::ceil(high / step) * step;
    ticks = nice_ticks(low, high, 1000, step);
    for (const double tick : ticks)
      labels.push_back(axis.logarithmic ? power_of_ten(tick) : fmt::format("{:.14g}", tick));
  }

  void name_ticks(const std::vector<std::string>& names) {
    low = -0.5;
    high = static_cast<double>(names.size()) - 0.5;
    for (const std::string& name : names) {
      ticks.push_back(static_cast<double>(ticks.size()));
      labels.push_back(fit(name, small, widest_label));
    }
  }

  double label_width() const {
    double width = 0;
    for (const std::string& label : labels) width = std::max(width, text_width(label, small));
    return width;
  }
};

struct Frame {
  Scale x, y;

  explicit Frame(const Chart& chart) {
    for (const Series& series : chart.series) {
      for (const Point& point : series.points) include(point);
      for (const Bar& bar : series.bars) {
        include({bar.left, bar.bottom});
        include({bar.right, bar.top});
      }
    }
    include({chart.x_rule.value_or(NAN), chart.y_rule.value_or(NAN)});
    x.settle(chart.x, 7);
    y.settle(chart.y, chart.height < 150 ? 3 : 5);
  }

  void include(Point point) {
    x.include(point.x);
    y.include(point.y);
  }
  Point operator()(Point point) const { return {x(point.x), y(point.y)}; }
};

Paint paint_of(const Series& series) {
  if (series.kind == Kind::area) return {.fill = series.colour, .opacity = 0.2};
  if (series.kind == Kind::bars) return {.fill = series.colour};
  if (series.kind == Kind::dots) return {.fill = series.colour, .stroke = "#fff", .width = 1.5};
  if (series.kind == Kind::thin) return {.stroke = series.colour, .width = 0.8, .opacity = 0.8};
  return {.stroke = series.colour, .width = 2, .dashed = series.kind == Kind::dashed};
}

void draw_series(Canvas& canvas, const Frame& frame, const Series& series) {
  const Paint paint = paint_of(series);
  for (const Bar& bar : series.bars) {
    const Point a = frame({bar.left, bar.top}), b = frame({bar.right, bar.bottom});
    canvas.rectangle({std::min(a.x, b.x), std::min(a.y, b.y)}, std::abs(a.x - b.x), std::abs(a.y - b.y), paint);
  }
  std::vector<Point> pixels;
  for (const Point& point : series.points) {
    if (std::isfinite(point.x) && std::isfinite(point.y)) pixels.push_back(frame(point));
  }
  if (series.kind == Kind::dots) {
    for (const Point& pixel : pixels) canvas.circle(pixel, 5, paint);
    return;
  }
  if (series.kind == Kind::area && !pixels.empty()) {
    pixels.push_back({pixels.back().x, frame.y(0)});
    pixels.push_back({pixels.front().x, frame.y(0)});
  }
  canvas.line(pixels, paint);
}

/// Returns the y below it.
double draw_legend(Canvas& canvas, const Chart& chart, double y) {
  double x = margin;
  for (const Series& series : chart.series) {
    if (series.name.empty()) continue;
    const std::string name = fit(series.name, 12, right_edge - 2 * margin);
    const double width = 30 + text_width(name, 12);
    if (x > margin && x + width > page_width) {
      x = margin;
      y += 18;
    }
    if (series.kind == Kind::dots) {
      canvas.circle({x + 12, y + 12}, 5, paint_of(series));
    } else if (series.kind == Kind::area || series.kind == Kind::bars) {
      canvas.rectangle({x, y + 7}, 24, 10, paint_of(series));
    } else {
      canvas.line({x, y + 12}, {x + 24, y + 12}, paint_of(series));
    }
    canvas.text({x + 30, y + 16}, name);
    x += width + 12;
  }
  return x > margin ? y + 20 : y;
}

void draw_axes(Canvas& canvas, const Frame& frame, const Chart& chart, double top) {
  const double left = frame.x.from, bottom = top + chart.height;
  for (std::size_t i = 0; i < frame.y.ticks.size(); ++i) {
    const double y = frame.y(frame.y.ticks[i]);
    if (chart.y.categories.empty()) canvas.line({left, y}, {right_edge, y}, {.stroke = faint});
    canvas.text({left - 7, y + 4}, frame.y.labels[i], {.size = small, .anchor = Anchor::end, .colour = muted});
  }
  double taken = -HUGE_VAL;
  for (std::size_t i = 0; i < frame.x.ticks.size(); ++i) {
    const double x = frame.x(frame.x.ticks[i]), half = text_width(frame.x.labels[i], small) / 2;
    canvas.line({x, bottom}, {x, bottom + 4}, {.stroke = muted});
    if (x - half < taken + 6 || x + half > page_width) continue;
    canvas.text({x, bottom + 17}, frame.x.labels[i], {.size = small, .anchor = Anchor::middle, .colour = muted});
    taken = x + half;
  }
  canvas.line({left, bottom}, {right_edge, bottom}, {.stroke = muted});
  canvas.text({(left + right_edge) / 2, bottom + 36}, fit(chart.x.label, 12, right_edge - left),
              {.anchor = Anchor::middle});
  canvas.text({margin + 8, top + chart.height / 2}, fit(chart.y.label, 12, chart.height + 30),
              {.anchor = Anchor::middle, .upright = true});
}

/// Returns the y below it.
double draw_chart(Canvas& canvas, const Chart& chart, double y) {
  constexpr double room = page_width - 2 * margin;
  if (!chart.title.empty()) canvas.text({margin, y += 20}, fit(chart.title, 16, room), {.size = 15, .bold = true});
  if (!chart.subtitle.empty()) canvas.text({margin, y += 18}, fit(chart.subtitle, 12, room), {.colour = muted});
  const double top = draw_legend(canvas, chart, y + 4) + 14, bottom = top + chart.height;
  Frame frame(chart);
  frame.x.from = margin + (chart.y.label.empty() ? 8 : 28) + std::max(26.0, frame.y.label_width());
  frame.x.to = right_edge;
  frame.y.from = chart.y.categories.empty() ? bottom : top;
  frame.y.to = top + bottom - frame.y.from;
  draw_axes(canvas, frame, chart, top);
  for (const Series& series : chart.series) draw_series(canvas, frame, series);
  if (const auto at = chart.x_rule) canvas.line({frame.x(*at), top}, {frame.x(*at), bottom}, {.stroke = ink});
  if (const auto at = chart.y_rule)
    canvas.line({frame.x.from, frame.y(*at)}, {right_edge, frame.y(*at)}, {.stroke = ink});
  return bottom + (chart.x.label.empty() ? 30 : 50);
}

}  // namespace

std::vector<double> nice_ticks(double low, double high, int count, double least_step) {
  const double step = nice_step(low, high, count, least_step), first = std::ceil(low / step - 1e-9);
  std::vector<double> ticks;
  for (int i = 0; i <= 2 * count && first + i <= high / step + 1e-9; ++i) ticks.push_back((first + i) * step + 0.0);
  return ticks;
}

std::string to_svg(std::span<const Chart> charts) {
  Canvas canvas;
  double y = 6;
  for (const Chart& chart : charts) y = draw_chart(canvas, chart, y);
  return canvas.finish(page_width, y, charts.empty() ? "" : charts.front().title);
}

}  // namespace credence::detail::svg
