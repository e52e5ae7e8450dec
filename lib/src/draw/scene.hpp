#pragma once

#include <string_view>

#include "credence/draw.hpp"

namespace credence::detail {

/// What one box shows under the evidence.
struct BoxContent {
  enum class Mark { none, observed, weighed, set };
  Mark mark = Mark::none;
  /// The state that was observed or set.
  StateId chosen = unobserved;
  /// A bar per state; in a histogram, columns scaled so that the tallest is 1.
  std::vector<double> bars{};
  /// Beside each bar; for a histogram, one caption.
  std::vector<std::string> figures{};

  /// A sign for the evidence, so that it does not rest on colour.
  std::string_view sign(std::size_t state) const;
  std::string_view header_colour() const { return mark == Mark::none ? "#e8eef4" : "#27374a"; }
  std::string_view heading_colour() const { return mark == Mark::none ? "#1f2933" : "#ffffff"; }
  std::string_view bar_colour() const { return chosen == unobserved ? "#2b86c5" : "#27374a"; }
};

/// Everything that a picture shows, whatever its format.
struct Scene {
  Diagram diagram;
  /// One per box.
  std::vector<BoxContent> contents{};
  /// The evidence and its probability, in lines that fit `width`.
  std::vector<std::string> caption{};
  double width = 0;

  /// An intervention has cut it.
  bool cut(const Diagram::Arc& arc) const { return contents[arc.to].mark == BoxContent::Mark::set; }
};

inline constexpr std::string_view border_colour = "#8a99a8", arc_colour = "#66778a", track_colour = "#eef1f4";

std::string scene_svg(const Scene& scene);
/// With `pos` attributes, which `neato -n2` keeps and `dot` replaces.
std::string scene_dot(const Scene& scene);

}  // namespace credence::detail
