#pragma once

#include <optional>
#include <string>
#include <vector>

#include "credence/query.hpp"

// Pictures of a network. Graphviz's `dot` program, if it is needed, is run from the PATH; without it they throw Error.

namespace credence {

enum class Placement {
  /// The file's positions if every variable has a usable one, and otherwise Graphviz.
  automatic,
  graphviz,
  /// The file's positions, spread until no boxes overlap.
  positions,
};

struct DrawOptions {
  /// Shows only these variables and those within `radius` arcs of them. The probabilities still use the whole network.
  std::vector<std::string> around{};
  int radius = 1;
  Placement placement = Placement::automatic;
  /// False draws the structure alone, which needs no inference.
  bool bars = true;
};

/// Where everything goes, in pixels from the top left. It does not depend on the evidence.
struct Diagram {
  static constexpr double header_height = 26, row_height = 18, histogram_height = 72, bar_width = 64, figure_width = 48,
                          padding = 8;

  struct Box {
    VariableId variable = 0;
    /// Of the top left corner.
    double x = 0, y = 0;
    double width = 0, height = 0;
    /// The title or name, and each state, cut short where very long. No state is listed beside a histogram.
    std::string heading{};
    std::vector<std::string> labels{};
    /// There are too many states for a row each.
    bool histogram = false;
    /// Parents and children that the diagram leaves out.
    std::size_t hidden_neighbours = 0;
  };

  struct Arc {
    /// Places in `boxes`.
    std::size_t from = 0, to = 0;
    /// A start, then three points for each cubic Bezier piece. The arrowhead runs on from the last to `tip`.
    std::vector<Position> curve{};
    Position tip{};
  };

  Network network;
  double width = 0, height = 0;
  std::vector<Box> boxes{};
  std::vector<Arc> arcs{};
};

/// Throws InputError, and TooCostly for more than 5,000 boxes or 20,000 arcs, or after a minute in Graphviz.
Diagram lay_out(const Network& network, const DrawOptions& options = {});

/// With each variable's name and states, so that a page can draw it.
std::string to_json(const Diagram& diagram);

/// One variable's description and table, which is cut short after `most_entries` numbers.
std::string to_json(const Network& network, VariableId variable, std::size_t most_entries);

enum class PictureFormat { svg, png, dot };

/// The bytes of a picture with posterior bars and the evidence marked. Throws as lay_out() and posterior() do.
std::string draw(const Network& network, const Evidence& evidence = {}, PictureFormat format = PictureFormat::svg,
                 const DrawOptions& drawing = {}, const Options& options = {});

}  // namespace credence
