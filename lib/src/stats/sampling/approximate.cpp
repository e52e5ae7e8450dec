#include "credence/approximate.hpp"

#include <fmt/core.h>

#include "query/engine.hpp"
#include "query/solver.hpp"
#include "query/workers.hpp"
#include "stats/sampling/chains.hpp"
#include "stats/sampling/forward.hpp"
#include "stats/sampling/record.hpp"

namespace credence {
namespace {

using detail::Job;
using detail::Record;
using Method = ChainOptions::Method;

constexpr double most_r_hat = 1.05, least_effective_draws = 100;

ChainOptions settle(ChainOptions chains) {
  if (chains.chains < 4 || chains.chains > 1000) {
    throw InputError(fmt::format("the number of chains is {}; expected 4 to 1000, to compare", chains.chains));
  }
  if (chains.draws == 0 || chains.draws > std::size_t{1} << 40) {
    throw InputError(fmt::format("the number of draws is {}; expected 1 to 2^40", chains.draws));
  }
  constexpr std::size_t batches = Record::batches_per_chain;
  chains.draws = (chains.draws + batches - 1) / batches * batches;
  chains.warm_up = chains.method == Method::gibbs ? chains.warm_up.value_or(chains.draws / 5) : 0;
  return chains;
}

void check_cost(const ChainOptions& chains, double draw_time, std::size_t states, const Job& job) {
  const auto count = static_cast<double>(chains.chains);
  const double seconds = 1e-9 * draw_time * count * (static_cast<double>(chains.draws) + *chains.warm_up);
  const double bytes = 8.0 * count * Record::batches_per_chain * static_cast<double>(states);
  if (seconds > job.max_seconds) {
    throw TooCostly(fmt::format(
        "the draws would take about {:.3g} s on one core; ask for fewer with --draws, or allow that with --max-seconds",
        seconds));
  }
  if (bytes > job.bytes) {
    throw TooCostly(
        fmt::format("the chains need {:.0f} MiB of memory; ask for fewer with --chains, or give more with "
                    "--memory",
                    std::ceil(bytes / (1 << 20))));
  }
}

void run_chains(const detail::Simulation& simulation, const detail::ForwardSampler& forward, std::size_t variables,
                const ChainOptions& chains, Record& record, Job& job) {
  const std::size_t per_batch = chains.draws / Record::batches_per_chain;
  const auto run = [&](std::vector<StateId>& states, std::size_t number, Job& part) {
    detail::Random random(chains.seed, {number});
    const detail::Simulation::Chain chain = simulation.start(number);
    for (std::size_t i = 0; i < *chains.warm_up + chains.draws; ++i) {
      if (i % 16 == 0) part.poll();
      const detail::Wide weight = chain(random, states.data());
      if (i < *chains.warm_up || weight.is_zero()) continue;
      forward.draw(random, states.data());
      record.add(number * Record::batches_per_chain + (i - *chains.warm_up) / per_batch, states.data(), weight);
    }
  };
  detail::Workers<std::vector<StateId>>([=] { return std::vector<StateId>(variables); }).run(chains.chains, job, run);
}

[[noreturn]] void refuse(const Network& network, VariableId v, Record::Summary summary, const ChainOptions& chains) {
  const std::string fault =
      summary.r_hat > most_r_hat
          ? fmt::format("the chains disagree about {} (R-hat is {:.3g}; expected at most {})", network[v].name,
                        summary.r_hat, most_r_hat)
          : fmt::format("the draws of {} are worth only {:.0f} independent ones (expected at least {})",
                        network[v].name, std::floor(summary.effective_draws), least_effective_draws);
  const Approximation shown{{{{network, v, std::move(summary.probabilities)}}}, {std::move(summary.diagnosis)}, chains};
  throw NotConverged(
      fmt::format("{}, so there is no answer; ask for more with --draws, or try --method {} or the exact "
                  "answer",
                  fault, chains.method == Method::gibbs ? "weighting" : "gibbs"),
      trace_svg(shown));
}

/// A state that had little of the weight, or nearly all, may yet have about one effective draw's share the other way.
void allow_for_unseen_states(Record::Summary& summary) {
  for (Precision& state : summary.diagnosis.states) {
    state.error = std::max(state.error, 1 / summary.effective_draws);
  }
}

Approximation conclude(const Network& network, const detail::Context& context, const Record& record,
                       std::span<const VariableId> watched, std::size_t targets, const ChainOptions& chains) {
  Approximation result{.settings = chains, .least_effective_draws = record.balanced_draws()};
  std::size_t disputed = 0, slowest = 0;
  for (std::size_t i = 0; i < watched.size(); ++i) {
    Record::Summary summary = record.summarise(i);
    if (summary.r_hat > result.largest_r_hat) disputed = i;
    if (summary.effective_draws < result.least_effective_draws) slowest = i;
    result.largest_r_hat = std::max(result.largest_r_hat, summary.r_hat);
    result.least_effective_draws = std::min(result.least_effective_draws, summary.effective_draws);
    if (i >= targets) continue;
    if (context.observed[watched[i]] == unobserved) allow_for_unseen_states(summary);
    result.posterior.marginals.push_back({network, watched[i], std::move(summary.probabilities)});
    result.diagnoses.push_back(std::move(summary.diagnosis));
  }
  if (result.largest_r_hat > most_r_hat) refuse(network, watched[disputed], record.summarise(disputed), chains);
  if (result.least_effective_draws < least_effective_draws) {
    refuse(network, watched[slowest], record.summarise(slowest), chains);
  }
  const bool weighted = chains.method == Method::weighting;
  result.posterior.log10_evidence = weighted ? record.mean_weight().log10() : std::nan("");
  return result;
}

}  // namespace

Approximation approximate_posterior(const Network& network, const Evidence& evidence,
                                    const std::vector<std::string>& targets, const ChainOptions& chains,
                                    const Options& options) {
  const ChainOptions settings = settle(chains);
  std::vector<VariableId> watched = detail::targets_or_all(network, targets);
  const std::size_t asked = watched.size();
  const detail::Context context = with_plain_tables(detail::resolve(network, evidence));
  const detail::FactorGraph& graph = detail::factor_graph(context.network);
  const std::vector<detail::Observation> observed = detail::observations(context);

  Job job(options);
  detail::Reducer reduced(graph);
  std::optional<detail::Simulation> simulation;
  if (reduced.reduce({.observed = observed, .likelihoods = context.likelihoods, .prune = true})) {
    simulation =
        settings.method == Method::gibbs ? gibbs(context, reduced, settings, job) : weighting(context, reduced);
  }
  if (!simulation) detail::throw_impossible(network, evidence, options);
  const detail::ForwardSampler forward(graph, detail::ancestors_beyond(graph, watched, reduced.in_play()));

  // A chain may be stuck in a variable that nobody asked about.
  std::vector<bool> is_target(network.size());
  for (const VariableId v : watched) is_target[v] = true;
  for (const VariableId v : reduced.in_play()) {
    if (v < network.size() && !is_target[v] && reduced.axis(v) != detail::none) watched.push_back(v);
  }

  check_cost(settings, simulation->time + forward.time(), detail::row_layout(network, watched).back(), job);
  Record record(network, watched, settings.chains, settings.draws / Record::batches_per_chain);
  run_chains(*simulation, forward, graph.size(), settings, record, job);
  if (!record.finish()) {
    throw TooCostly(
        "no draw agreed with the evidence, which is very unlikely or impossible; ask for more with --draws, "
        "or try --method gibbs or the exact answer");
  }
  Approximation result = conclude(network, context, record, watched, asked, settings);
  result.largest_block = simulation->largest_block;
  return result;
}

}  // namespace credence
