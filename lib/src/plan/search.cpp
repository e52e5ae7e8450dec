#include "plan/search.hpp"

#include <cmath>

#include "model/log.hpp"
#include "plan/anneal.hpp"
#include "system/threads.hpp"

namespace credence::detail {
double knob(const char* name, double fallback) {
  const char* v = getenv(name);
  return v ? atof(v) : fallback;
}
namespace {

using Score = GreedyRule::Score;

/// The search may take this share of the run that it is trying to shorten, and no more than `most_effort` in all.
const double effort_share = knob("SHARE", 0.3), most_effort = knob("MOST", 20e9);
/// Planning, compiling and starting the steps of one leaf.
constexpr double leaf_overhead = 700;

}  // namespace

Search::Search(const Problem& problem) : problem_(problem), time_(std::exp2(hopeless_bits)) { try_greedy({}); }

double Search::time() const { return time_ + leaf_overhead * static_cast<double>(problem_.leaves.size()); }

void Search::offer(Tree tree) {
  const double time = forward_time(tree) * (problem_.wanted.empty() ? 1 : problem_.wanted.size() == 1 ? 2 : 3);
  if (tree_ && time >= time_) return;
  time_ = time;
  tree_ = std::move(tree);
}

void Search::try_greedy(const GreedyRule& rule) {
  const std::vector<Axis> order = greedy_order(problem_, rule, effort_);
  if (order.size() < problem_.sizes.size()) return;
  effort_ += 80.0 * static_cast<double>(problem_.leaves.size());
  offer(build_tree(problem_, order));
}

bool Search::worth(double effort, double repeats, const Job& job) const {
  // Searching gains a few orders of magnitude at first and less and less after; a refusal should come soon.
  const double excess = time_ / 1e9 / job.max_seconds;
  const double cap = excess > 1e6 ? 0.5e9 : excess > 300 ? 2e9 : excess > 3 ? 6e9 : most_effort;
  return effort_ + effort < std::min(effort_share * time_ * repeats, cap);
}

void Search::anneal_round(std::size_t round, std::size_t sweeps, std::size_t chains, Job& job) {
  std::vector<Tree> found(chains);
  const double effort = sweep_effort(*tree_) * static_cast<double>(sweeps);
  parallel_ranges(effort > 1e6 ? job.threads : 1, chains, [&](std::size_t first, std::size_t last) {
    static const double b0 = knob("B0", 3), b1 = knob("B1", 15);
    for (std::size_t chain = first; chain < last; ++chain) {
      found[chain] = anneal(*tree_, problem_.sizes, {sweeps, b0, b1, round * 64 + chain}, [&] { job.poll(); });
    }
  });
  effort_ += effort * static_cast<double>(chains);
  for (Tree& tree : found) {
    log(LogLevel::debug, "  chain {:.3g}", forward_time(tree) * 3e-9);
    offer(std::move(tree));
  }
}

void Search::improve(double repeats, Job& job) {
  const double greedy_effort = effort_;
  if (!worth(2 * greedy_effort, repeats, job)) return;
  try_greedy({Score::size});
  std::uint64_t seed = 0;
  for (std::size_t round = 0, sweeps = 16;; ++round, sweeps *= 3) {
    const double chain_effort = (tree_ ? sweep_effort(*tree_) : greedy_effort) * static_cast<double>(sweeps);
    const std::size_t chains = chain_effort > 2e6 ? 4 : 1;
    const double round_effort = chain_effort * static_cast<double>(chains);
    if (!worth(round_effort, repeats, job)) break;
    static const double gshare = knob("GS", 0.25);
    for (const double until = effort_ + gshare * round_effort; effort_ + greedy_effort < until; job.poll()) {
      ++seed;
      try_greedy({static_cast<Score>(seed % 3), seed});
    }
    log(LogLevel::debug, "greedy: {:.3g} s to run", time_ / 1e9);
    if (tree_) anneal_round(round, sweeps, chains, job);
    log(LogLevel::debug, "search: {:.3g} s to run after {:.3g} s of effort", time_ / 1e9, effort_ / 1e9);
  }
}

}  // namespace credence::detail
