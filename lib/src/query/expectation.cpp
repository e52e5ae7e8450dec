#include <algorithm>

#include "query/engine.hpp"
#include "query/shared_plan.hpp"
#include "query/workers.hpp"

namespace credence::detail {

struct Expectation::State {
  /// A table that gets counts, and where its leaf's entries lie in it.
  struct Family {
    VariableId variable;
    std::uint32_t leaf;
    std::vector<std::uint32_t> places;
  };
  struct Worker : LaneWorker {
    std::vector<std::vector<double>> counts;
  };

  State(const Network& network, const Cases& source, std::vector<double> case_weights, Options limits)
      : cases(source),
        weights(std::move(case_weights)),
        options(std::move(limits)),
        plan(resolve(network, {}), cases.columns, survey(network, cases), {}),
        workers([] { return Worker(); }) {
    Problem& problem = plan.reducer.problem;
    problem.output = Output::beliefs;
    for (const VariableId v : plan.reducer.in_play()) {
      if (v >= network.size() || network[v].noisy_max) continue;
      Family family{v, plan.reducer.table_leaf(v), {0}};
      for (std::size_t i = 0; i < problem.axes_of(family.leaf).size(); ++i) {
        const std::uint32_t stride = problem.strides_of(family.leaf)[i];
        expand(family.places, problem.sizes[problem.axes_of(family.leaf)[i]],
               [&](std::uint32_t s) { return s * stride; });
      }
      problem.wanted.push_back(family.leaf);
      families.push_back(std::move(family));
    }
    constexpr double usual_iterations = 10;
    Job job(options);
    plan.compile(usual_iterations * static_cast<double>(cases.rows), most_lanes, job);
  }

  void clear(std::vector<std::vector<double>>& counts) const {
    const Network& network = plan.context.network;
    counts.resize(network.size());
    for (VariableId v = 0; v < network.size(); ++v) counts[v].assign(network[v].table.size(), 0);
  }

  void add_beliefs(Worker& worker, const Solution& solution, std::span<const double* const> starts,
                   std::span<const double> shares) const {
    const std::size_t lanes = plan.lanes();
    const double* beliefs = solution.posteriors.data();
    for (const Family& family : families) {
      const bool varies = plan.reducer.problem.leaves[family.leaf].varies;
      for (std::size_t lane = 0; lane < shares.size(); ++lane) {
        if (solution.weights[lane].is_zero()) continue;
        const std::ptrdiff_t shift = varies ? worker.tables[family.leaf * lanes + lane] - starts[family.leaf] : 0;
        double* const counts = worker.counts[family.variable].data() + shift;
        const double share = shares[lane];
        for (std::size_t k = 0; k < family.places.size(); ++k)
          counts[family.places[k]] += share * beliefs[k * lanes + lane];
      }
      beliefs += family.places.size() * lanes;
    }
  }

  const Cases& cases;
  std::vector<double> weights;
  Options options;
  SharedPlan plan;
  std::vector<Family> families;
  Workers<Worker> workers;
};

Expectation::Expectation(const Network& network, const Cases& cases, std::vector<double> weights,
                         const Options& options)
    : state_(std::make_unique<State>(network, cases, std::move(weights), options)) {}

Expectation::~Expectation() = default;

Expectation::Result Expectation::run(const std::vector<std::vector<double>>& tables) {
  State& state = *state_;
  const SharedPlan& plan = state.plan;
  const Cases& cases = state.cases;
  std::vector<const double*> starts = plan.reducer.tables;
  for (const State::Family& family : state.families) {
    if (!tables[family.variable].empty()) starts[family.leaf] = tables[family.variable].data();
  }
  Result result{{}, std::vector<double>(cases.rows)};
  state.clear(result.counts);

  const std::size_t lanes = plan.lanes(), per_item = 4 * plan.cases_per_item();
  const auto work = [&](State::Worker& worker, std::size_t item, Job& part) {
    state.clear(worker.counts);
    for (std::size_t row = item * per_item; row < std::min(cases.rows, (item + 1) * per_item); row += lanes) {
      const std::size_t rows = std::min(lanes, cases.rows - row);
      plan.bind(starts, cases.row(row).data(), rows, worker.tables);
      const Solution& solution = worker.runner.solve(plan.executable(), worker.tables, part);
      plan.write(solution, cases.row(row).data(), rows, nullptr, &result.log10_evidence[row]);
      state.add_beliefs(worker, solution, starts, std::span(state.weights).subspan(row, rows));
    }
  };
  Job job(state.options);
  state.workers.run((cases.rows + per_item - 1) / per_item, job, work,
                    [&](const State::Worker& worker, std::size_t /*item*/) {
                      for (const State::Family& family : state.families) {
                        std::vector<double>& counts = result.counts[family.variable];
                        std::ranges::transform(counts, worker.counts[family.variable], counts.begin(), std::plus());
                      }
                    });
  return result;
}

}  // namespace credence::detail
