#include "io/svg.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <iterator>

#include "credence/files.hpp"
#include "model/utf8.hpp"

namespace credence::detail::svg {
namespace {

/// In ems. A character of several bytes is charged to its first; those from U+3000 on are square.
double advance(char c) {
  const auto among = [c](std::string_view set) { return set.find(c) != std::string_view::npos; };
  const auto byte = static_cast<unsigned char>(c);
  if (byte >= 0x80) return byte >= 0xF0 ? 1.3 : byte >= 0xE2 ? 1.05 : byte >= 0xC0 ? 0.75 : 0;
  if (among("ijl'|")) return 0.25;
  if (among(" .,:;!/\\[]()-ftrI\"`{}")) return 0.34;
  if (among("mwMW@%")) return 0.95;
  if (c >= 'A' && c <= 'Z') return 0.74;
  return among("&+<=>~") ? 0.67 : 0.57;
}

double rounded(double pixels) { return std::round(pixels * 100) / 100 + 0.0; }

}  // namespace

std::string escape(std::string_view text) {
  if (!is_utf8(text)) return escape(decode_text(std::string(text)));
  constexpr std::string_view special = "&<>\"'";
  constexpr std::array<std::string_view, 5> entities{"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
  std::string safe;
  for (const char c : text) {
    if (const std::size_t which = special.find(c); which != std::string_view::npos) {
      safe += entities[which];
    } else {
      safe += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
    }
  }
  for (const std::string_view barred : {"\uFFFE", "\uFFFF"}) {
    for (std::size_t at = 0; (at = safe.find(barred, at)) != std::string::npos;)
      safe.replace(at, barred.size(), "\uFFFD");
  }
  return safe;
}

double text_width(std::string_view text, double size) {
  double ems = 0;
  for (const char c : text) ems += advance(c);
  return ems * size;
}

std::string fit(std::string_view text, double size, double width) {
  if (text_width(text, size) <= width) return std::string(text);
  std::size_t length = 0;
  for (double used = size; length < text.size(); ++length) {
    used += advance(text[length]) * size;
    if (used > width) break;
  }
  return std::string(text.substr(0, length)) + "…";
}

std::string_view colour(std::size_t index) {
  constexpr std::array<std::string_view, 6> palette{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"};
  return palette[index % palette.size()];
}

void Canvas::end_shape(const Paint& paint) {
  auto out = std::back_inserter(body_);
  fmt::format_to(out, R"( fill="{}")", paint.fill);
  if (paint.stroke != "none") fmt::format_to(out, R"( stroke="{}" stroke-width="{}")", paint.stroke, paint.width);
  if (paint.opacity < 1) fmt::format_to(out, R"( opacity="{}")", paint.opacity);
  body_ += paint.dashed ? " stroke-dasharray=\"6 4\"/>\n" : "/>\n";
}

void Canvas::rectangle(Point corner, double width, double height, const Paint& paint, double radius) {
  body_ += fmt::format(R"(<rect x="{}" y="{}" width="{}" height="{}")", rounded(corner.x), rounded(corner.y),
                       rounded(width), rounded(height));
  if (radius > 0) body_ += fmt::format(R"( rx="{}")", radius);
  end_shape(paint);
}

void Canvas::circle(Point centre, double radius, const Paint& paint) {
  body_ += fmt::format(R"(<circle cx="{}" cy="{}" r="{}")", rounded(centre.x), rounded(centre.y), radius);
  end_shape(paint);
}

void Canvas::path(std::span<const Point> points, char command, const Paint& paint) {
  if (points.size() < 2) return;
  body_ += "<path d=\"";
  for (std::size_t i = 0; i < points.size(); ++i) {
    const char lead = i == 0 ? 'M' : i == 1 ? command : ' ';
    fmt::format_to(std::back_inserter(body_), "{}{},{}", lead, rounded(points[i].x), rounded(points[i].y));
  }
  body_ += '"';
  end_shape(paint);
}

void Canvas::line(std::span<const Point> points, const Paint& paint) { path(points, 'L', paint); }
void Canvas::line(Point from, Point to, const Paint& paint) { line(std::array{from, to}, paint); }
void Canvas::curve(std::span<const Point> points, const Paint& paint) { path(points, 'C', paint); }

void Canvas::text(Point at, std::string_view words, const Font& font) {
  if (words.empty()) return;
  const double x = rounded(at.x), y = rounded(at.y);
  body_ += fmt::format(R"(<text x="{}" y="{}" font-size="{}" fill="{}")", x, y, font.size, font.colour);
  if (font.anchor != Anchor::start)
    body_ += font.anchor == Anchor::end ? R"( text-anchor="end")" : R"( text-anchor="middle")";
  if (font.bold) body_ += R"( font-weight="bold")";
  if (font.upright) body_ += fmt::format(" transform=\"rotate(-90 {} {})\"", x, y);
  body_ += ">" + escape(words) + "</text>\n";
}

void Canvas::open(Point origin, std::string_view tooltip) {
  body_ += fmt::format("<g transform=\"translate({} {})\">\n", rounded(origin.x), rounded(origin.y));
  if (!tooltip.empty()) body_ += "<title>" + escape(tooltip) + "</title>\n";
}

void Canvas::close() { body_ += "</g>\n"; }

std::string Canvas::finish(double width, double height, std::string_view title) const {
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" role="img" )"
      R"(aria-label="{2}" font-family="Helvetica, Arial, 'Liberation Sans', sans-serif" stroke-linejoin="round">)"
      "\n<rect width=\"{0}\" height=\"{1}\" fill=\"#fff\"/>\n{3}</svg>\n",
      std::ceil(width), std::ceil(height), escape(title), body_);
}

}  // namespace credence::detail::svg
