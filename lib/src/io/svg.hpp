#pragma once

#include <span>
#include <string>
#include <string_view>

namespace credence::detail::svg {

/// Text made safe for XML content and attribute values. Control characters become spaces.
std::string escape(std::string_view text);

/// A slight overestimate of the width of UTF-8 text in the pictures' font.
double text_width(std::string_view text, double size);

/// The text, cut short with an ellipsis if it is wider than `width`.
std::string fit(std::string_view text, double size, double width);

/// Colours that readers with any kind of colour vision tell apart (Okabe and Ito's), repeating after six.
std::string_view colour(std::size_t index);
inline constexpr std::string_view ink = "#1f2933", muted = "#5f6b76", faint = "#e3e7eb";

struct Point {
  double x = 0, y = 0;
};

struct Paint {
  std::string_view fill = "none";
  std::string_view stroke = "none";
  double width = 1;
  double opacity = 1;
  bool dashed = false;
};

enum class Anchor { start, middle, end };

struct Font {
  double size = 12;
  Anchor anchor = Anchor::start;
  std::string_view colour = ink;
  bool bold = false;
  /// Reads from bottom to top.
  bool upright = false;
};

/// A picture on a white ground, in pixels from the top left. All text is escaped.
class Canvas {
 public:
  void rectangle(Point corner, double width, double height, const Paint& paint, double radius = 0);
  void circle(Point centre, double radius, const Paint& paint);
  void line(std::span<const Point> points, const Paint& paint);
  void line(Point from, Point to, const Paint& paint);
  /// A start, then three points for each cubic Bezier piece.
  void curve(std::span<const Point> points, const Paint& paint);
  /// `at` is on the baseline.
  void text(Point at, std::string_view words, const Font& font = {});
  /// What is drawn until close() has its origin at `origin`, and shows `tooltip` under the pointer.
  void open(Point origin, std::string_view tooltip = {});
  void close();

  /// The whole document. `title` is for screen readers.
  std::string finish(double width, double height, std::string_view title) const;

 private:
  void path(std::span<const Point> points, char command, const Paint& paint);
  void end_shape(const Paint& paint);
  std::string body_;
};

}  // namespace credence::detail::svg
