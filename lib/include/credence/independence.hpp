#pragma once

#include <optional>
#include <string>
#include <vector>

#include "credence/evidence.hpp"
#include "credence/network.hpp"
#include "credence/options.hpp"

namespace credence {

/// Two disjoint sets of variables, and what is known when they are compared.
///
/// For the graph, an observed variable and a condition are alike. A likelihood or a set of states acts as an observed
/// child: it opens a collider and blocks no path. An intervention cuts the arcs into its variable.
struct IndependenceQuestion {
  std::vector<std::string> left{};
  std::vector<std::string> right{};
  /// Variables that are known, whatever their state: the question is asked in each context that they make.
  std::vector<std::string> conditions{};
  Evidence evidence{};
};

struct Independence {
  Network network;
  /// A shortest open path from the left set to the right; empty if they are d-separated.
  std::vector<VariableId> open_path{};
  /// Whether P(left, right) = P(left) P(right) in every context, each entry to 12 digits of its own size.
  /// Empty if only the graph was asked, and it does not tell.
  std::optional<bool> independent{};
  /// In bits, averaged over the contexts. Empty when `independent` is.
  std::optional<double> mutual_information{};

  bool d_separated() const { return open_path.empty(); }
};

/// What the graph alone says, in time linear in its size. Throws InputError.
Independence d_separation(const Network& network, const IndependenceQuestion& question);

/// What the graph and the numbers say. Throws InputError, ImpossibleEvidence and Cancelled; TooCostly only if the
/// graph does not settle the question.
Independence independence(const Network& network, const IndependenceQuestion& question, const Options& options = {});

/// The path with the direction of each arc: "Holmes <- Ice -> Watson".
std::string describe_path(const Network& network, const std::vector<VariableId>& path);

/// Variables in the order of declaration, or no set at all where none has the property asked for.
struct VariableSet {
  Network network;
  std::optional<std::vector<VariableId>> variables{};
};

/// The variables' parents, children and children's other parents, which d-separate them from all the rest.
VariableSet markov_blanket(const Network& network, const std::vector<std::string>& variables);

/// Further variables whose observation d-separates the two sets, and of which none can be left out. There is no such
/// set if, for one, an arc joins the two. Linear in the size of the graph.
VariableSet minimal_separator(const Network& network, const IndependenceQuestion& question);

}  // namespace credence
