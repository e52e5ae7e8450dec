#include <array>

#include "draw/scene.hpp"
#include "io/svg.hpp"

namespace credence::detail {
namespace {

using svg::Anchor;
using svg::Canvas;
using svg::Point;
constexpr double padding = Diagram::padding, header = Diagram::header_height, corner = 6;

void draw_arc(Canvas& canvas, const Diagram::Arc& arc, bool cut) {
  std::vector<Point> curve;
  curve.reserve(arc.curve.size());
  for (const Position& point : arc.curve) curve.push_back({point.x, point.y});
  const double opacity = cut ? 0.45 : 1;
  canvas.curve(curve, {.stroke = arc_colour, .width = 1.3, .opacity = opacity, .dashed = cut});
  const Point base = curve.back(), wing{0.42 * (arc.tip.y - base.y), 0.42 * (base.x - arc.tip.x)};
  const std::array<Point, 3> head{
      {{base.x + wing.x, base.y + wing.y}, {arc.tip.x, arc.tip.y}, {base.x - wing.x, base.y - wing.y}}};
  canvas.line(head, {.fill = arc_colour, .opacity = opacity});
}

void draw_rows(Canvas& canvas, const Diagram::Box& box, const BoxContent& content) {
  const double left = box.width - padding - Diagram::bar_width;
  for (std::size_t i = 0; i < box.labels.size(); ++i) {
    const double top = header + padding / 2 + Diagram::row_height * static_cast<double>(i), baseline = top + 13;
    canvas.text({padding, baseline}, content.sign(i), {.size = 11});
    canvas.text({padding + 14, baseline}, box.labels[i], {.size = 11});
    canvas.text({left - 6, baseline}, content.figures[i], {.size = 11, .anchor = Anchor::end});
    canvas.rectangle({left, top + 3}, Diagram::bar_width, 12, {.fill = track_colour});
    if (content.bars[i] > 0)
      canvas.rectangle({left, top + 3}, Diagram::bar_width * content.bars[i], 12, {.fill = content.bar_colour()});
  }
}

void draw_histogram(Canvas& canvas, const Diagram::Box& box, const BoxContent& content) {
  const double floor = box.height - 22, tallest = floor - header - padding, right = box.width - padding;
  const double step = (right - padding) / static_cast<double>(content.bars.size());
  std::vector<Point> outline{{padding, floor}};
  for (const double column : content.bars) {
    const double x = outline.back().x, y = floor - tallest * column;
    outline.insert(outline.end(), {{x, y}, {x + step, y}});
  }
  outline.push_back({right, floor});
  canvas.line(outline, {.fill = content.bar_colour()});
  canvas.line({padding, floor}, {right, floor}, {.stroke = border_colour});
  canvas.text({box.width / 2, floor + 15}, content.figures[0], {.size = 11, .anchor = Anchor::middle});
}

void draw_box(Canvas& canvas, const Variable& variable, const Diagram::Box& box, const BoxContent& content) {
  const bool marked = content.mark != BoxContent::Mark::none;
  canvas.open({box.x, box.y}, variable.name + (variable.description.empty() ? "" : ": " + variable.description));
  canvas.rectangle({0, 0}, box.width, box.height, {.fill = "#fff"}, corner);
  canvas.rectangle({0, 0}, box.width, header, {.fill = content.header_colour()}, corner);
  if (box.height > header) canvas.rectangle({0, header - corner}, box.width, corner, {.fill = content.header_colour()});
  canvas.rectangle({0, 0}, box.width, box.height,
                   {.stroke = marked ? content.header_colour() : border_colour, .width = marked ? 2.0 : 1.0}, corner);
  canvas.text({padding, 17.5}, box.heading, {.size = 12, .colour = content.heading_colour(), .bold = true});
  if (box.hidden_neighbours > 0) {
    canvas.text({box.width - padding, 17.5}, "+" + std::to_string(box.hidden_neighbours),
                {.size = 10, .anchor = Anchor::end, .colour = content.heading_colour()});
  }
  box.histogram ? draw_histogram(canvas, box, content) : draw_rows(canvas, box, content);
  canvas.close();
}

}  // namespace

std::string scene_svg(const Scene& scene) {
  const Diagram& diagram = scene.diagram;
  Canvas canvas;
  for (const Diagram::Arc& arc : diagram.arcs) draw_arc(canvas, arc, scene.cut(arc));
  for (std::size_t i = 0; i < diagram.boxes.size(); ++i) {
    draw_box(canvas, diagram.network[diagram.boxes[i].variable], diagram.boxes[i], scene.contents[i]);
  }
  double height = diagram.height;
  for (const std::string& line : scene.caption) {
    canvas.text({16, height + 8}, line, {.colour = svg::muted});
    height += 18;
  }
  const std::string& name = diagram.network.info().name;
  return canvas.finish(scene.width, height + (scene.caption.empty() ? 0 : 4), name.empty() ? "Bayesian network" : name);
}

}  // namespace credence::detail
