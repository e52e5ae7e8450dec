#include "credence/draw.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "credence/numeric.hpp"
#include "draw/graphviz.hpp"
#include "draw/scene.hpp"
#include "io/svg.hpp"
#include "model/context.hpp"

namespace credence {
namespace detail {

std::string_view BoxContent::sign(std::size_t state) const {
  if (static_cast<StateId>(state) != chosen) return mark == Mark::weighed ? "~" : "";
  return mark == Mark::set ? "►" : "●";
}

namespace {

/// Only certainty shows as 0% or 100%.
std::string percent(double p) {
  if (p == 0 || p == 1) return p == 0 ? "0%" : "100%";
  return p < 0.0005 ? "<0.1%" : p >= 0.9995 ? ">99.9%" : fmt::format("{:.1f}%", 100 * p);
}

std::string histogram_caption(const Marginal& marginal, const BoxContent& content) {
  const std::vector<std::string>& states = marginal.variable().states;
  if (content.chosen != unobserved) return fmt::format("{} {}", content.sign(content.chosen), states[content.chosen]);
  const std::string sign = content.mark == BoxContent::Mark::weighed ? "~ " : "";
  if (const auto summary = summarise(marginal)) {
    const double mean = std::abs(summary->mean()) < 1e-9 * summary->sd() ? 0 : summary->mean();
    return fmt::format("{}mean {:.4g}, sd {:.3g}", sign, mean, summary->sd());
  }
  const auto best = std::ranges::max_element(marginal.probabilities);
  return fmt::format("{}{} {}", sign, percent(*best), states[best - marginal.probabilities.begin()]);
}

void mark_evidence(Scene& scene, const Evidence& evidence) {
  using Mark = BoxContent::Mark;
  const Network& network = scene.diagram.network;
  const Context context = resolve(network, evidence);
  std::vector<Mark> marks(network.size(), Mark::none);
  for (const Finding& finding : evidence.findings()) {
    const VariableId id = network.id(finding.variable);
    if (marks[id] != Mark::set) marks[id] = context.observed[id] == unobserved ? Mark::weighed : Mark::observed;
    if (finding.kind == Finding::Kind::intervention) marks[id] = Mark::set;
  }
  for (const Diagram::Box& box : scene.diagram.boxes) {
    scene.contents.push_back({marks[box.variable], context.observed[box.variable]});
  }
}

/// Returns the log probability of the evidence.
double fill_bars(Scene& scene, const Evidence& evidence, const Options& options) {
  const Diagram& diagram = scene.diagram;
  std::vector<std::string> targets;
  for (const Diagram::Box& box : diagram.boxes) targets.push_back(diagram.network[box.variable].name);
  const Posterior answer = posterior(diagram.network, evidence, targets, options);
  for (std::size_t i = 0; i < targets.size(); ++i) {
    const Marginal& marginal = answer.marginals[i];
    BoxContent& content = scene.contents[i];
    if (diagram.boxes[i].histogram) {
      content.bars = histogram(marginal, 60);
      content.figures = {
          svg::fit(histogram_caption(marginal, content), 11, diagram.boxes[i].width - 2 * Diagram::padding)};
    } else {
      content.bars = marginal.probabilities;
      for (const double p : content.bars) content.figures.push_back(percent(p));
    }
  }
  return answer.log10_evidence;
}

void write_caption(Scene& scene, const Evidence& evidence, std::optional<double> log10_evidence) {
  std::vector<std::string> phrases;
  for (const Finding& finding : evidence.findings()) {
    phrases.push_back((phrases.empty() ? "Given " : "") + to_string(finding) + ",");
  }
  phrases.back().back() = '.';
  if (const auto log = log10_evidence) {
    phrases.push_back("P(evidence) = " + (std::abs(*log) < 300 ? fmt::format("{:.3g}", std::pow(10, *log))
                                                               : fmt::format("10^{:.1f}", *log)));
  }
  scene.width = std::max(scene.width, 260.0);
  const double room = scene.width - 32;
  for (const std::string& phrase : phrases) {
    if (scene.caption.empty() || svg::text_width(scene.caption.back() + " " + phrase, 12) > room) {
      scene.caption.push_back(svg::fit(phrase, 12, room));
    } else {
      scene.caption.back() += " " + phrase;
    }
  }
}

/// Twice the size for a sharp picture, within what Cairo can hold and people can open.
std::string scene_png(const Scene& scene) {
  const double width = scene.width, height = scene.diagram.height + 18 * static_cast<double>(scene.caption.size());
  const double zoom = std::min({2.0, 30000 / std::max(width, height), std::sqrt(6e7 / (width * height))});
  return run_graphviz({"-Kneato", "-n2", "-Tpng", fmt::format("-Gdpi={:.2f}", 72 * zoom)}, scene_dot(scene));
}

}  // namespace
}  // namespace detail

std::string draw(const Network& network, const Evidence& evidence, PictureFormat format, const DrawOptions& drawing,
                 const Options& options) {
  detail::Scene scene{lay_out(network, drawing)};
  scene.width = scene.diagram.width;
  detail::mark_evidence(scene, evidence);
  std::optional<double> log10_evidence;
  if (drawing.bars) log10_evidence = detail::fill_bars(scene, evidence, options);
  if (!evidence.findings().empty()) detail::write_caption(scene, evidence, log10_evidence);
  if (format == PictureFormat::png) return detail::scene_png(scene);
  return format == PictureFormat::svg ? detail::scene_svg(scene) : detail::scene_dot(scene);
}

}  // namespace credence
