#include "model/separation.hpp"

#include <algorithm>
#include <limits>

#include "credence/error.hpp"

namespace credence {
namespace {

using detail::Sides;
using Marks = std::vector<bool>;

Marks with(Marks marks, std::span<const VariableId> variables) {
  for (const VariableId v : variables) marks[v] = true;
  return marks;
}

std::vector<VariableId> marked(const Marks& marks) {
  std::vector<VariableId> variables;
  for (VariableId v = 0; v < marks.size(); ++v) {
    if (marks[v]) variables.push_back(v);
  }
  return variables;
}

Marks known_variables(const Sides& sides) {
  Marks known(sides.context.network.size());
  for (VariableId v = 0; v < known.size(); ++v) known[v] = sides.context.observed[v] != unobserved;
  return with(std::move(known), sides.conditions);
}

/// The marked variables, those with a likelihood, and the ancestors of both.
Marks ancestors_of_evidence(const detail::Context& context, Marks marks) {
  for (const detail::Likelihood& likelihood : context.likelihoods) marks[likelihood.variable] = true;
  const auto order = context.network.topological_order();
  for (auto v = order.rbegin(); v != order.rend(); ++v) {
    if (marks[*v]) marks = with(std::move(marks), context.network.parents(*v));
  }
  return marks;
}

/// Breadth-first search along open paths (Shachter 1998, "Bayes-Ball"). A step is a variable and the way in: 2v from
/// a child, 2v + 1 from a parent.
class OpenPaths {
 public:
  /// A path passes a collider only if it `opens`, and any other variable unless it `blocks`.
  OpenPaths(const Network& network, std::span<const VariableId> sources, const Marks& blocks, const Marks& opens)
      : previous_(2 * network.size(), unseen) {
    for (const VariableId v : sources) visit(2 * std::size_t{v}, start);
    for (std::size_t next = 0; next < queue_.size(); ++next) {
      const std::size_t step = queue_[next];
      const auto v = static_cast<VariableId>(step / 2);
      if (step % 2 == 1 ? opens[v] : !blocks[v]) {
        for (const VariableId parent : network.parents(v)) visit(2 * std::size_t{parent}, step);
      }
      if (blocks[v]) continue;
      for (const VariableId child : network.children(v)) visit(2 * std::size_t{child} + 1, step);
    }
  }

  bool reaches(std::size_t v) const { return previous_[2 * v] != unseen || previous_[2 * v + 1] != unseen; }

  /// No variable comes twice: a walk that returned to one could be cut short there and stay open.
  std::vector<VariableId> shortest_to(const Marks& goals) const {
    const auto last = std::ranges::find_if(queue_, [&](std::size_t step) { return goals[step / 2]; });
    std::vector<VariableId> path;
    for (std::size_t step = last == queue_.end() ? start : *last; step != start; step = previous_[step]) {
      path.push_back(static_cast<VariableId>(step / 2));
    }
    std::ranges::reverse(path);
    return path;
  }

 private:
  static constexpr std::size_t unseen = std::numeric_limits<std::size_t>::max(), start = unseen - 1;

  void visit(std::size_t step, std::size_t from) {
    if (previous_[step] != unseen) return;
    previous_[step] = from;
    queue_.push_back(step);
  }

  std::vector<std::size_t> previous_, queue_;
};

/// The variables that are not yet `taken`, which they then are.
std::vector<VariableId> take(const std::vector<VariableId>& variables, Marks& taken) {
  std::vector<VariableId> fresh;
  for (const VariableId v : variables) {
    if (!taken[v]) fresh.push_back(v);
    taken[v] = true;
  }
  return fresh;
}

}  // namespace

Sides detail::resolve(const Network& network, const IndependenceQuestion& question) {
  const std::vector<VariableId> left = network.ids(question.left), right = network.ids(question.right);
  if (left.empty() || right.empty()) throw InputError("independence needs at least one variable on each side");
  const Marks on_left = with(Marks(network.size()), left);
  for (const VariableId v : right) {
    if (on_left[v]) throw InputError(network[v].name + " is on both sides; expected two sets with nothing in common");
  }
  Sides sides{resolve(network, question.evidence)};
  Marks taken = known_variables(sides);
  sides.conditions = take(network.ids(question.conditions), taken);
  sides.left = take(left, taken);
  sides.right = take(right, taken);
  return sides;
}

std::vector<VariableId> detail::open_path(const Sides& sides) {
  const Marks known = known_variables(sides);
  const OpenPaths paths(sides.context.network, sides.left, known, ancestors_of_evidence(sides.context, known));
  return paths.shortest_to(with(Marks(known.size()), sides.right));
}

std::string describe_path(const Network& network, const std::vector<VariableId>& path) {
  std::string text;
  for (std::size_t i = 0; i < path.size(); ++i) {
    if (i > 0) text += std::ranges::count(network.parents(path[i]), path[i - 1]) > 0 ? " -> " : " <- ";
    text += network[path[i]].name;
  }
  return text;
}

VariableSet markov_blanket(const Network& network, const std::vector<std::string>& variables) {
  const std::vector<VariableId> members = network.ids(variables);
  Marks blanket = with(Marks(network.size()), members);
  for (const VariableId v : members) blanket = with(std::move(blanket), network.children(v));
  for (const VariableId v : marked(blanket)) blanket = with(std::move(blanket), network.parents(v));
  for (const VariableId v : members) blanket[v] = false;
  return {network, marked(blanket)};
}

// Van der Zander and Liskiewicz (2019): if any set separates, the ancestors of all that is named do. Those of them
// that can be reached from one side suffice, and those of these that can be reached from the other are all needed.
VariableSet minimal_separator(const Network& network, const IndependenceQuestion& question) {
  const Sides sides = detail::resolve(network, question);
  const Marks known = known_variables(sides), named = with(with(known, sides.left), sides.right);
  const Marks ancestors = ancestors_of_evidence(sides.context, named);
  Marks separator(network.size());
  for (VariableId v = 0; v < network.size(); ++v) separator[v] = ancestors[v] && !named[v];
  for (const auto& [from, to] : {std::pair(&sides.left, &sides.right), std::pair(&sides.right, &sides.left)}) {
    const OpenPaths paths(sides.context.network, *from, with(known, marked(separator)), ancestors);
    if (std::ranges::any_of(*to, [&](VariableId v) { return paths.reaches(v); })) return {network};
    for (VariableId v = 0; v < network.size(); ++v) separator[v] = separator[v] && paths.reaches(v);
  }
  return {network, marked(separator)};
}

}  // namespace credence
