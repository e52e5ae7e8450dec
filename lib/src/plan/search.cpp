#include "plan/search.hpp"

#include <cmath>

#include "model/log.hpp"
#include "plan/anneal.hpp"

namespace credence::detail {

namespace {

using Score = GreedyRule::Score;

/// The search may take this share of the run that it is trying to shorten, and no more than `most_effort` in all.
constexpr double effort_share = 0.3, most_effort = 20e9;
/// Planning, compiling and starting the steps of one leaf.
constexpr double leaf_overhead = 600;

}  // namespace

Search::Search(const Problem& problem) : problem_(problem), time_(std::exp2(hopeless_bits)) {
  try_greedy({});
  greedy_effort_ = effort_;
}

double Search::time() const { return time_ + leaf_overhead * static_cast<double>(problem_.leaves.size()); }

void Search::offer(Tree tree) {
  const double time = forward_time(tree) * (problem_.wanted.empty() ? 1 : problem_.wanted.size() == 1 ? 2 : 3);
  if (tree_ && time >= time_) return;
  time_ = time;
  tree_ = std::move(tree);
}

void Search::try_greedy(const GreedyRule& rule) {
  effort_ += 500;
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

void Search::anneal_round(std::size_t sweeps, std::size_t chains, Job& job) {
  effort_ += sweep_effort(*tree_) * static_cast<double>(sweeps * chains);
  offer(anneal(*tree_, problem_.sizes, {sweeps, 1.2, 7, sweeps}, chains, job));
}

void Search::improve(double repeats, Job& job) {
  if (passes_ == 0) {
    if (!worth(2 * greedy_effort_, repeats, job)) return;
    try_greedy({Score::size});
    ++passes_;
  }
  // Each round is three times as long as the last: a few noisy greedy passes, then annealing from the best tree.
  for (;; sweeps_ *= 3) {
    const double chain_effort = (tree_ ? sweep_effort(*tree_) : greedy_effort_) * static_cast<double>(sweeps_);
    const std::size_t chains = chain_effort > 2e6 ? 4 : 1;
    const double round_effort = chain_effort * static_cast<double>(chains);
    if (!worth(round_effort, repeats, job)) break;
    const double until = effort_ + (tree_ ? std::min(round_effort / 8, 32 * greedy_effort_) : round_effort);
    for (; effort_ + greedy_effort_ < until; ++passes_) {
      try_greedy({static_cast<Score>(passes_ % 3), passes_});
      job.poll();
    }
    if (tree_) anneal_round(sweeps_, chains, job);
    log(LogLevel::debug, "search: {:.3g} s to run after {:.3g} s of effort", time_ / 1e9, effort_ / 1e9);
  }
}

}  // namespace credence::detail
