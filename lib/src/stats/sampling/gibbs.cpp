#include <fmt/core.h>

#include <algorithm>

#include "model/names.hpp"
#include "stats/sampling/chains.hpp"
#include "stats/sampling/partition.hpp"

namespace credence::detail {
namespace {

/// The reduced tables, end to end and none above 1, and the blocks to update in turn.
struct Sweep {
  explicit Sweep(const Reducer& source) : reduced(source) {
    const Problem& problem = reduced.problem;
    for (std::size_t leaf = 0; leaf < problem.leaves.size(); ++leaf) {
      std::size_t extent = 1;
      for (std::size_t k = 0; k < problem.axes_of(leaf).size(); ++k) {
        extent += std::size_t{problem.sizes[problem.axes_of(leaf)[k]] - 1} * problem.strides_of(leaf)[k];
      }
      const std::span table(reduced.tables[leaf], extent);
      const auto [least, most] = std::ranges::minmax(table);
      contrasts.push_back(least / most);
      starts.push_back(numbers.size());
      for (const double entry : table) numbers.push_back(entry / most);
    }
  }

  const Reducer& reduced;
  std::vector<double> numbers, contrasts;
  std::vector<std::uint32_t> starts;
  std::vector<Update> updates;
};

class GibbsChain {
 public:
  /// Starts are dispersed: every variable's first state, every variable's last, and then uniformly at random. A start
  /// need not be possible: each zero lies within one block, which its first update draws anew.
  GibbsChain(std::shared_ptr<const Sweep> sweep, std::size_t number, Random& random)
      : sweep_(std::move(sweep)), weighed_at_(sweep_->updates.size()), scratches_(weighed_at_.size()) {
    for (const std::uint32_t size : sweep_->reduced.problem.sizes) {
      const std::uint32_t end = number == 0 ? 0 : size - 1;
      states_.push_back(number < 2 ? end : random.below(size));
    }
  }

  /// Whether every block has a possible state.
  bool possible() {
    for (std::size_t i = 0; i < scratches_.size(); ++i) {
      if (!weigh(i)) return false;
    }
    return true;
  }

  Wide operator()(Random& random, StateId* states) {
    for (std::size_t i = 0; i < scratches_.size(); ++i) {
      const Update& update = sweep_->updates[i];
      weigh(i);
      update.block.draw(
          scratches_[i], random, [&](Axis axis, std::uint32_t state) { states_[update.axes[axis]] = state; },
          [](std::uint32_t /*leaf*/, std::uint32_t /*offset*/) {});
    }
    const Reducer& reduced = sweep_->reduced;
    for (const VariableId v : reduced.in_play()) {
      states[v] = static_cast<StateId>(reduced.states(v)[reduced.axis(v) == none ? 0 : states_[reduced.axis(v)]]);
    }
    return 1;
  }

 private:
  /// A full conditional is worked out again only if the states around its block have changed.
  bool weigh(std::size_t i) {
    const Update& update = sweep_->updates[i];
    starts_.resize(update.leaves.size());
    for (std::size_t k = 0; k < starts_.size(); ++k) starts_[k] = sweep_->starts[update.leaves[k]];
    for (const Update::Shift& shift : update.shifts) starts_[shift.leaf] += states_[shift.axis] * shift.stride;
    if (starts_ == weighed_at_[i]) return true;
    weighed_at_[i] = starts_;
    return !update.block.weigh(sweep_->numbers.data(), starts_.data(), scratches_[i]).is_zero();
  }

  std::shared_ptr<const Sweep> sweep_;
  /// Per axis.
  std::vector<std::uint32_t> states_, starts_;
  std::vector<std::vector<std::uint32_t>> weighed_at_;
  std::vector<Block::Scratch> scratches_;
};

[[noreturn]] void refuse(const Network& network, const Reducer& reduced, std::span<const Axis> tied, bool single_site) {
  std::vector<std::string> names;
  for (const VariableId v : reduced.in_play()) {
    if (v < network.size() && std::ranges::binary_search(tied, reduced.axis(v))) names.push_back(network[v].name);
  }
  throw TooCostly(
      fmt::format("zeros in the tables around {} could trap a Gibbs chain, {}; {}try --method weighting or "
                  "the exact answer",
                  names.empty() ? "a noisy-MAX variable" : list_names(names),
                  single_site ? "which changes one variable at a time"
                              : "and those variables are too densely connected to draw together",
                  single_site ? "leave out --single-site, or " : ""));
}

}  // namespace

std::optional<Simulation> gibbs(const Context& context, const Reducer& reduced, bool single_site) {
  const auto sweep = std::make_shared<Sweep>(reduced);
  Partition blocks = partition(reduced.problem, sweep->contrasts, single_site);
  if (!blocks.trapped.empty()) refuse(context.network, reduced, blocks.trapped, single_site);
  sweep->updates = std::move(blocks.updates);
  if (Random unused(0, {}); !GibbsChain(sweep, 0, unused).possible()) return std::nullopt;

  Simulation simulation{[sweep](std::size_t number, Random& random) { return GibbsChain(sweep, number, random); }};
  for (const Update& update : sweep->updates) {
    simulation.time += update.shifts.empty() ? 20 * static_cast<double>(update.axes.size()) : update.block.time();
    simulation.largest_block = std::max(simulation.largest_block, update.axes.size());
  }
  return simulation;
}

}  // namespace credence::detail
