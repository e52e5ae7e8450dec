#include "stats/learning/conclude.hpp"

#include <fmt/core.h>

#include <numbers>

#include "model/names.hpp"
#include "model/problems.hpp"
#include "model/replace.hpp"
#include "stats/learning/estimators.hpp"
#include "stats/learning/labels.hpp"

namespace credence::detail {
namespace {

using Method = LearnOptions::Method;

bool any_positive(std::span<const double> counts) {
  return std::ranges::any_of(counts, [](double count) { return count > 0; });
}

/// Settles the doubtful variables' counts (by Gibbs) or tables (by EM).
void estimate(const Prior& prior, Gaps& gaps, const LearnOptions& learning, Entries& counts, Entries& tables,
              Learned& learned, Job& job) {
  Mode mode = maximise(prior, gaps, counts, learning, job);
  learned.iterations = mode.iterations;
  if (learning.method == Method::gibbs) {
    MatchedCounts matched = augment(prior, gaps, counts, std::move(mode.tables), learning, job);
    counts = std::move(matched.counts);
    learned.draws = matched.draws;
    learned.effective_draws = matched.effective_draws;
    learned.converged = matched.converged;
    return;
  }
  Entries expected;
  gaps.expect(mode.tables, expected, job);
  tables = std::move(mode.tables);
  std::ranges::transform(counts, expected, counts.begin(), std::plus());
  learned.converged = mode.converged;
}

/// Maximum likelihood says nothing of a row that no case reaches. Returns how many there are.
std::size_t keep_unreached_rows(const Prior& prior, VariableId v, const Entries& counts, Entries& tables) {
  std::size_t unreached = 0;
  const std::size_t width = prior.graph.sizes[v];
  for (std::size_t at = 0; at < prior.graph.entries(v); at += width) {
    if (any_positive(prior.part(counts, v).subspan(at, width))) continue;
    std::copy_n(&prior.original[v].table[at], width, &tables[prior.starts[v] + at]);
    ++unreached;
  }
  return unreached;
}

Variable learned_variable(const Prior& prior, VariableId v, const Entries& counts, const Entries& tables, bool doubtful,
                          Method method) {
  Variable variable = prior.network[v];
  std::ranges::copy(prior.part(tables, v), variable.table.begin());
  std::ranges::copy(prior.part(counts, v), variable.counts.begin());
  variable.approximate_counts |= doubtful;
  if (method == Method::maximum_likelihood || (doubtful && method == Method::em)) {
    variable.counts.clear();
    variable.approximate_counts = false;
  }
  return variable;
}

void add_notes(const Prior& prior, const Gaps& gaps, std::size_t unreached, Learned& learned) {
  std::vector<std::string>& notes = learned.notes;
  std::vector<VariableId> untold;
  for (VariableId v = 0; v < prior.network.size(); ++v) {
    if (prior.learns(v) && !std::ranges::binary_search(learned.updated, v)) untold.push_back(v);
  }
  if (!untold.empty())
    notes.push_back(fmt::format("The cases say nothing of {}.", list_variables(prior.network, untold)));
  if (unreached > 0)
    notes.push_back(fmt::format("{} that no case reaches stayed unchanged.", counted(unreached, "table row")));
  if (const auto alike = Labels(prior, gaps).interchangeable(); !alike.empty()) {
    notes.push_back(
        fmt::format("No case observes {}, and the prior treats some states alike: which of them is which "
                    "is arbitrary, and another seed may swap them.",
                    list_variables(prior.network, alike)));
  }
  if (learned.converged) return;
  notes.push_back(learned.draws > 0
                      ? "The draws had not settled, so the counts of the worst rows may claim too much; ask for more "
                        "with --draws."
                      : "EM had not converged; allow more passes with --iterations.");
}

}  // namespace

std::string list_variables(const Network& network, std::span<const VariableId> variables) {
  std::vector<std::string> names;
  for (const VariableId v : variables) names.push_back(network[v].name);
  return list_names(names);
}

std::optional<double> log10_marginal_likelihood(const Prior& prior, const Counter& counter, Gaps& gaps, Job& job) {
  if (!gaps.doubtful.empty()) return std::nullopt;
  const double log = prior.log_marginal_likelihood(gaps.exact) + gaps.log_likelihood(prior.tables(), job);
  return log / std::numbers::ln10 + counter.log10_noisy_likelihood;
}

Learned conclude(const Prior& prior, const Counter& counter, Gaps& gaps, const LearnOptions& learning, Job& job) {
  Learned learned{.network = prior.network,
                  .rows = counter.rows,
                  .incomplete_rows = gaps.incomplete_rows,
                  .skipped_rows = gaps.impossible.count,
                  .estimated = gaps.doubtful,
                  .hidden = gaps.hidden};
  const bool has_prior = learning.method != Method::maximum_likelihood;
  if (has_prior) learned.log10_marginal_likelihood = log10_marginal_likelihood(prior, counter, gaps, job);

  Entries tables = prior.tables(), counts = has_prior ? prior.counts() : Entries(prior.entries());
  std::ranges::transform(counts, gaps.exact, counts.begin(), std::plus());
  if (!gaps.doubtful.empty()) estimate(prior, gaps, learning, counts, tables, learned, job);

  std::vector<std::pair<VariableId, Variable>> changes;
  std::size_t unreached = 0;
  for (VariableId v = 0; v < prior.network.size(); ++v) {
    if (!prior.learns(v)) continue;
    prior.normalise(v, counts, tables);
    if (!has_prior) unreached += keep_unreached_rows(prior, v, counts, tables);
    if (gaps.touched[v] || any_positive(prior.part(gaps.exact, v))) learned.updated.push_back(v);
    changes.emplace_back(v, learned_variable(prior, v, counts, tables, gaps.touched[v], learning.method));
  }
  learned.network = with_variables(prior.network, std::move(changes));
  learned.log10_likelihood =
      counter.log10_noisy_likelihood +
      (log_likelihood(gaps.exact, tables) + gaps.log_likelihood(tables, job)) / std::numbers::ln10;
  add_notes(prior, gaps, unreached, learned);
  return learned;
}

}  // namespace credence::detail
