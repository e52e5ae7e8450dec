#include "credence/intervals.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "credence/error.hpp"
#include "query/engine.hpp"
#include "stats/random.hpp"
#include "system/threads.hpp"

namespace credence {
namespace {

/// The variables with counts among the targets, the evidence and their ancestors.
std::vector<VariableId> uncertain_variables(const detail::Context& context, std::span<const VariableId> targets) {
  const Network& network = context.network;
  std::vector<bool> matters(network.size());
  for (const VariableId v : targets) matters[v] = true;
  for (const detail::Likelihood& likelihood : context.likelihoods) matters[likelihood.variable] = true;
  std::vector<VariableId> found;
  const auto order = network.topological_order();
  for (auto v = order.rbegin(); v != order.rend(); ++v) {
    if (!matters[*v] && context.observed[*v] == unobserved) continue;
    for (const VariableId parent : network.parents(*v)) matters[parent] = true;
    if (!network[*v].counts.empty()) found.push_back(*v);
  }
  return found;
}

void check_request(const Network& network, double level) {
  if (!(level > 0 && level <= 0.9999)) {
    throw InputError(
        fmt::format("the interval's level is {}; expected a share above 0 and up to 0.9999, such as 0.95", level));
  }
  for (VariableId v = 0; v < network.size(); ++v) {
    if (!network[v].counts.empty()) return;
  }
  throw InputError(
      "an interval needs a network with counts, and this one has none: a table is certain. Write 'counts' in place of "
      "'table', or learn them from cases");
}

std::size_t choose_draws(const IntervalOptions& interval, double entries) {
  // Each end of the interval rests on the draws beyond it.
  const auto draws_for = [&](double beyond) { return std::ceil(beyond / ((1 - interval.level) / 2) - 1e-6); };
  if (interval.draws == 0) {
    const double usual = std::clamp(1000 * std::floor(1e5 / std::max(entries, 1.0)), 1e3, 1e4);
    return static_cast<std::size_t>(std::max(usual, draws_for(25)));
  }
  if (static_cast<double>(interval.draws) < draws_for(1)) {
    throw InputError(fmt::format("{} draws are too few for an interval of level {}; expected {} or more",
                                 interval.draws, interval.level, draws_for(1)));
  }
  return interval.draws;
}

void check_cost(double draws, double width, double seconds_each, const Options& options) {
  const double bytes = 8 * draws * (width + 2), seconds = draws * seconds_each;
  if (bytes > static_cast<double>(memory_budget(options))) {
    throw TooCostly(
        fmt::format("{} draws of {} probabilities need {:.0f} MiB; name fewer targets, ask for fewer with "
                    "--draws, or give more with --memory",
                    draws, width, std::ceil(bytes / (1 << 20))));
  }
  if (seconds > options.max_seconds) {
    throw TooCostly(fmt::format(
        "{} draws would take about {:.3g} s on one core; ask for fewer with --draws, or allow that with --max-seconds",
        draws, seconds));
  }
}

/// Of n draws, the k-th smallest has on average k / (n + 1) of the distribution below it.
double quantile(std::vector<double>& draws, double share) {
  const auto count = static_cast<double>(draws.size());
  const double place = std::clamp(share * (count + 1) - 1, 0.0, count - 1);
  const auto below = draws.begin() + static_cast<std::ptrdiff_t>(place);
  std::nth_element(draws.begin(), below, draws.end());
  if (below + 1 == draws.end()) return *below;
  return std::lerp(*below, *std::min_element(below + 1, draws.end()), place - std::floor(place));
}

CredibleIntervals::Range summarise(const Scores& scores, std::size_t column, double level) {
  std::vector<double> draws(scores.log10_evidence.size());
  for (std::size_t i = 0; i < draws.size(); ++i) draws[i] = scores.probabilities[i * scores.width + column];
  double sum = 0, squares = 0;
  for (const double draw : draws) {
    sum += draw - draws[0];
    squares += (draw - draws[0]) * (draw - draws[0]);
  }
  const auto count = static_cast<double>(draws.size());
  const double variance = std::max(0.0, (squares - sum * sum / count) / (count - 1));
  return {quantile(draws, (1 - level) / 2), quantile(draws, (1 + level) / 2), std::sqrt(variance)};
}

}  // namespace

CredibleIntervals credible_intervals(const Network& network, const Evidence& evidence,
                                     const std::vector<std::string>& targets, const IntervalOptions& interval,
                                     const Options& options) {
  check_request(network, interval.level);
  CredibleIntervals result{posterior(network, evidence, targets, options), {}, interval.level, 0, interval.seed};
  const detail::Context context = detail::resolve(network, evidence);
  std::vector<VariableId> ids;
  double width = 0, entries = 0;
  for (const Marginal& marginal : result.posterior.marginals) {
    ids.push_back(marginal.id);
    width += static_cast<double>(marginal.probabilities.size());
  }
  for (const VariableId v : uncertain_variables(context, ids)) {
    entries += static_cast<double>(network[v].counts.size());
    result.approximate_counts |= network[v].approximate_counts;
  }
  result.draws = choose_draws(interval, entries);
  const double seconds_each = 2e-8 * entries + 2e-10 * cost(network, evidence, targets, options).operations;
  check_cost(static_cast<double>(result.draws), width, seconds_each, options);

  const auto draw = [&](std::size_t number, VariableId v, std::span<double> table) {
    detail::Random(interval.seed, {number, v})
        .dirichlet(network[v].counts, network[v].states.size(), table, detail::Random::Tiny::logarithm);
  };
  const Scores scores = detail::score_draws(context, ids, result.draws, draw, options);
  std::vector<CredibleIntervals::Range> ranges(scores.width);
  detail::parallel_ranges(thread_count(options), scores.width, [&](std::size_t first, std::size_t last) {
    for (std::size_t column = first; column < last; ++column)
      ranges[column] = summarise(scores, column, interval.level);
  });
  auto next = ranges.begin();
  for (const Marginal& marginal : result.posterior.marginals) {
    result.ranges.emplace_back(next, next + std::ssize(marginal.probabilities));
    next += std::ssize(marginal.probabilities);
  }
  return result;
}

}  // namespace credence
