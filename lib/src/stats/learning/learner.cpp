#include <fmt/core.h>

#include "credence/error.hpp"
#include "credence/learn.hpp"
#include "model/problems.hpp"
#include "stats/learning/conclude.hpp"

namespace credence {
namespace {

using detail::Counter;
using detail::Gaps;
using detail::Prior;

/// A network, and what it has seen.
struct Candidate {
  Candidate(const Network& network, const LearnOptions& learning) : prior(network, learning), counter(prior) {}

  Prior prior;
  Counter counter;
};

/// The same cases, in a rival's numbering.
Cases translate(const Cases& cases, const Network& network, const Rival& rival) {
  Cases result = cases;
  for (std::size_t c = 0; c < cases.columns.size(); ++c) {
    const Variable& variable = network[cases.columns[c]];
    const std::optional<VariableId> v = rival.network.find(variable.name);
    std::vector<StateId> states;
    for (std::size_t s = 0; v && s < variable.states.size(); ++s) {
      if (const auto found = rival.network.find_state(*v, variable.states[s])) states.push_back(*found);
    }
    std::vector<StateId> sorted = states;
    std::ranges::sort(sorted);
    if (states.size() < variable.states.size() || std::ranges::adjacent_find(sorted) != sorted.end()) {
      throw InputError(fmt::format("{} lacks {}{}; networks are compared on the same variables and states", rival.name,
                                   v ? "some states of " : "the variable ", variable.name));
    }
    result.columns[c] = *v;
    for (std::size_t at = c; at < result.states.size(); at += cases.columns.size()) {
      if (result.states[at] != unobserved) result.states[at] = states[result.states[at]];
    }
  }
  return result;
}

[[noreturn]] void throw_impossible_rows(const detail::ImpossibleRows& rows, const std::string& source) {
  std::string message;
  for (const Tally::ImpossibleRow& row : rows.first) {
    message +=
        fmt::format("{}{}: the case is impossible: {}\n", source.empty() ? "row " : source + ":", row.line, row.reason);
  }
  throw ImpossibleEvidence(fmt::format(
      "{}the network rules out {}, and a 0 is certain; correct the cases or the network, start over with --afresh, or "
      "leave them out with --skip-impossible",
      message, detail::counted(rows.count, "case")));
}

double score(const Candidate& candidate, Gaps& gaps, std::string_view name, detail::Job& job) {
  if (gaps.impossible.count > 0) return -std::numeric_limits<double>::infinity();
  if (const auto log10 = log10_marginal_likelihood(candidate.prior, candidate.counter, gaps, job)) return *log10;
  throw InputError(
      fmt::format("a Bayes factor needs complete cases, but in {} empty cells or hidden variables leave "
                  "the counts of {} in doubt",
                  name, detail::list_variables(candidate.prior.network, gaps.doubtful)));
}

}  // namespace

struct Learner::State {
  State(const Network& network, LearnOptions settings, std::string file)
      : learning(std::move(settings)), source(std::move(file)), own(network, learning) {}

  LearnOptions learning;
  std::string source;
  Candidate own;
  std::vector<std::unique_ptr<Candidate>> rivals;
};

Learner::Learner(const Network& network, const LearnOptions& learning, std::string source)
    : state_(std::make_unique<State>(network, learning, std::move(source))) {
  for (const Rival& rival : learning.rivals) {
    LearnOptions shared{.strength = learning.strength, .afresh = learning.afresh, .fixed = learning.fixed};
    std::erase_if(shared.fixed, [&](const std::string& name) { return !rival.network.find(name); });
    state_->rivals.push_back(std::make_unique<Candidate>(rival.network, shared));
  }
  for (VariableId v = 0; v < network.size(); ++v) {
    if (state_->own.prior.learns(v)) return;
  }
  if (!learning.rivals.empty()) return;
  throw InputError(
      "there is nothing to learn: no variable has counts to add to, and a table is certain. Turn the tables into "
      "counts worth N cases a row with --strength N, start from counts of 1 with --afresh, or replace the tables with "
      "--maximum-likelihood. A variable that is --fixed, noisy or has a distribution always stays as it is");
}

Learner::Learner(Learner&&) noexcept = default;
Learner& Learner::operator=(Learner&&) noexcept = default;
Learner::~Learner() = default;

void Learner::add(const Cases& cases, std::span<const std::size_t> lines) {
  state_->own.counter.add(cases, lines);
  for (std::size_t i = 0; i < state_->rivals.size(); ++i) {
    state_->rivals[i]->counter.add(translate(cases, state_->own.prior.network, state_->learning.rivals[i]), lines);
  }
}

void Learner::add(const Tally& tally) {
  if (tally.rivals.size() != state_->rivals.size()) {
    throw InputError(fmt::format("the tally has {}; expected {}", detail::counted(tally.rivals.size(), "rival"),
                                 state_->rivals.size()));
  }
  state_->own.counter.add(tally);
  for (std::size_t i = 0; i < tally.rivals.size(); ++i) state_->rivals[i]->counter.add(tally.rivals[i]);
}

Tally Learner::tally() const {
  Tally tally = state_->own.counter.tally();
  for (const auto& rival : state_->rivals) tally.rivals.push_back(rival->counter.tally());
  return tally;
}

Learned Learner::finish(const Options& options) const {
  const State& state = *state_;
  detail::Job job(options);
  Gaps gaps(state.own.prior, state.own.counter, job);
  if (gaps.impossible.count > 0 && !state.learning.skip_impossible)
    throw_impossible_rows(gaps.impossible, state.source);

  std::vector<Learned::Comparison> comparisons;
  for (std::size_t i = 0; i < state.rivals.size(); ++i) {
    const std::string& name = state.learning.rivals[i].name;
    const double own = score(state.own, gaps, "the network to be learned", job);
    Gaps rival_gaps(state.rivals[i]->prior, state.rivals[i]->counter, job);
    const double theirs = score(*state.rivals[i], rival_gaps, name, job);
    comparisons.push_back({name, theirs, own - theirs});
  }
  Learned learned = conclude(state.own.prior, state.own.counter, gaps, state.learning, job);
  learned.comparisons = std::move(comparisons);
  return learned;
}

Learned learn(const Network& network, const Cases& cases, const LearnOptions& learning, const Options& options) {
  Learner learner(network, learning);
  learner.add(cases);
  return learner.finish(options);
}

Learned learn(CaseReader& reader, const LearnOptions& learning, const Options& options) {
  Learner learner(reader.network(), learning, reader.name());
  for (CaseBlock block; reader.next(block);) {
    learner.add(block.cases, block.lines);
    if (options.progress && !options.progress(reader.share_read())) throw Cancelled();
  }
  return learner.finish(options);
}

}  // namespace credence
