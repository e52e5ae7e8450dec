#include "stats/sampling/partition.hpp"

#include <algorithm>

#include "stats/disjoint_sets.hpp"

namespace credence::detail {
namespace {

/// A leaf with no more than this contrast joins its axes, if the block takes no more than this work for each of them.
struct Tier {
  double contrast, work_per_axis;
};
constexpr Tier near_zero{1e-4, 2e4}, steep{0.1, 300};
constexpr double most_work_for_zeros = 2e7;
/// Blocks that grow a leaf at a time are planned again each time.
constexpr std::size_t most_grown_axes = 48;

class Partitioner {
 public:
  Partitioner(const Problem& problem, std::span<const double> contrasts)
      : problem_(problem),
        contrasts_(contrasts),
        leaves_of_(problem.sizes.size()),
        members_(problem.sizes.size()),
        local_(problem.sizes.size(), none),
        blocks_(problem.sizes.size()) {
    for (Axis axis = 0; axis < members_.size(); ++axis) members_[axis] = {axis};
    for (std::uint32_t leaf = 0; leaf < problem.leaves.size(); ++leaf) {
      // A constant leaf changes nothing, but every axis needs one leaf.
      for (const Axis axis : problem.axes_of(leaf)) {
        if (contrasts[leaf] < 1 || leaves_of_[axis].empty()) leaves_of_[axis].push_back(leaf);
      }
    }
  }

  /// The axes that leaves of at most this contrast connect, group by group.
  std::vector<std::vector<Axis>> connected(double contrast) const {
    DisjointSets sets(members_.size());
    for (std::uint32_t leaf = 0; leaf < contrasts_.size(); ++leaf) {
      if (contrasts_[leaf] > contrast) continue;
      for (const Axis axis : problem_.axes_of(leaf)) sets.join(problem_.axes_of(leaf)[0], axis);
    }
    std::vector<std::vector<Axis>> groups(members_.size());
    for (Axis axis = 0; axis < groups.size(); ++axis) groups[sets.leader(axis)].push_back(axis);
    std::erase_if(groups, [](const auto& group) { return group.size() < 2; });
    return groups;
  }

  /// Makes one block of axes that are whole blocks, if it is cheap enough.
  bool join(const std::vector<Axis>& axes, double most_work) {
    if (!update(axes, most_work)) return false;
    for (const Axis axis : axes) {
      members_[axis].clear();
      blocks_.join(axes[0], axis);
    }
    members_[blocks_.leader(axes[0])] = axes;
    return true;
  }

  /// Joins the axes of each steep leaf in turn, the steepest first.
  void grow() {
    std::vector<std::uint32_t> leaves(contrasts_.size());
    std::iota(leaves.begin(), leaves.end(), 0);
    std::ranges::stable_sort(leaves, {}, [&](std::uint32_t leaf) { return contrasts_[leaf]; });
    for (const std::uint32_t leaf : leaves) {
      if (contrasts_[leaf] > steep.contrast) return;
      std::vector<Axis> leaders, axes;
      std::size_t size = 0;
      for (const Axis axis : problem_.axes_of(leaf)) {
        if (std::ranges::count(leaders, blocks_.leader(axis)) > 0) continue;
        leaders.push_back(blocks_.leader(axis));
        size += members_[leaders.back()].size();
      }
      if (leaders.size() < 2 || size > most_grown_axes) continue;
      for (const Axis leader : leaders) axes.insert(axes.end(), members_[leader].begin(), members_[leader].end());
      const Tier tier = contrasts_[leaf] <= near_zero.contrast ? near_zero : steep;
      join(axes, tier.work_per_axis * static_cast<double>(size));
    }
  }

  std::vector<Update> updates() {
    std::vector<Update> found;
    for (const std::vector<Axis>& axes : members_) {
      if (!axes.empty()) found.push_back(update(axes, std::numeric_limits<double>::infinity()).value());
    }
    return found;
  }

 private:
  std::optional<Update> update(const std::vector<Axis>& axes, double most_work) {
    Problem part;
    std::vector<std::uint32_t> leaves;
    for (const Axis axis : axes) {
      local_[axis] = part.sizes.size();
      part.sizes.push_back(problem_.sizes[axis]);
      leaves.insert(leaves.end(), leaves_of_[axis].begin(), leaves_of_[axis].end());
    }
    std::ranges::sort(leaves);
    leaves.erase(std::unique(leaves.begin(), leaves.end()), leaves.end());
    std::vector<Update::Shift> shifts;
    for (std::uint32_t i = 0; i < leaves.size(); ++i) {
      part.leaves.push_back({.first = static_cast<std::uint32_t>(part.axes.size())});
      for (std::size_t k = 0; k < problem_.axes_of(leaves[i]).size(); ++k) {
        const Axis axis = problem_.axes_of(leaves[i])[k];
        const std::uint32_t stride = problem_.strides_of(leaves[i])[k];
        if (local_[axis] == none) {
          shifts.push_back({i, axis, stride});
        } else {
          part.axes.push_back(local_[axis]);
          part.strides.push_back(stride);
          ++part.leaves.back().count;
        }
      }
    }
    for (const Axis axis : axes) local_[axis] = none;
    std::optional<Block> block = Block::plan(part, most_work);
    if (!block) return std::nullopt;
    return Update{std::move(*block), axes, std::move(leaves), std::move(shifts)};
  }

  const Problem& problem_;
  std::span<const double> contrasts_;
  std::vector<std::vector<std::uint32_t>> leaves_of_;
  /// Per leader of a block.
  std::vector<std::vector<Axis>> members_;
  std::vector<Axis> local_;
  DisjointSets blocks_;
};

}  // namespace

Partition partition(const Problem& problem, std::span<const double> contrasts, bool single_site, double bytes) {
  Partitioner partitioner(problem, contrasts);
  for (std::vector<Axis>& tied : partitioner.connected(0)) {
    if (single_site || !partitioner.join(tied, std::min(most_work_for_zeros, bytes / 32))) return {{}, std::move(tied)};
  }
  if (single_site) return {partitioner.updates(), {}};
  for (const Tier tier : {near_zero, steep}) {
    for (const std::vector<Axis>& axes : partitioner.connected(tier.contrast)) {
      partitioner.join(axes, tier.work_per_axis * static_cast<double>(axes.size()));
    }
  }
  partitioner.grow();
  return {partitioner.updates(), {}};
}

}  // namespace credence::detail
