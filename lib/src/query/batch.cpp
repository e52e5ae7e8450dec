#include "credence/batch.hpp"

#include <algorithm>
#include <map>

#include "credence/error.hpp"
#include "model/log.hpp"
#include "query/shared_plan.hpp"
#include "query/workers.hpp"

namespace credence {

using namespace detail;

/// How a block is answered depends on that block alone, never on those before it: answers then repeat to the last
/// digit however blocks are dealt out to threads.
struct Batch::State {
  using Key = std::tuple<std::vector<VariableId>, std::vector<Seen>, double>;
  struct Entry {
    std::unique_ptr<SharedPlan> plan;
    /// Nanoseconds per case, before any search and after a short one.
    double first_time = 0;
    std::optional<double> searched_time;
  };
  static constexpr std::size_t most_plans = 4;

  State(const Network& network, const std::vector<std::string>& names, const Evidence& shared, Options limits)
      : context(resolve(network, shared)),
        observed(observations(context)),
        targets(targets_or_all(network, names)),
        options(std::move(limits)),
        lane_workers([] { return LaneWorker(); }),
        solvers([this] { return Solver(context.network); }),
        estimator(context.network) {}

  std::vector<Observation> observations_in(const Cases& cases, std::size_t row) const {
    std::vector<Observation> all = observed;
    const auto cells = cases.row(row);
    all.resize(all.size() + cells.size() + 1);
    std::size_t count = observed.size();
    for (std::size_t column = 0; column < cells.size(); ++column) {
      all[count] = {cases.columns[column], cells[column]};
      count += cells[column] != unobserved;
    }
    all.resize(count);
    return all;
  }

  /// A shared plan that is cheaper than a plan for each case, or null.
  SharedPlan* shared_plan(const Cases& cases, std::vector<Seen> seen, Job& job) {
    if (cases.rows < 2) return nullptr;
    for (std::size_t column = 0; column < seen.size(); ++column) {
      if (context.observed[cases.columns[column]] != unobserved) seen[column] = Seen::never;
    }
    double expected_cases = 4;
    while (expected_cases < static_cast<double>(cases.rows)) expected_cases *= 4;
    const Key key{cases.columns, seen, expected_cases};
    if (plans.size() >= most_plans && !plans.contains(key)) plans.clear();
    Entry& entry = plans[key];
    if (!entry.plan) {
      entry.plan = std::make_unique<SharedPlan>(context, cases.columns, seen, targets);
      entry.first_time = entry.plan->search(0, job);
    }
    if (!beats_own_plans(entry, cases, expected_cases, job)) return nullptr;
    try {
      if (!entry.plan->compiled()) entry.plan->compile(expected_cases, most_lanes, job);
    } catch (const TooCostly&) {
      plans.erase(key);
      return nullptr;
    }
    return entry.plan.get();
  }

  bool beats_own_plans(Entry& entry, const Cases& cases, double expected_cases, Job& job) {
    // Searching may gain this much on a first estimate; and in lanes, a step takes about half its modelled time.
    constexpr double least_time_per_variable = 600, search_gain = 8, lane_gain = 2;
    if (entry.first_time < least_time_per_variable * static_cast<double>(entry.plan->reducer.in_play().size()))
      return true;
    const std::size_t tried = std::min<std::size_t>(1 + cases.rows / 32, 8);
    double total = 0, own_time = 0;
    for (std::size_t i = 0; i < tried; ++i) {
      total += estimator.estimate({observations_in(cases, i * cases.rows / tried), context.likelihoods, targets});
      own_time = total / static_cast<double>(i + 1);
      if (entry.first_time > search_gain * lane_gain * own_time) return false;
    }
    if (!entry.searched_time) entry.searched_time = entry.plan->search(expected_cases / 32, job);
    log(LogLevel::debug, "batch: about {:.3g} us a case by a shared plan, {:.3g} us by a plan each",
        *entry.searched_time / lane_gain / 1e3, own_time / 1e3);
    return *entry.searched_time < lane_gain * own_time;
  }

  void score_together(const SharedPlan& plan, const Cases& cases, Scores& scores, Job& job) {
    const std::size_t per_item = plan.cases_per_item(), lanes = plan.lanes();
    lane_workers.run((cases.rows + per_item - 1) / per_item, job, [&](LaneWorker& worker, std::size_t item, Job& part) {
      for (std::size_t row = item * per_item; row < std::min(cases.rows, (item + 1) * per_item); row += lanes) {
        const std::size_t rows = std::min(lanes, cases.rows - row);
        plan.bind(plan.reducer.tables, cases.row(row).data(), rows, worker.tables);
        plan.write(worker.runner.solve(plan.executable(), worker.tables, part), cases.row(row).data(), rows,
                   scores.probabilities.data() + row * scores.width, &scores.log10_evidence[row]);
      }
    });
    strike_contradictions(cases, scores);
  }

  /// A shared plan ignores the columns of variables that the shared evidence has already fixed.
  void strike_contradictions(const Cases& cases, Scores& scores) const {
    for (std::size_t column = 0; column < cases.columns.size(); ++column) {
      const StateId fixed = context.observed[cases.columns[column]];
      for (std::size_t row = 0; fixed != unobserved && row < cases.rows; ++row) {
        if (const StateId cell = cases.row(row)[column]; cell == unobserved || cell == fixed) continue;
        std::fill_n(scores.probabilities.data() + row * scores.width, scores.width, 0);
        scores.log10_evidence[row] = Wide().log10();
      }
    }
  }

  void score_apart(const Cases& cases, Scores& scores, Job& job) {
    solvers.run(cases.rows, job, [&](Solver& solver, std::size_t row, Job& part) {
      const std::vector<Observation> all = observations_in(cases, row);
      const auto posteriors = std::span(scores.probabilities).subspan(row * scores.width, scores.width);
      const Wide weight = solver.marginals({all, context.likelihoods, targets}, posteriors, part);
      scores.log10_evidence[row] = log10_of_evidence(weight, !all.empty(), !context.likelihoods.empty());
    });
  }

  Context context;
  std::vector<Observation> observed;
  std::vector<VariableId> targets;
  Options options;
  std::map<Key, Entry> plans;
  Workers<LaneWorker> lane_workers;
  Workers<Solver> solvers;
  Solver estimator;
};

Batch::Batch(const Network& network, const std::vector<std::string>& targets, const Evidence& shared,
             const Options& options)
    : state_(std::make_unique<State>(network, targets, shared, options)) {}
Batch::Batch(Batch&&) noexcept = default;
Batch& Batch::operator=(Batch&&) noexcept = default;
Batch::~Batch() = default;

const std::vector<VariableId>& Batch::targets() const { return state_->targets; }

Scores Batch::score(const Cases& cases) {
  std::vector<Seen> seen = survey(state_->context.network, cases);
  const std::size_t width = row_layout(state_->context.network, state_->targets).back();
  Scores scores{width, std::vector<double>(cases.rows * width), std::vector<double>(cases.rows)};
  Job job(state_->options);
  if (const SharedPlan* plan = state_->shared_plan(cases, std::move(seen), job)) {
    state_->score_together(*plan, cases, scores, job);
  } else {
    state_->score_apart(cases, scores, job);
  }
  return scores;
}

}  // namespace credence
