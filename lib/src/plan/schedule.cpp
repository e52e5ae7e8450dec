#include "plan/schedule.hpp"

#include "plan/arena_layout.hpp"

namespace credence::detail {
namespace {

using Kind = Schedule::Step::Kind;
using Role = Schedule::Table::Role;
using Table = Schedule::Table;

/// A table is looked at for rescaling once this many leaves have gone into it since the last look.
constexpr std::uint32_t leaves_per_rescale = 12;
constexpr double step_overhead = 12, wide_slowdown = 12;

class Scheduler {
 public:
  Scheduler(const Problem& problem, const Tree& tree, std::span<const std::uint32_t> sizes, const RunMode& mode)
      : problem_(problem), tree_(tree), sizes_(sizes), mode_(mode), nodes_(tree.nodes.size()) {
    schedule_.varies.resize(nodes_.size());
    schedule_.value_at.resize(nodes_.size(), Schedule::in_place);
    schedule_.gradient_at.resize(nodes_.size(), Schedule::in_place);
    schedule_.output_at.resize(problem.wanted.size());
    schedule_.steps.reserve(problem.wanted.empty() ? nodes_.size() : 2 * nodes_.size() + problem.wanted.size());
  }

  Schedule make() {
    assign_outputs();
    survey();
    for (const std::uint32_t root : tree_.roots) evaluate(root, true);
    for (const std::uint32_t root : tree_.roots) {
      if (nodes_[root].wants_gradient) schedule_.gradient_at[root] = arena_.take(mode_.lanes);
    }
    schedule_.steps.push_back({Kind::turn});
    for (const std::uint32_t root : tree_.roots) differentiate(root);
    schedule_.entries = arena_.peak();
    if (mode_.wide) schedule_.time *= wide_slowdown;
    return std::move(schedule_);
  }

 private:
  struct State {
    /// The entries of the whole subtree, and of the part of it above its checkpoints.
    double mass = 0, loose = 0;
    std::uint32_t first_output = none, load = 1;
    std::size_t scale_at = Schedule::in_place;
    bool wants_gradient = false, wanted_back = false, checkpoint = true, resident = false, in_place = false;
  };

  /// A marginal comes from the smallest table that has its axis.
  void assign_outputs() {
    std::vector<std::uint32_t> home;
    if (problem_.output == Output::marginals && !problem_.wanted.empty()) {
      home.assign(sizes_.size(), none);
      for (std::uint32_t node = 0; node < nodes_.size(); ++node) {
        for (const Axis axis : tree_.axes_of(node)) {
          if (home[axis] == none || tree_.nodes[node].size <= tree_.nodes[home[axis]].size) home[axis] = node;
        }
      }
    }
    next_output_.resize(problem_.wanted.size());
    for (std::uint32_t i = 0; i < problem_.wanted.size(); ++i) {
      State& state = nodes_[home.empty() ? problem_.wanted[i] : home[problem_.wanted[i]]];
      next_output_[i] = state.first_output;
      state.first_output = i;
      state.wants_gradient = true;
      state.wanted_back = problem_.output != Output::gradients;
    }
  }

  void survey() {
    for (std::uint32_t i = 0; i < nodes_.size(); ++i) {
      const Tree::Node& node = tree_.nodes[i];
      State& state = nodes_[i];
      if (node.is_leaf()) {
        schedule_.varies[i] = mode_.lanes > 1 && problem_.leaves[i].varies;
        state.resident = state.in_place = !mode_.wide && !schedule_.varies[i];
        continue;
      }
      State &left = nodes_[node.left], &right = nodes_[node.right];
      schedule_.varies[i] = schedule_.varies[node.left] || schedule_.varies[node.right];
      state.mass = node.size + left.mass + right.mass;
      state.wants_gradient |= left.wants_gradient || right.wants_gradient;
      left.wanted_back |= right.wants_gradient;
      right.wanted_back |= left.wants_gradient;
      state.load = left.load + right.load;
      if (state.load >= leaves_per_rescale && !mode_.wide) {
        state.load = 1;
        state.scale_at = arena_.take(mode_.lanes);
      }
      if (mode_.checkpoint_ratio > 0 && (left.wants_gradient || right.wants_gradient)) {
        left.wanted_back = right.wanted_back = true;
        state.loose = node.size + left.loose + right.loose;
        state.checkpoint = state.loose >= mode_.checkpoint_ratio * node.size;
        if (state.checkpoint) state.loose = 0;
      }
    }
  }

  std::size_t gradient_entries(std::uint32_t node) const {
    return static_cast<std::size_t>(tree_.nodes[node].size) * mode_.lanes;
  }
  std::size_t value_entries(std::uint32_t node) const {
    return static_cast<std::size_t>(tree_.nodes[node].size) * (schedule_.varies[node] ? mode_.lanes : 1);
  }
  Table value(std::uint32_t node) const { return {node, Role::value, schedule_.value_at[node]}; }
  Table gradient(std::uint32_t node) const { return {node, Role::gradient, schedule_.gradient_at[node]}; }
  Table scale(std::uint32_t node) const { return {node, Role::value, nodes_[node].scale_at}; }

