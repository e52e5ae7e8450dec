#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "io/svg.hpp"

namespace credence::detail::svg {

/// A bar, upright or flat, in the units of the axes.
struct Bar {
  double left, right, bottom, top;
};

/// Points that are not finite are left out, and points beyond an axis are moved to its end.
struct Series {
  enum class Kind { line, dashed, thin, area, dots, bars };

  Kind kind = Kind::line;
  /// Its entry in the legend, if it is to have one.
  std::string name{};
  std::string_view colour = svg::colour(0);
  /// An area reaches from these down to y = 0.
  std::vector<Point> points{};
  std::vector<Bar> bars{};
};

struct Axis {
  std::string label{};
  /// By default the axis spans the data, out to round numbers.
  std::optional<double> low{}, high{};
  /// Ticks at whole numbers only.
  bool whole = false;
  /// The data are base-10 logarithms, and ticks show the powers of ten.
  bool logarithmic = false;
  /// Names for the ticks at 0, 1, 2, ..., in place of numbers. On the y axis they run from the top down.
  std::vector<std::string> categories{};
};

struct Chart {
  std::string title{};
  std::string subtitle{};
  Axis x{}, y{};
  std::vector<Series> series{};
  /// Reference lines across the plot.
  std::optional<double> x_rule{}, y_rule{};
  /// Of the plotting area alone.
  double height = 240;
};

/// Round numbers in [low, high], about `count` of them and no less than `least_step` apart.
std::vector<double> nice_ticks(double low, double high, int count, double least_step = 0);

/// One picture, with the charts one below the other.
std::string to_svg(std::span<const Chart> charts);

}  // namespace credence::detail::svg
