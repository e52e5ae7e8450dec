#include <fmt/core.h>

#include <algorithm>

#include "model/names.hpp"
#include "model/noisy_max.hpp"
#include "model/replace.hpp"
#include "stats/sampling/chains.hpp"
#include "stats/sampling/forward.hpp"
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

/// A state per axis.
using State = std::vector<std::uint32_t>;

class GibbsChain {
 public:
  /// A start need not be possible: each zero lies within one block, which its first update draws anew.
  GibbsChain(std::shared_ptr<const Sweep> sweep, State start)
      : state(std::move(start)),
        sweep_(std::move(sweep)),
        weighed_at_(sweep_->updates.size()),
        scratches_(weighed_at_.size()) {}

  /// Whether every block has a possible state.
  bool possible() {
    for (std::size_t i = 0; i < scratches_.size(); ++i) {
      if (!weigh(i)) return false;
    }
    return true;
  }

  void advance(Random& random) {
    for (std::size_t i = 0; i < scratches_.size(); ++i) {
      const Update& update = sweep_->updates[i];
      weigh(i);
      update.block.draw(
          scratches_[i], random, [&](Axis axis, std::uint32_t drawn) { state[update.axes[axis]] = drawn; },
          [](std::uint32_t /*leaf*/, std::uint32_t /*offset*/) {});
    }
  }

  Wide operator()(Random& random, StateId* states) {
    advance(random);
    const Reducer& reduced = sweep_->reduced;
    for (const VariableId v : reduced.in_play()) {
      states[v] = static_cast<StateId>(reduced.states(v)[reduced.axis(v) == none ? 0 : state[reduced.axis(v)]]);
    }
    return 1;
  }

  State state;

 private:
  /// A full conditional is worked out again only if the states around its block have changed.
  bool weigh(std::size_t i) {
    const Update& update = sweep_->updates[i];
    starts_.resize(update.leaves.size());
    for (std::size_t k = 0; k < starts_.size(); ++k) starts_[k] = sweep_->starts[update.leaves[k]];
    for (const Update::Shift& shift : update.shifts) starts_[shift.leaf] += state[shift.axis] * shift.stride;
    if (starts_ == weighed_at_[i]) return true;
    weighed_at_[i] = starts_;
    return !update.block.weigh(sweep_->numbers.data(), starts_.data(), scratches_[i]).is_zero();
  }

  std::shared_ptr<const Sweep> sweep_;
  std::vector<std::uint32_t> starts_;
  std::vector<std::vector<std::uint32_t>> weighed_at_;
  std::vector<Block::Scratch> scratches_;
};

/// Where brief runs from far-flung states come to rest: from every first state, every last, and then at random.
std::vector<State> scout(GibbsChain& chain, std::span<const std::uint32_t> sizes, const ChainOptions& chains,
                         Job& job) {
  constexpr std::size_t least_scouts = 64, sweeps = 8;
  Random random(chains.seed, {});
  std::vector<State> found;
  while (found.size() < std::max(least_scouts, chains.chains)) {
    for (Axis axis = 0; axis < sizes.size(); ++axis) {
      chain.state[axis] = found.size() < 2 ? found.size() * (sizes[axis] - 1) : random.below(sizes[axis]);
    }
    for (std::size_t i = 0; i < sweeps; ++i) chain.advance(random);
    found.push_back(chain.state);
    job.poll();
  }
  return found;
}

/// R-hat shows a trap only if some chain starts outside it, so each start is the candidate that is least like those
/// before it: the one whose states the fewest of them have.
std::vector<State> disperse(std::vector<State> candidates, std::span<const std::uint32_t> sizes, std::size_t count) {
  std::vector<std::vector<double>> novelty;
  novelty.reserve(sizes.size());
  for (const std::uint32_t size : sizes) novelty.emplace_back(size, 1.0 / size);
  const auto worth = [&](const State& state) {
    double sum = 0;
    for (Axis axis = 0; axis < state.size(); ++axis) sum += novelty[axis][state[axis]];
    return sum;
  };
  for (auto next = candidates.begin(); next < candidates.begin() + static_cast<std::ptrdiff_t>(count); ++next) {
    std::iter_swap(next, std::ranges::max_element(next, candidates.end(), {}, worth));
    for (Axis axis = 0; axis < sizes.size(); ++axis) novelty[axis][(*next)[axis]] /= 16;
  }
  candidates.resize(count);
  return candidates;
}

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

Context with_plain_tables(Context context) {
  constexpr double largest_table = 1 << 21;
  double room = 1 << 25;
  const Network& network = context.network;
  std::vector<std::pair<VariableId, Variable>> changes;
  for (const VariableId v : evidence_and_ancestors(context)) {
    // The chain of a variable seen at its weakest falls apart by itself.
    if (v >= network.size() || !network[v].noisy_max || context.observed[v] == network[v].noisy_max->ranking[0])
      continue;
    const auto& sizes = factor_graph(network).sizes;
    const double entries = volume(network.parents(v), sizes) * sizes[v];
    if (entries > std::min(largest_table, room)) continue;
    room -= entries;
    Variable plain = network[v];
    plain.table = full_table(*plain.noisy_max);
    plain.noisy_max.reset();
    changes.emplace_back(v, std::move(plain));
  }
  context.network = with_variables(network, std::move(changes));
  return context;
}

std::optional<Simulation> gibbs(const Context& context, const Reducer& reduced, const ChainOptions& chains, Job& job) {
  const auto sweep = std::make_shared<Sweep>(reduced);
  Partition blocks = partition(reduced.problem, sweep->contrasts, chains.single_site, job.bytes);
  if (!blocks.trapped.empty()) refuse(context.network, reduced, blocks.trapped, chains.single_site);
  sweep->updates = std::move(blocks.updates);
  const std::vector<std::uint32_t>& sizes = reduced.problem.sizes;
  GibbsChain pilot(sweep, State(sizes.size()));
  if (!pilot.possible()) return std::nullopt;

  const std::vector<State> starts = disperse(scout(pilot, sizes, chains, job), sizes, chains.chains);
  Simulation simulation{[sweep, starts](std::size_t number) { return GibbsChain(sweep, starts[number]); }};
  for (const Update& update : sweep->updates) {
    simulation.time += update.shifts.empty() ? 20 * static_cast<double>(update.axes.size()) : update.block.time();
    simulation.largest_block = std::max(simulation.largest_block, update.axes.size());
  }
  return simulation;
}

}  // namespace credence::detail
