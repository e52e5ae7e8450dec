#include "query/engine.hpp"

#include <fmt/core.h>

#include "credence/error.hpp"
#include "credence/text.hpp"
#include "query/solver.hpp"

namespace credence::detail {
namespace {

/// A joint table is held as a gradient, as weights and as probabilities.
constexpr double bytes_per_joint_entry = 56;

void check_joint_size(const Network& network, std::span<const VariableId> variables, const Job& job) {
  double log2_entries = 0;
  for (const VariableId v : variables) log2_entries += std::log2(static_cast<double>(network[v].states.size()));
  const double entries = std::exp2(log2_entries);
  if (log2_entries <= 30 && entries * bytes_per_joint_entry <= job.bytes) return;
  const std::string count =
      log2_entries < 1000 ? fmt::format("{:.3g}", entries) : fmt::format("2^{:.0f}", log2_entries);
  const std::string way_out = log2_entries <= 30 ? fmt::format(", or give --memory {:.0f}M",
                                                               std::ceil(entries * bytes_per_joint_entry / (1 << 20)))
                                                 : "";
  throw TooCostly(
      fmt::format("the joint table of {} variables has {} entries, too many for {} of memory; name fewer variables{}",
                  variables.size(), count, format_bytes(job.bytes), way_out));
}

/// Spreads the gradient of a table's leaf, which lacks the observed axes, over the whole table.
std::vector<Wide> spread(const Reducer& reducer, const FactorGraph& graph, std::span<const VariableId> scope,
                         const Wide*& gradient) {
  std::size_t stride = 1;
  for (const VariableId v : scope) stride *= graph.sizes[v];
  std::vector<Wide> table(stride);
  std::vector<std::uint32_t> places{0};
  for (const VariableId v : scope) {
    stride /= graph.sizes[v];
    const auto states = reducer.states(v);
    expand(places, states.size(), [&](std::size_t i) { return static_cast<std::uint32_t>(states[i] * stride); });
  }
  for (const std::uint32_t place : places) table[place] = *gradient++;
  return table;
}

/// The chain rule, from the tables of a noisy-MAX variable's chain to its effects and leak.
std::vector<Wide> noisy_max_derivatives(const NoisyMax& noisy, const FactorGraph& graph, VariableId v,
                                        const std::vector<std::vector<Wide>>& tables) {
  std::vector<VariableId> links{v};
  while (links.size() <= noisy.effects.size()) links.push_back(graph.parents(links.back())[1]);
  std::vector<Wide> result;
  for (std::size_t parent = 0; parent < noisy.effects.size(); ++parent) {
    const std::vector<Wide>& link = tables[links[noisy.effects.size() - 1 - parent]];
    const std::size_t first = result.size();
    result.resize(first + noisy.effects[parent].size());
    for_each_link_term(noisy, parent,
                       [&](std::size_t entry, std::size_t term) { result[first + term] += link[entry]; });
  }
  result.insert(result.end(), tables[links.back()].begin(), tables[links.back()].end());
  return result;
}

}  // namespace

Wide evidence_weight(const Context& context, const Options& options) {
  return marginal_weights(context, {}, options).evidence;
}

MarginalWeights marginal_weights(const Context& context, std::span<const VariableId> targets, const Options& options) {
  Job job(options);
  MarginalWeights result{{}, std::vector<double>(row_layout(context.network, targets).back())};
  const std::vector<Observation> observed = observations(context);
  result.evidence =
      Solver(context.network).marginals({observed, context.likelihoods, targets}, result.probabilities, job);
  if (observed.empty() && context.likelihoods.empty()) result.evidence = 1;
  return result;
}

std::vector<Wide> joint_weights(const Context& context, std::span<const VariableId> variables, const Options& options) {
  Job job(options);
  check_joint_size(context.network, variables, job);
  Solver solver(context.network);
  Reducer& reducer = solver.reducer;
  const FactorGraph& graph = factor_graph(context.network);
  const std::vector<Observation> observed = observations(context);
  if (!reducer.reduce(
          {.observed = observed, .likelihoods = context.likelihoods, .targets = variables, .prune = true})) {
    std::size_t entries = 1;
    for (const VariableId v : variables) entries *= graph.sizes[v];
    return std::vector<Wide>(entries);
  }
  std::vector<Axis> axes;
  for (const VariableId v : variables) {
    if (reducer.axis(v) != none) axes.push_back(reducer.axis(v));
  }
  reducer.problem.output = Output::gradients;
  reducer.problem.wanted = {reducer.add_ones(axes)};
  const Wide* gradient = solver.solve(job).gradients.data();
  std::vector<Wide> table = spread(reducer, graph, variables, gradient);
  for (Wide& weight : table) weight *= reducer.constant;
  return table;
}

Derivatives derivatives(const Context& context, const Options& options) {
  Job job(options);
  Solver solver(context.network);
  Reducer& reducer = solver.reducer;
  const FactorGraph& graph = factor_graph(context.network);
  const std::vector<Observation> observed = observations(context);
  reducer.reduce({observed, context.likelihoods});
  reducer.problem.output = Output::gradients;
  for (const VariableId v : reducer.in_play()) reducer.problem.wanted.push_back(reducer.table_leaf(v));

  const Solution& solution = solver.solve(job);
  Derivatives result{solution.weights[0], std::vector<std::vector<Wide>>(graph.size())};
  const Wide* gradient = solution.gradients.data();
  for (const VariableId v : reducer.in_play()) {
    result.tables[v] = spread(reducer, graph, graph.families[v].scope, gradient);
    if (v >= context.network.size() || !context.network[v].noisy_max) continue;
    result.tables[v] = noisy_max_derivatives(*context.network[v].noisy_max, graph, v, result.tables);
  }
  result.tables.resize(context.network.size());
  return result;
}

}  // namespace credence::detail
