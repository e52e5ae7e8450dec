#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "credence/draw.hpp"
#include "credence/error.hpp"
#include "draw/placement.hpp"
#include "io/svg.hpp"

namespace credence {
namespace {

using detail::svg::fit;
using detail::svg::text_width;

constexpr std::size_t most_boxes = 5000, most_arcs = 20000, most_rows = 24;

std::vector<bool> neighbourhood(const Network& network, const DrawOptions& options) {
  if (options.radius < 0) throw InputError(fmt::format("the radius is {}; expected 0 or more", options.radius));
  std::vector<bool> shown(network.size(), options.around.empty());
  std::vector<VariableId> ring = network.ids(options.around);
  for (int distance = 0; distance <= options.radius && !ring.empty(); ++distance) {
    std::vector<VariableId> next;
    for (const VariableId id : ring) {
      if (shown[id]) continue;
      shown[id] = true;
      next.insert(next.end(), network.parents(id).begin(), network.parents(id).end());
      next.insert(next.end(), network.children(id).begin(), network.children(id).end());
    }
    ring = std::move(next);
  }
  return shown;
}

Diagram::Box sized_box(const Network& network, VariableId id, bool bars, const std::vector<bool>& shown) {
  constexpr double bold = 13, plain = 11, tick = 14, badge = 26;
  const Variable& variable = network[id];
  Diagram::Box box{.variable = id, .height = Diagram::header_height};
  box.heading = fit(variable.title.empty() ? variable.name : variable.title, bold, 420);
  const auto hidden = [&](VariableId other) { return !shown[other]; };
  box.hidden_neighbours =
      std::ranges::count_if(network.parents(id), hidden) + std::ranges::count_if(network.children(id), hidden);
  double inner = text_width(box.heading, bold) + (box.hidden_neighbours ? badge : 0);
  box.histogram = bars && variable.states.size() > most_rows;
  if (box.histogram) {
    inner = std::max(inner, 176.0);
    box.height += Diagram::histogram_height;
  } else if (bars) {
    for (const std::string& state : variable.states) {
      box.labels.push_back(fit(state, plain, 300));
      inner =
          std::max(inner, tick + text_width(box.labels.back(), plain) + 6 + Diagram::figure_width + Diagram::bar_width);
    }
    box.height += Diagram::row_height * static_cast<double>(box.labels.size()) + Diagram::padding;
  }
  box.width = 2 * std::ceil(inner / 2 + Diagram::padding);
  return box;
}

void check_size(std::size_t count, std::size_t most, std::string_view things) {
  if (count <= most) return;
  throw TooCostly(fmt::format("the picture would have {} {}, and the limit is {}; draw a part with --around VARIABLE",
                              count, things, most));
}

}  // namespace

Diagram lay_out(const Network& network, const DrawOptions& options) {
  const std::vector<bool> shown = neighbourhood(network, options);
  check_size(std::count(shown.begin(), shown.end(), true), most_boxes, "boxes");
  Diagram diagram{network};
  std::vector<std::size_t> place(network.size());
  for (VariableId id = 0; id < network.size(); ++id) {
    place[id] = diagram.boxes.size();
    if (shown[id]) diagram.boxes.push_back(sized_box(network, id, options.bars, shown));
  }
  for (const Diagram::Box& box : diagram.boxes) {
    for (const VariableId parent : network.parents(box.variable)) {
      if (shown[parent]) diagram.arcs.push_back({place[parent], place[box.variable]});
    }
  }
  check_size(diagram.arcs.size(), most_arcs, "arcs");
  if (options.placement != Placement::graphviz) {
    const std::optional<std::string> obstacle = detail::place_at_positions(diagram);
    if (!obstacle) return diagram;
    if (options.placement == Placement::positions)
      throw InputError("cannot draw at the file's positions: " + *obstacle);
  }
  detail::place_by_graphviz(diagram);
  return diagram;
}

}  // namespace credence