  void contract(const Table& out, const Table& a, const Table& b, double work, std::size_t entries) {
    schedule_.steps.push_back({Kind::contract, out, a, b});
    schedule_.work += work;
    schedule_.time += step_overhead + step_time(work, static_cast<double>(entries));
  }

  void drop_value(std::uint32_t node) {
    if (nodes_[node].in_place || !nodes_[node].resident) return;
    nodes_[node].resident = false;
    arena_.release(schedule_.value_at[node], value_entries(node));
  }

  /// Makes a node's value and whatever that needs. The heavier child goes first, so that little waits for it.
  void evaluate(std::uint32_t top, bool first_time) {
    if (nodes_[top].resident) return;
    path_.assign(1, top);
    while (!path_.empty()) {
      const std::uint32_t i = path_.back();
      const Tree::Node& node = tree_.nodes[i];
      if (!node.is_leaf()) {
        const auto [light, heavy] = by_mass(node);
        if (!nodes_[heavy].resident || !nodes_[light].resident) {
          path_.push_back(nodes_[heavy].resident ? light : heavy);
          continue;
        }
      }
      make_value(i, first_time);
      path_.pop_back();
    }
  }

  std::pair<std::uint32_t, std::uint32_t> by_mass(const Tree::Node& node) const {
    if (nodes_[node.left].mass < nodes_[node.right].mass) return {node.left, node.right};
    return {node.right, node.left};
  }

  void make_value(std::uint32_t i, bool first_time) {
    const Tree::Node& node = tree_.nodes[i];
    schedule_.value_at[i] = arena_.take(value_entries(i));
    nodes_[i].resident = true;
    if (node.is_leaf()) {
      schedule_.steps.push_back({Kind::load, value(i)});
      schedule_.time += step_overhead + static_cast<double>(value_entries(i));
      return;
    }
    contract(value(i), value(node.left), value(node.right), node.work * (schedule_.varies[i] ? mode_.lanes : 1),
             value_entries(i));
    if (nodes_[i].scale_at != Schedule::in_place) {
      schedule_.steps.push_back({first_time ? Kind::rescale : Kind::apply_scale, value(i), scale(i)});
    }
    for (const std::uint32_t child : {node.left, node.right}) {
      const bool stays = nodes_[child].wanted_back && (nodes_[child].checkpoint || !first_time);
      if (!stays && !problem_.traceback) drop_value(child);
    }
  }

  void make_outputs(std::uint32_t node) {
    for (std::uint32_t i = nodes_[node].first_output; i != none; i = next_output_[i]) {
      if (problem_.output == Output::gradients) {
        schedule_.output_at[i] = schedule_.gradient_at[node];
        continue;
      }
      const auto entries = static_cast<std::size_t>(volume(problem_.output_axes(i), sizes_)) * mode_.lanes;
      schedule_.output_at[i] = arena_.take(entries);
      contract({i, Role::output, schedule_.output_at[i]}, gradient(node), value(node),
               static_cast<double>(gradient_entries(node)), entries);
    }
  }

  /// The gradient of one child is that of the parent times the other child, summed: the forward step, turned round.
  void make_gradient(std::uint32_t child, std::uint32_t parent, std::uint32_t sibling) {
    if (!nodes_[child].wants_gradient) return;
    schedule_.gradient_at[child] = arena_.take(gradient_entries(child));
    contract(gradient(child), gradient(parent), value(sibling), tree_.nodes[parent].work * mode_.lanes,
             gradient_entries(child));
    make_outputs(child);
    if (tree_.nodes[child].is_leaf() && problem_.output != Output::gradients) {
      arena_.release(schedule_.gradient_at[child], gradient_entries(child));
    }
  }

  void differentiate(std::uint32_t root) {
    if (!nodes_[root].wants_gradient) return;
    make_outputs(root);
    pending_.assign(1, root);
    while (!pending_.empty()) {
      const std::uint32_t i = pending_.back();
      pending_.pop_back();
      const Tree::Node& node = tree_.nodes[i];
      if (node.is_leaf()) continue;
      const auto [light, heavy] = by_mass(node);
      for (const std::uint32_t child : {heavy, light}) {
        if (nodes_[child].wanted_back) evaluate(child, false);
      }
      if (nodes_[i].scale_at != Schedule::in_place)
        schedule_.steps.push_back({Kind::apply_scale, gradient(i), scale(i)});
      make_gradient(light, i, heavy);
      if (nodes_[heavy].first_output == none) drop_value(heavy);
      make_gradient(heavy, i, light);
      arena_.release(schedule_.gradient_at[i], gradient_entries(i));
      for (const std::uint32_t child : {heavy, light}) {
        drop_value(child);
        if (nodes_[child].wants_gradient) pending_.push_back(child);
      }
    }
  }

  const Problem& problem_;
  const Tree& tree_;
  std::span<const std::uint32_t> sizes_;
  RunMode mode_;
  std::vector<State> nodes_;
  std::vector<std::uint32_t> next_output_, path_, pending_;
  ArenaLayout arena_;
  Schedule schedule_;
};

}  // namespace

Schedule make_schedule(const Problem& problem, const Tree& tree, std::span<const std::uint32_t> sizes,
                       const RunMode& mode) {
  return Scheduler(problem, tree, sizes, mode).make();
}

}  // namespace credence::detail
