#include <strings.h>
#include <unistd.h>

#include <algorithm>

#include "drawing.hpp"
#include "inputs.hpp"
#include "output.hpp"

namespace credence::cli {
namespace {

constexpr Parameter around{"--around", "X", "Show only this variable and its neighbours", Parameter::Arity::repeated};
constexpr Parameter radius{"--radius", "N", "How many arcs away a neighbour may be; default: 1"};
constexpr Parameter no_bars{.name = "--no-bars", .help = "Draw the structure alone, with no inference"};
constexpr Parameter format{"--format", "svg|png|dot", "Default: the output file's extension, or svg"};

PictureFormat read_format(const Arguments& arguments) {
  std::filesystem::path file = arguments.text(output_option);
  if (file.extension() == ".gz") file.replace_extension();
  const std::string name = arguments.has(format) ? "." + arguments.text(format) : file.extension().string();
  const auto is = [&](const char* extension) { return strcasecmp(name.c_str(), extension) == 0; };
  if (is(".png")) return PictureFormat::png;
  if (is(".dot") || is(".gv")) return PictureFormat::dot;
  if (!is(".svg") && !is("")) arguments.reject(output_option, "a name that ends in .svg, .png or .dot");
  return PictureFormat::svg;
}

void run(const Arguments& arguments) {
  const PictureFormat picture = read_format(arguments);
  if (!arguments.has(output_option) && picture != PictureFormat::dot && isatty(STDOUT_FILENO) != 0) {
    throw UsageError("name a file for the picture, as in -o network.svg");
  }
  if (arguments.has(radius) && !arguments.has(around)) throw UsageError("--radius needs --around");
  const DrawOptions drawing{.around = arguments.all(around),
                            .radius = static_cast<int>(std::min<std::uint64_t>(arguments.count(radius, 1), INT32_MAX)),
                            .placement = read_placement(arguments),
                            .bars = !arguments.has(no_bars)};
  const Network network = read_network(arguments);
  const std::string bytes = draw(network, read_evidence(arguments, network), picture, drawing, read_options(arguments));
  Output output(arguments);
  output.write(bytes);
  output.finish();
}

}  // namespace

Command draw_command() {
  return {
      .name = "draw",
      .summary = "Draw the network with its posteriors, as SVG, PNG or DOT",
      .parameters = join({{network_argument},
                          evidence_parameters(),
                          {around, radius, layout_option, no_bars, format, output_option},
                          resource_parameters()}),
      .examples =
          {
              {"The network, given an observation", "networks/icy_road.yaml --given Watson=yes -o icy_road.svg"},
              {"One variable and its neighbours", "networks/item_response.yaml --around Ann --radius 2 -o ann.png"},
          },
      .run = run,
  };
}

}  // namespace credence::cli
