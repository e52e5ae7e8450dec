#include "draw/placement.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <sstream>

#include "credence/error.hpp"
#include "draw/graphviz.hpp"

namespace credence::detail {
namespace {

using Box = Diagram::Box;
constexpr double inch = 72, margin = 16, arrow_length = 9;

Position centre(const Box& box) { return {box.x + box.width / 2, box.y + box.height / 2}; }

void centre_at(Box& box, Position at) {
  box.x = std::round(at.x - box.width / 2);
  box.y = std::round(at.y - box.height / 2);
}

Position between(Position a, Position b, double share) {
  return {std::lerp(a.x, b.x, share), std::lerp(a.y, b.y, share)};
}

/// Where the line from the box's centre toward a point crosses its border.
Position border_toward(const Box& box, Position point) {
  const Position from = centre(box);
  return between(from, point,
                 std::min(box.width / 2 / std::abs(point.x - from.x), box.height / 2 / std::abs(point.y - from.y)));
}

void join_straight(Diagram& diagram, Diagram::Arc& arc) {
  const Box &parent = diagram.boxes[arc.from], &child = diagram.boxes[arc.to];
  const Position start = border_toward(parent, centre(child));
  arc.tip = border_toward(child, centre(parent));
  const Position end = between(arc.tip, start, arrow_length / std::hypot(arc.tip.x - start.x, arc.tip.y - start.y));
  arc.curve = {start, between(start, end, 1.0 / 3), between(start, end, 2.0 / 3), end};
}

/// Graphviz ends a curve an arrowhead short of the box, pointing at it.
void add_tip(Diagram::Arc& arc) {
  const Position end = arc.curve.back();
  for (auto before = arc.curve.rbegin(); before != arc.curve.rend(); ++before) {
    const double distance = std::hypot(end.x - before->x, end.y - before->y);
    arc.tip = distance > 0 ? between(end, *before, -arrow_length / distance) : end;
    if (distance > 0) return;
  }
}

/// Moves everything to the top left, and sizes the diagram.
void frame(Diagram& diagram) {
  Position low{HUGE_VAL, HUGE_VAL}, high{-HUGE_VAL, -HUGE_VAL};
  const auto include = [&](Position p) {
    low = {std::min(low.x, std::floor(p.x)), std::min(low.y, std::floor(p.y))};
    high = {std::max(high.x, std::ceil(p.x)), std::max(high.y, std::ceil(p.y))};
  };
  for (const Box& box : diagram.boxes) {
    include({box.x, box.y});
    include({box.x + box.width, box.y + box.height});
  }
  for (const Diagram::Arc& arc : diagram.arcs) std::ranges::for_each(arc.curve, include);
  if (diagram.boxes.empty()) include({0, 0});
  const auto shift = [&](double& x, double& y) {
    x = std::round((x + margin - low.x) * 10) / 10;
    y = std::round((y + margin - low.y) * 10) / 10;
  };
  for (Box& box : diagram.boxes) shift(box.x, box.y);
  for (Diagram::Arc& arc : diagram.arcs) {
    for (Position& point : arc.curve) shift(point.x, point.y);
    shift(arc.tip.x, arc.tip.y);
  }
  diagram.width = high.x - low.x + 2 * margin;
  diagram.height = high.y - low.y + 2 * margin;
}

/// Sizes and arcs alone: none of the user's text goes to Graphviz.
std::string skeleton(const Diagram& diagram) {
  std::string graph =
      "digraph {\nnodesep=0.3; ranksep=0.55;\nnode [shape=box, fixedsize=true, label=\"\"];\nedge [arrowsize=0.8];\n";
  if (diagram.arcs.size() > 400) graph += "ranksep=1.2; nslimit=4; mclimit=0.5;\n";
  if (diagram.arcs.size() > 3000) graph += "splines=line;\n";
  for (std::size_t i = 0; i < diagram.boxes.size(); ++i) {
    graph += fmt::format("{} [width={:.4f}, height={:.4f}];\n", i, diagram.boxes[i].width / inch,
                         diagram.boxes[i].height / inch);
  }
  for (const Diagram::Arc& arc : diagram.arcs) graph += fmt::format("{} -> {};\n", arc.from, arc.to);
  return graph + "}\n";
}

Position read_point(std::istream& words) {
  Position point;
  words >> point.x >> point.y;
  return {point.x * inch, -point.y * inch};
}

}  // namespace

void place_by_graphviz(Diagram& diagram) {
  std::map<std::pair<std::size_t, std::size_t>, Diagram::Arc*> arcs;
  for (Diagram::Arc& arc : diagram.arcs) arcs[{arc.from, arc.to}] = &arc;
  std::istringstream plain(run_graphviz({"-Tplain"}, skeleton(diagram)));
  plain.imbue(std::locale::classic());
  std::size_t placed = 0;
  for (std::string kind, rest; plain >> kind; std::getline(plain, rest)) {
    std::size_t first = 0, second = 0, points = 0;
    if (kind == "node" && plain >> first) {
      centre_at(diagram.boxes.at(first), read_point(plain));
      ++placed;
    } else if (kind == "edge" && plain >> first >> second >> points) {
      Diagram::Arc& arc = *arcs.at({first, second});
      while (arc.curve.size() < points) arc.curve.push_back(read_point(plain));
    }
  }
  if (placed != diagram.boxes.size()) throw Error("Graphviz gave no layout");
  for (Diagram::Arc& arc : diagram.arcs) arc.curve.empty() ? join_straight(diagram, arc) : add_tip(arc);
  frame(diagram);
}

std::optional<std::string> place_at_positions(Diagram& diagram) {
  constexpr double gap = 28, emptiest = 400;
  std::vector<Box>& boxes = diagram.boxes;
  std::vector<Position> places;
  for (const Box& box : boxes) {
    const Variable& variable = diagram.network[box.variable];
    if (!variable.position) return variable.name + " has no position";
    places.push_back(*variable.position);
  }
  // Positions are in other tools' units and made for other tools' boxes: find the least scale that parts every pair.
  double scale = 0, farthest = 0, filled = 0;
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    filled += boxes[i].width * boxes[i].height;
    for (std::size_t j = 0; j < i; ++j) {
      const double dx = std::abs(places[i].x - places[j].x), dy = std::abs(places[i].y - places[j].y);
      scale = std::max(scale, std::min(((boxes[i].width + boxes[j].width) / 2 + gap) / dx,
                                       ((boxes[i].height + boxes[j].height) / 2 + gap) / dy));
      farthest = std::max({farthest, dx, dy});
    }
  }
  if (!(std::pow(scale * farthest, 2) <= emptiest * filled)) return "some positions are the same, or nearly";
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    centre_at(boxes[i], {(places[i].x - places[0].x) * scale, (places[i].y - places[0].y) * scale});
  }
  for (Diagram::Arc& arc : diagram.arcs) join_straight(diagram, arc);
  frame(diagram);
  return std::nullopt;
}

}  // namespace credence::detail
