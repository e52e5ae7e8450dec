#include "plan/anneal.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "plan/random.hpp"
#include "system/threads.hpp"

namespace credence::detail {
namespace {

/// A tree whose nodes have room for more axes, so that they can change in place.
class Annealer {
 public:
  Annealer(const Tree& tree, std::span<const std::uint32_t> sizes, std::uint64_t seed)
      : tree_(tree), marks_(sizes.size()), random_(seed) {
    for (const std::uint32_t size : sizes) factors_.push_back({1, static_cast<double>(size)});
    std::uint32_t widest = 0;
    for (const Tree::Node& node : tree.nodes) widest = std::max(widest, node.count);
    room_ = widest + widest / 2 + 4;
    fresh_.resize(2 * room_);
    for (std::uint32_t i = 0; i < tree.nodes.size(); ++i) {
      Tree::Node& node = tree_.nodes[i];
      if (node.is_leaf()) continue;
      node.first = tree_.axes.size();
      tree_.axes.insert(tree_.axes.end(), tree.axes_of(i).begin(), tree.axes_of(i).end());
      tree_.axes.resize(node.first + room_);
      first_inner_ = std::min(first_inner_, i);
    }
    for (double& draw : exponential_) draw = -std::log(1 - random_.uniform());
  }

  void set_beta(double beta) {
    for (std::size_t i = 0; i < allowed_.size(); ++i) allowed_[i] = std::exp(exponential_[i] / beta);
  }

  void sweep() {
    for (std::uint32_t node = first_inner_; node < tree_.nodes.size(); ++node) try_rotation(node);
  }

  double time() const { return forward_time(tree_); }

  /// The tree as it stands, with children before parents again.
  Tree snapshot() const {
    Tree result;
    std::vector<std::uint32_t> order, number(tree_.nodes.size());
    for (const std::uint32_t root : tree_.roots) order.push_back(root);
    for (std::size_t i = 0; i < order.size(); ++i) {
      const Tree::Node& node = tree_.nodes[order[i]];
      if (!node.is_leaf()) order.insert(order.end(), {node.left, node.right});
    }
    const auto add = [&](std::uint32_t old) {
      Tree::Node node = tree_.nodes[old];
      if (!node.is_leaf()) {
        node.left = number[node.left];
        node.right = number[node.right];
      }
      node.first = result.axes.size();
      result.axes.insert(result.axes.end(), tree_.axes_of(old).begin(), tree_.axes_of(old).end());
      number[old] = result.nodes.size();
      result.nodes.push_back(node);
    };
    for (std::uint32_t leaf = 0; leaf < tree_.nodes.size() && tree_.nodes[leaf].is_leaf(); ++leaf) add(leaf);
    for (std::size_t i = order.size(); i-- > 0;) {
      if (!tree_.nodes[order[i]].is_leaf()) add(order[i]);
    }
    for (const std::uint32_t root : tree_.roots) result.roots.push_back(number[root]);
    return result;
  }

 private:
  enum Mark : std::uint8_t { in_b = 1, in_parent = 2, in_a = 4 };

  void try_rotation(std::uint32_t p) {
    const std::uint64_t dice = random_.next();
    Tree::Node& parent = tree_.nodes[p];
    const bool go_left = tree_.nodes[parent.right].is_leaf() || (!tree_.nodes[parent.left].is_leaf() && dice & 1);
    Tree::Node& child = tree_.nodes[go_left ? parent.left : parent.right];
    if (child.is_leaf() || child.maximise != parent.maximise) return;
    std::uint32_t& c = go_left ? parent.right : parent.left;
    std::uint32_t& b = dice & 2 ? child.left : child.right;
    const std::uint32_t a = dice & 2 ? child.right : child.left;

    std::uint8_t* const marks = marks_.data();
    const auto axes_a = tree_.axes_of(a), axes_b = tree_.axes_of(b), axes_c = tree_.axes_of(c),
               axes_p = tree_.axes_of(p);
    for (const Axis axis : axes_p) marks[axis] = in_parent;
    for (const Axis axis : axes_b) marks[axis] |= in_b;
    double size = 1, work = tree_.nodes[a].size, parent_work = tree_.nodes[b].size;
    Axis* const fresh = fresh_.data();
    const auto* const factors = factors_.data();
    std::uint32_t count = 0;
    const auto take = [&](Axis axis, bool kept, std::uint8_t mark) {
      fresh[count] = axis;
      count += kept;
      size *= factors[axis][kept];
      parent_work *= factors[axis][mark == in_parent];
    };
    for (const Axis axis : axes_a) {
      const std::uint8_t mark = marks[axis];
      take(axis, mark != 0, mark);
      marks[axis] = in_a;
    }
    for (const Axis axis : axes_c) {
      const std::uint8_t mark = marks[axis];
      take(axis, mark & (in_b | in_parent), mark);
      work *= factors[axis][mark != in_a];
      marks[axis] = 0;
    }
    for (const Axis axis : axes_a) marks[axis] = 0;
    for (const Axis axis : axes_b) marks[axis] = 0;

    const double before = step_time(child.work + parent.work, child.size);
    if (step_time(work + parent_work, size) > before * allowed_[dice >> 8 & 255] || count > room_) return;
    std::copy_n(fresh, count, &tree_.axes[child.first]);
    child.count = count;
    child.size = size;
    child.work = work;
    parent.work = parent_work;
    std::swap(b, c);
  }

  Tree tree_;
  /// Per axis: 1 and its size, to multiply without a branch.
  std::vector<std::array<double, 2>> factors_;
  std::vector<std::uint8_t> marks_;
  std::vector<Axis> fresh_;
  std::uint32_t room_ = 0, first_inner_ = none;
  SearchRandom random_;
  std::array<double, 256> exponential_{}, allowed_{};
};

Tree run_chain(const Tree& tree, std::span<const std::uint32_t> sizes, const Cooling& cooling, Job& job) {
  const std::size_t stages = std::clamp<std::size_t>(cooling.sweeps / 8, 1, 200);
  Annealer annealer(tree, sizes, cooling.seed);
  Tree best = tree;
  double least = forward_time(tree);
  for (std::size_t stage = 1; stage <= stages; ++stage) {
    const double share = static_cast<double>(stage) / static_cast<double>(stages);
    annealer.set_beta(cooling.first_beta * std::pow(cooling.last_beta / cooling.first_beta, share));
    for (std::size_t sweep = 0; sweep < cooling.sweeps / stages; ++sweep) annealer.sweep();
    if (const double time = annealer.time(); time < least) {
      least = time;
      best = annealer.snapshot();
    }
    job.poll();
  }
  return best;
}

}  // namespace

Tree anneal(const Tree& tree, std::span<const std::uint32_t> sizes, const Cooling& cooling, std::size_t chains,
            Job& job) {
  std::vector<Tree> found(chains);
  const bool long_enough = sweep_effort(tree) * static_cast<double>(cooling.sweeps) > 1e6;
  parallel_ranges(long_enough ? job.threads : 1, chains, [&](std::size_t first, std::size_t last) {
    for (std::size_t chain = first; chain < last; ++chain) {
      Cooling own = cooling;
      own.seed += chain;
      found[chain] = run_chain(tree, sizes, own, job);
    }
  });
  return std::move(*std::ranges::min_element(found, {}, [](const Tree& one) { return forward_time(one); }));
}

double sweep_effort(const Tree& tree) {
  return 15.0 * static_cast<double>(tree.nodes.size()) + 3.0 * static_cast<double>(tree.axes.size());
}

}  // namespace credence::detail
