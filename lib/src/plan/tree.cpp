#include "plan/tree.hpp"

#include <algorithm>
#include <utility>

namespace credence::detail {
namespace {

class TreeBuilder {
 public:
  TreeBuilder(const Problem& problem, std::span<const Axis> order)
      : problem_(problem), order_(order), axes_(order.size()), buckets_(order.size(), none) {
    for (std::uint32_t i = 0; i < order.size(); ++i) axes_[order[i]].position = i;
    for (const Axis axis : problem.axes) ++axes_[axis].uses;
    tree_.nodes.reserve(2 * problem.leaves.size());
    tree_.axes.reserve(4 * problem.axes.size());
    tree_.axes = problem.axes;
    next_.resize(2 * problem.leaves.size());
  }

  Tree build() {
    for (std::uint32_t leaf = 0; leaf < problem_.leaves.size(); ++leaf) {
      tree_.nodes.push_back({.first = problem_.leaves[leaf].first,
                             .count = problem_.leaves[leaf].count,
                             .size = volume(problem_.axes_of(leaf), problem_.sizes)});
      file(leaf);
    }
    for (std::uint32_t position = 0; position < order_.size(); ++position) {
      if (buckets_[position] != none) file(contract_bucket(position));
    }
    return std::move(tree_);
  }

 private:
  struct AxisState {
    std::uint32_t position = 0;
    /// How many tables that are not yet multiplied have the axis.
    std::uint32_t uses = 0;
    std::uint32_t mark = 0;
  };

  /// Puts a table in the bucket of its earliest axis.
  void file(std::uint32_t node) {
    std::uint32_t earliest = none;
    for (const Axis axis : tree_.axes_of(node)) earliest = std::min(earliest, axes_[axis].position);
    if (earliest == none) {
      tree_.roots.push_back(node);
    } else {
      next_[node] = std::exchange(buckets_[earliest], node);
    }
  }

  void mark(std::uint32_t node) {
    ++stamp_;
    for (const Axis axis : tree_.axes_of(node)) axes_[axis].mark = stamp_;
  }

  /// The smallest table goes first, with the partner that makes the smallest product.
  std::uint32_t contract_bucket(std::uint32_t position) {
    constexpr std::size_t partners_tried = 8;
    const bool maximise = problem_.maximises(order_[position]);
    const auto larger = [&](std::uint32_t a, std::uint32_t b) { return tree_.nodes[a].size > tree_.nodes[b].size; };
    waiting_.clear();
    for (std::uint32_t node = buckets_[position]; node != none; node = next_[node]) waiting_.push_back(node);
    if (waiting_.size() == 2) return contract(waiting_[0], waiting_[1], maximise);
    std::sort(waiting_.begin(), waiting_.end(), larger);
    while (waiting_.size() > 1) {
      const std::uint32_t smallest = waiting_.back();
      waiting_.pop_back();
      mark(smallest);
      std::size_t best = waiting_.size() - 1;
      double least = 1e300;
      for (std::size_t i = waiting_.size(); i-- > 0 && i + partners_tried >= waiting_.size() && least > 1;) {
        double growth = 1;
        for (const Axis axis : tree_.axes_of(waiting_[i]))
          growth *= axes_[axis].mark == stamp_ ? 1 : problem_.sizes[axis];
        if (growth < least) {
          least = growth;
          best = i;
        }
      }
      const std::uint32_t made = contract(waiting_[best], smallest, maximise);
      waiting_.erase(waiting_.begin() + static_cast<std::ptrdiff_t>(best));
      waiting_.insert(std::upper_bound(waiting_.begin(), waiting_.end(), made, larger), made);
    }
    return waiting_[0];
  }

  std::uint32_t contract(std::uint32_t left, std::uint32_t right, bool maximise) {
    const std::size_t first = tree_.axes.size();
    tree_.axes.resize(first + tree_.nodes[left].count + tree_.nodes[right].count);
    Tree::Node node{left, right, static_cast<std::uint32_t>(first), 0, 1, tree_.nodes[left].size, maximise};
    const auto keep = [&](Axis axis) {
      tree_.axes[first + node.count++] = axis;
      node.size *= problem_.sizes[axis];
    };
    mark(left);
    for (const Axis axis : tree_.axes_of(right)) {
      if (axes_[axis].mark == stamp_) {
        --axes_[axis].uses;
      } else {
        keep(axis);
        node.work *= problem_.sizes[axis];
      }
    }
    for (const Axis axis : tree_.axes_of(left)) {
      if (axes_[axis].uses > 1) keep(axis);
    }
    tree_.axes.resize(first + node.count);
    tree_.nodes.push_back(node);
    return tree_.nodes.size() - 1;
  }

  const Problem& problem_;
  std::span<const Axis> order_;
  std::vector<AxisState> axes_;
  std::vector<std::uint32_t> buckets_, next_, waiting_;
  std::uint32_t stamp_ = 0;
  Tree tree_;
};

}  // namespace

Tree build_tree(const Problem& problem, std::span<const Axis> order) { return TreeBuilder(problem, order).build(); }

void Tree::measure(std::span<const std::uint32_t> sizes) {
  std::vector<std::uint32_t> marks(sizes.size(), none);
  for (std::uint32_t i = 0; i < nodes.size(); ++i) {
    Node& node = nodes[i];
    node.size = volume(axes_of(i), sizes);
    if (node.is_leaf()) continue;
    for (const Axis axis : axes_of(node.left)) marks[axis] = i;
    node.work = nodes[node.left].size;
    for (const Axis axis : axes_of(node.right)) node.work *= marks[axis] == i ? 1 : sizes[axis];
  }
}

double forward_time(const Tree& tree) {
  double time = 0;
  for (const Tree::Node& node : tree.nodes) {
    if (!node.is_leaf()) time += step_time(node.work, node.size);
  }
  return time;
}

}  // namespace credence::detail
