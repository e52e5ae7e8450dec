#include "run/traceback.hpp"

#include <algorithm>

namespace credence::detail {

Traceback::Traceback(const SliceRun& slice, bool maximising)
    : program_(slice.version.program), machine_(slice.machine), start_(slice.states.begin(), slice.states.end()) {
  const Plan& plan = slice.version.plan;
  start_.resize(plan.sizes.size());
  steps_.reserve(plan.sizes.size());
  std::vector<std::uint32_t> kept_by(plan.sizes.size(), none);
  for (std::uint32_t i = plan.tree.nodes.size(); i-- > 0;) {
    const Tree::Node& node = plan.tree.nodes[i];
    if (node.is_leaf() || node.maximise != maximising || node.work == node.size) continue;
    for (const Axis axis : plan.tree.axes_of(i)) kept_by[axis] = i;
    Step& step = steps_.emplace_back();
    for (const std::size_t side : {0, 1}) {
      const std::uint32_t child = side == 0 ? node.left : node.right;
      step.tables[side] = program_.value_at[child];
      const auto axes = plan.tree.axes_of(child);
      for (std::size_t k = 0; k < axes.size(); ++k) {
        const std::uint32_t stride = program_.strides_of(plan.tree, child)[k];
        if (plan.sizes[axes[k]] == 1) continue;
        if (kept_by[axes[k]] == i) {
          step.given[side].push_back({axes[k], stride});
          continue;
        }
        auto chosen = std::ranges::find(step.chosen, axes[k], &Chosen::axis);
        if (chosen == step.chosen.end()) chosen = step.chosen.insert(chosen, {axes[k], plan.sizes[axes[k]], {0, 0}});
        chosen->stride[side] = stride;
      }
    }
  }
}

void Traceback::weigh(std::size_t index, std::span<const std::uint32_t> states, std::vector<Wide>& weights) const {
  const Step& step = steps_[index];
  std::array<std::size_t, 2> at{};
  for (const std::size_t side : {0, 1}) {
    for (const Term& term : step.given[side]) at[side] += std::size_t{states[term.axis]} * term.stride;
  }
  std::array<std::uint32_t, 32> digits;
  std::fill_n(digits.begin(), step.chosen.size(), 0);
  weights.clear();
  for (std::size_t k = 0; k < step.chosen.size();) {
    weights.push_back(machine_.entry(program_, step.tables[0], at[0]) *
                      machine_.entry(program_, step.tables[1], at[1]));
    for (k = 0; k < step.chosen.size(); ++k) {
      const Chosen& axis = step.chosen[k];
      for (const std::size_t side : {0, 1}) at[side] += axis.stride[side];
      if (++digits[k] < axis.count) break;
      digits[k] = 0;
      for (const std::size_t side : {0, 1}) at[side] -= std::size_t{axis.count} * axis.stride[side];
    }
  }
}

void Traceback::choose(std::size_t step, std::size_t choice, std::span<std::uint32_t> states) const {
  for (const Chosen& axis : steps_[step].chosen) {
    states[axis.axis] = choice % axis.count;
    choice /= axis.count;
  }
}

}  // namespace credence::detail
