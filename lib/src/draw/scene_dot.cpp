#include <fmt/core.h>

#include <cmath>

#include "draw/scene.hpp"
#include "io/svg.hpp"

namespace credence::detail {
namespace {

std::string backslashed(std::string_view text, std::string_view special) {
  std::string safe;
  for (const char c : text) {
    if (special.find(c) != std::string_view::npos) safe += '\\';
    safe += c;
  }
  return safe;
}

/// Graphviz expands \N and its like even inside HTML labels, and refuses an empty element.
std::string label_text(std::string_view text) { return text.empty() ? " " : backslashed(svg::escape(text), "\\"); }

/// The name, where that is short enough for every version of Graphviz.
std::string node_id(const Diagram& diagram, std::size_t box) {
  const std::string& name = diagram.network[diagram.boxes[box].variable].name;
  return '"' + (name.size() > 1000 ? fmt::format("\\#{}", box) : backslashed(name, "\\\"")) + '"';
}

std::string block(double width, double height, std::string_view colour) {
  if (width < 1 || height < 1) return "";
  return fmt::format(R"(<td fixedsize="true" width="{}" height="{}" bgcolor="{}"></td>)", width, height, colour);
}

constexpr std::string_view bare_table = R"(<table border="0" cellspacing="0" cellpadding="0">)";

std::string rows(const Diagram::Box& box, const BoxContent& content) {
  if (box.labels.empty()) return "";
  const double label_width = box.width - Diagram::figure_width - Diagram::bar_width - 22;
  const std::string gap = R"(<tr><td colspan="4" height="4"></td></tr>)";
  std::string html = gap;
  for (std::size_t i = 0; i < box.labels.size(); ++i) {
    const double filled = std::round(Diagram::bar_width * content.bars[i]);
    html += fmt::format(
        R"(<tr><td width="18" height="{}">{}</td><td align="left" width="{}">{}</td><td align="right" width="{}">{}</td>)"
        R"(<td fixedsize="true" width="{}" height="16">{}<tr>{}{}</tr></table></td></tr>)",
        Diagram::row_height, label_text(content.sign(i)), label_width, label_text(box.labels[i]),
        Diagram::figure_width - 4, label_text(content.figures[i]), Diagram::bar_width + 6, bare_table,
        block(filled, 12, content.bar_colour()), block(Diagram::bar_width - filled, 12, track_colour));
  }
  return html + gap;
}

std::string histogram(const Diagram::Box& box, const BoxContent& content) {
  constexpr double tallest = 49;
  const double width = std::floor((box.width - 8) / static_cast<double>(content.bars.size()));
  std::string columns;
  for (const double column : content.bars) {
    const double filled = std::max(1.0, std::round(tallest * column));
    columns += fmt::format("<td>{}<tr>{}</tr><tr>{}</tr></table></td>", bare_table,
                           block(width, tallest + 1 - filled, "#ffffff"), block(width, filled, content.bar_colour()));
  }
  return fmt::format(R"(<tr><td colspan="4">{}<tr>{}</tr></table></td></tr><tr><td colspan="4">{}</td></tr>)",
                     bare_table, columns, label_text(content.figures[0]));
}

std::string label(const Diagram::Box& box, const BoxContent& content) {
  const std::string hidden = box.hidden_neighbours ? fmt::format("  +{}", box.hidden_neighbours) : "";
  return fmt::format(R"(<table border="1" color="{}" bgcolor="#ffffff" cellborder="0" cellspacing="0" cellpadding="2">)"
                     R"(<tr><td colspan="4" align="left" width="{}" height="24" cellpadding="5" bgcolor="{}">)"
                     R"(<font color="{}" point-size="12"><b>{}</b>{}</font></td></tr>{}</table>)",
                     border_colour, box.width - 2, content.header_colour(), content.heading_colour(),
                     label_text(box.heading), hidden, box.histogram ? histogram(box, content) : rows(box, content));
}

}  // namespace

std::string scene_dot(const Scene& scene) {
  const Diagram& diagram = scene.diagram;
  const auto point = [&](Position p) { return fmt::format("{:.1f},{:.1f}", p.x, diagram.height - p.y); };
  std::string dot = fmt::format(
      "digraph {{\n  graph [fontname=Arial, fontsize=12, labeljust=l, pad=0.2];\n"
      "  node [shape=plain, fontname=Arial, fontsize=11, fontcolor=\"{}\"];\n  edge [color=\"{}\", "
      "arrowsize=0.8];\n",
      svg::ink, arc_colour);
  if (!scene.caption.empty()) {
    dot += "  label=<";
    for (const std::string& line : scene.caption) dot += "<br align=\"left\"/>" + label_text(line);
    dot += "<br align=\"left\"/>>;\n";
  }
  for (std::size_t i = 0; i < diagram.boxes.size(); ++i) {
    const Diagram::Box& box = diagram.boxes[i];
    dot += fmt::format("  {} [pos=\"{}\", label=<{}>];\n", node_id(diagram, i),
                       point({box.x + box.width / 2, box.y + box.height / 2}), label(box, scene.contents[i]));
  }
  for (const Diagram::Arc& arc : diagram.arcs) {
    dot += fmt::format("  {} -> {} [pos=\"e,{}", node_id(diagram, arc.from), node_id(diagram, arc.to), point(arc.tip));
    for (const Position& control : arc.curve) dot += " " + point(control);
    dot += scene.cut(arc) ? "\", style=dashed];\n" : "\"];\n";
  }
  return dot + "}\n";
}

}  // namespace credence::detail
