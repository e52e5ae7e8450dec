#include <algorithm>
#include <utility>

#include "query/engine.hpp"
#include "query/shared_plan.hpp"
#include "query/workers.hpp"

namespace credence::detail {

Scores score_draws(const Context& context, std::span<const VariableId> targets, std::size_t draws,
                   const TableDraw& draw, const Options& options) {
  const Network& network = context.network;
  SharedPlan plan(context, {}, {}, targets);
  std::vector<VariableId> drawn;
  std::size_t entries = 0;
  for (const VariableId v : plan.reducer.in_play()) {
    if (v >= network.size() || network[v].counts.empty()) continue;
    drawn.push_back(v);
    entries += network[v].table.size();
    plan.reducer.problem.leaves[plan.reducer.table_leaf(v)].varies = true;
  }
  Job job(options);
  plan.compile(static_cast<double>(draws), entries < 100'000 ? most_lanes : 1, job);

  struct Worker : LaneWorker {
    std::vector<double> numbers;
  };
  const std::size_t width = row_layout(network, targets).back(), lanes = plan.lanes();
  Scores scores{width, std::vector<double>(draws * width), std::vector<double>(draws)};
  Workers<Worker>([] {
    return Worker();
  }).run((draws + lanes - 1) / lanes, job, [&](Worker& worker, std::size_t item, Job& part) {
    const std::size_t first = item * lanes, rows = std::min(lanes, draws - first);
    plan.bind(plan.reducer.tables, nullptr, rows, worker.tables);
    worker.numbers.resize(entries * rows);
    double* next = worker.numbers.data();
    for (const VariableId v : drawn) {
      const std::vector<double>& table = network[v].table;
      const std::size_t leaf = plan.reducer.table_leaf(v);
      const std::ptrdiff_t observed_shift = plan.reducer.tables[leaf] - table.data();
      for (std::size_t lane = 0; lane < lanes; ++lane) {
        if (lane < rows) draw(first + lane, v, {std::exchange(next, next + table.size()), table.size()});
        worker.tables[leaf * lanes + lane] = next - table.size() + observed_shift;
      }
    }
    const bool wide = std::ranges::any_of(worker.numbers, [](double entry) { return entry < 0; });
    plan.write(worker.runner.solve(plan.executable(), worker.tables, part, wide), nullptr, rows,
               scores.probabilities.data() + first * width, &scores.log10_evidence[first]);
  });
  return scores;
}

}  // namespace credence::detail
