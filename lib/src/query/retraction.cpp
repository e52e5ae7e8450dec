#include "query/retraction.hpp"

#include <numeric>

#include "credence/error.hpp"
#include "query/solver.hpp"

namespace credence::detail {
namespace {

Evidence without(const Evidence& evidence, std::size_t left_out) {
  Evidence rest;
  for (std::size_t i = 0; i < evidence.findings().size(); ++i) {
    if (i != left_out) rest.add(evidence.findings()[i]);
  }
  return rest;
}

/// Every observation as a table of weights, and the target as one more.
Context with_soft_findings(const Network& network, const Evidence& evidence, Target target) {
  Context context = resolve(network, interventions(evidence));
  for (const Finding& finding : evidence.findings()) {
    if (finding.kind == Finding::Kind::intervention) continue;
    context.likelihoods.push_back({network.id(finding.variable), weights_of(network, finding)});
  }
  context.likelihoods.push_back(indicator(network, target, true));
  return context;
}

/// Retracts every observation in two passes: the derivatives by a finding's weights add up to the total without it
/// (Darwiche 2003). Nothing is sliced out of such a plan, so it may be far dearer than one that has the evidence.
/// Empty if it would take more than `most_time` nanoseconds, or too much memory.
std::vector<Odds> retract_at_once(const Network& network, const Evidence& evidence, Target target, double most_time,
                                  const Options& options) {
  Context context = with_soft_findings(network, evidence, target);
  std::vector<Odds> odds(context.likelihoods.size() - 1);
  Solver solver(context.network);
  Problem& problem = solver.reducer.problem;
  solver.reducer.reduce({observations(context), context.likelihoods});
  problem.output = Output::gradients;
  problem.wanted.resize(odds.size());
  // The likelihoods' leaves follow those of the tables.
  std::iota(problem.wanted.begin(), problem.wanted.end(), static_cast<std::uint32_t>(solver.reducer.in_play().size()));
  Search search(problem);
  if (2 * search.time() > most_time) return {};

  Job job(options);
  search.improve(2, job);
  const Executable executable(problem, search, job);
  for (Wide Odds::*side : {&Odds::yes, &Odds::no}) {
    const Wide* gradient = solver.runner.solve(executable, solver.reducer.tables, job).gradients.data();
    for (std::size_t i = 0; i < odds.size(); ++i) {
      const auto entries = static_cast<std::size_t>(volume(problem.output_axes(i), problem.sizes));
      odds[i].*side = std::accumulate(gradient, gradient + entries, Wide());
      gradient += entries;
    }
    for (double& weight : context.likelihoods.back().weights) weight = 1 - weight;
  }
  return odds;
}

/// One Odds per observation, or none if a run for each is cheaper.
std::vector<Odds> try_at_once(const Network& network, const Evidence& evidence, Target target, const Options& options) {
  const std::size_t runs = evidence.findings().size() - interventions(evidence).findings().size();
  if (runs <= 2) return {};
  const Context context = resolve(network, evidence);
  const double one_run =
      Solver(context.network).estimate({observations(context), context.likelihoods, {&target.variable, 1}});
  try {
    return retract_at_once(network, evidence, target, one_run * static_cast<double>(runs), options);
  } catch (const TooCostly&) {
    return {};
  }
}

}  // namespace

Odds target_odds(const Context& context, Target target, const Options& options) {
  const std::vector<Wide> weights = joint_weights(context, {&target.variable, 1}, options);
  Odds odds;
  for (StateId s = 0; s < std::ssize(weights); ++s) (s == target.state ? odds.yes : odds.no) += weights[s];
  return odds;
}

std::vector<Odds> retract_each(const Network& network, const Evidence& evidence, Target target,
                               const Options& options) {
  const std::vector<Odds> at_once = try_at_once(network, evidence, target, options);
  auto next = at_once.begin();
  std::vector<Odds> odds(evidence.findings().size());
  for (std::size_t i = 0; i < odds.size(); ++i) {
    odds[i] = next != at_once.end() && evidence.findings()[i].kind != Finding::Kind::intervention
                  ? *next++
                  : target_odds(resolve(network, without(evidence, i)), target, for_run(options, i, odds.size()));
  }
  return odds;
}

}  // namespace credence::detail
