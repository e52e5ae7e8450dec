#include <algorithm>
#include <numeric>

#include "query/engine.hpp"
#include "query/solver.hpp"
#include "run/traceback.hpp"

namespace credence::detail {

struct EvidenceSampler::State {
  explicit State(const Context& source) : context(source), solver(context.network) {}

  Context context;
  Solver solver;
  std::optional<Executable> executable;
  std::optional<Traceback> traceback;
  Wide evidence;
  /// The running sums of the weights, for the steps where they never change.
  std::vector<std::vector<Wide>> fixed_sums;
};

EvidenceSampler::EvidenceSampler(const Context& context, const Options& options)
    : state_(std::make_unique<State>(context)) {
  State& state = *state_;
  Job job(options);
  Reducer& reducer = state.solver.reducer;
  const std::vector<Observation> observed = observations(context);
  if (!reducer.reduce({.observed = observed, .likelihoods = state.context.likelihoods, .prune = true})) return;
  reducer.problem.traceback = true;
  Search search(reducer.problem);
  search.improve(1, job);
  // A draw may pass through any table, so all must be in memory at once.
  state.executable.emplace(reducer.problem, search, job, 1, false);
  state.solver.runner.run(*state.executable, reducer.tables, job, [&](const SliceRun& slice) {
    state.evidence = slice.machine.weight(0) * reducer.constant;
    state.traceback.emplace(slice, false);
  });
  state.fixed_sums.resize(state.traceback->steps());
  for (std::size_t step = 0; step < state.fixed_sums.size(); ++step) {
    if (!state.traceback->unconditional(step)) continue;
    std::vector<Wide>& sums = state.fixed_sums[step];
    state.traceback->weigh(step, state.traceback->start(), sums);
    std::partial_sum(sums.begin(), sums.end(), sums.begin());
  }
}

EvidenceSampler::~EvidenceSampler() = default;

Wide EvidenceSampler::evidence() const { return state_->evidence; }

void EvidenceSampler::draw(std::mt19937_64& random, std::span<StateId> states) const {
  const Traceback& traceback = *state_->traceback;
  thread_local std::vector<std::uint32_t> chosen;
  thread_local std::vector<Wide> scratch;
  chosen = traceback.start();
  for (std::size_t step = 0; step < traceback.steps(); ++step) {
    if (!traceback.unconditional(step)) {
      traceback.weigh(step, chosen, scratch);
      std::partial_sum(scratch.begin(), scratch.end(), scratch.begin());
    }
    const std::vector<Wide>& sums = traceback.unconditional(step) ? state_->fixed_sums[step] : scratch;
    // In (0, 1], so that a choice of weight 0 is never the first to reach it.
    const double share = static_cast<double>((random() >> 11) + 1) * 0x1p-53;
    traceback.choose(step, std::lower_bound(sums.begin(), sums.end(), sums.back() * share) - sums.begin(), chosen);
  }
  const Reducer& reducer = state_->solver.reducer;
  std::ranges::fill(states, unobserved);
  for (const VariableId v : reducer.in_play()) {
    if (v < states.size())
      states[v] = static_cast<StateId>(reducer.states(v)[reducer.axis(v) == none ? 0 : chosen[reducer.axis(v)]]);
  }
}

}  // namespace credence::detail
