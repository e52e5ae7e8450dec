#include "query/shared_plan.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "credence/error.hpp"

namespace credence::detail {

void throw_no_such_state(const Network& network, VariableId variable, StateId state) {
  throw InputError(fmt::format("{} has no state number {}; expected 0 to {}, or -1 for unobserved",
                               network[variable].name, state, network[variable].states.size() - 1));
}

std::vector<Seen> survey(const Network& network, const Cases& cases) {
  const std::size_t width = cases.columns.size();
  if (cases.states.size() != cases.rows * width) {
    throw InputError(
        fmt::format("the cases have {} cells; expected {} rows of {}", cases.states.size(), cases.rows, width));
  }
  std::vector<StateId> least(width, std::numeric_limits<StateId>::max()), most(width, unobserved);
  for (std::size_t row = 0; row < cases.rows; ++row) {
    const StateId* const cells = cases.states.data() + row * width;
    for (std::size_t column = 0; column < width; ++column) {
      least[column] = std::min(least[column], cells[column]);
      most[column] = std::max(most[column], cells[column]);
    }
  }
  std::vector<Seen> seen;
  std::vector<bool> taken(network.size());
  for (std::size_t column = 0; column < width; ++column) {
    const VariableId v = cases.columns[column];
    if (v >= network.size()) throw InputError(fmt::format("there is no variable number {}", v));
    if (taken[v]) throw InputError(fmt::format("{} has two columns; expected one", network[v].name));
    taken[v] = true;
    if (least[column] < unobserved) throw_no_such_state(network, v, least[column]);
    if (most[column] >= std::ssize(network[v].states)) throw_no_such_state(network, v, most[column]);
    seen.push_back(most[column] == unobserved    ? Seen::never
                   : least[column] == unobserved ? Seen::sometimes
                                                 : Seen::always);
  }
  return seen;
}

SharedPlan::SharedPlan(Context shared, std::span<const VariableId> columns, std::span<const Seen> seen,
                       std::span<const VariableId> targets)
    : context(std::move(shared)), reducer(factor_graph(context.network)), columns_(columns.size()) {
  const FactorGraph& graph = factor_graph(context.network);
  std::vector<VariableId> bound, optional;
  std::vector<std::uint32_t> column_of(graph.size(), none);
  std::size_t most_states = 1;
  for (std::uint32_t column = 0; column < columns.size(); ++column) {
    if (seen[column] == Seen::never || graph.sizes[columns[column]] == 1) continue;
    (seen[column] == Seen::always ? bound : optional).push_back(columns[column]);
    column_of[columns[column]] = column;
    most_states = std::max<std::size_t>(most_states, graph.sizes[columns[column]]);
  }
  const std::vector<Observation> observed = observations(context);
  any_observed_ = !observed.empty() || !bound.empty();
  reducer.reduce({observed, context.likelihoods, targets, bound, optional});

  for (const auto& [leaf, variable, stride] : reducer.shifts) shifts_.push_back({leaf, column_of[variable], stride});
  for (std::size_t i = 0; i < optional.size(); ++i)
    indicators_.push_back({reducer.indicator_leaf(i), column_of[optional[i]], 0});
  indicator_.resize(3 * most_states);
  indicator_[most_states] = 1;
  std::fill(indicator_.begin() + static_cast<std::ptrdiff_t>(2 * most_states), indicator_.end(), 1);
  for (const VariableId v : targets) {
    const bool free = reducer.axis(v) != none;
    if (free) reducer.problem.wanted.push_back(reducer.axis(v));
    targets_.push_back({graph.sizes[v], column_of[v], static_cast<StateId>(reducer.states(v)[0]), free});
    width_ += graph.sizes[v];
  }
}

double SharedPlan::search(double cases, Job& job) {
  if (!search_) search_.emplace(reducer.problem);
  search_->improve(cases, job);
  return search_->arithmetic_time() + 3.0 * static_cast<double>(reducer.problem.leaves.size());
}

void SharedPlan::compile(double cases, std::uint32_t lane_limit, Job& job) {
  const double time = search(cases, job);
  // Lanes spread each step's overhead, but multiply the arena, which should stay in the caches.
  std::uint32_t lanes = 1;
  if (cases >= 4 && lane_limit > 1 && time < 3e6) {
    const Schedule single = make_schedule(reducer.problem, *search_->tree(), reducer.problem.sizes, {});
    const double lane_bytes = 8.0 * static_cast<double>(single.entries);

    lanes = lane_bytes * 32 < 1e6 && cases > 16  ? 32
            : lane_bytes * 16 < 4e6 && cases > 8 ? 16
            : lane_bytes * 8 < 12e6              ? 8
                                                 : 1;
    if (lane_bytes * lanes * 4 > job.bytes) lanes = 1;
  }
  executable_.emplace(reducer.problem, *search_, job, lanes);
}

std::size_t SharedPlan::cases_per_item() const {
  constexpr double item_time = 3e5;
  return lanes() * (1 + static_cast<std::size_t>(item_time / (executable_->fast().plan.time() + 1000)));
}

void SharedPlan::bind(std::span<const double* const> starts, const StateId* cells, std::size_t rows,
                      std::vector<const double*>& tables) const {
  const std::size_t count = lanes();
  tables.resize(starts.size() * count);
  for (std::size_t leaf = 0; leaf < starts.size(); ++leaf) tables[leaf * count] = starts[leaf];
  const auto for_each_lane = [&](const Term& term, auto set) {
    const double** const pointers = &tables[term.leaf * count];
    for (std::size_t lane = 0; lane < rows; ++lane) set(pointers[lane], cells[lane * columns_ + term.column]);
    std::fill(pointers + rows, pointers + count, pointers[rows - 1]);
  };
  for (std::size_t i = 0; i < shifts_.size(); ++i) {
    const Term term = shifts_[i];
    if (i == 0 || shifts_[i - 1].leaf != term.leaf) std::fill_n(&tables[term.leaf * count], count, starts[term.leaf]);
    for_each_lane(
        term, [&](const double*& pointer, StateId state) { pointer += static_cast<std::size_t>(state) * term.stride; });
  }
  const std::ptrdiff_t third = std::ssize(indicator_) / 3;
  const double* const one = indicator_.data() + third;
  for (const Term& term : indicators_) {
    // Unobserved is -1, and -1 >> 31 has every bit set: this spares a branch that could not be predicted.
    for_each_lane(term,
                  [&](const double*& pointer, StateId state) { pointer = one - state + (state >> 31 & (third - 1)); });
  }
}

void SharedPlan::write(const Solution& solution, const StateId* cells, std::size_t rows, double* posteriors,
                       double* log10_evidence) const {
  const std::size_t count = lanes();
  for (std::size_t lane = 0; lane < rows; ++lane, cells += columns_) {
    const bool possible = !solution.weights[lane].is_zero();
    const double* from = solution.posteriors.data() + lane;
    for (const Target& target : targets_) {
      if (target.free) {
        for (std::size_t s = 0; s < target.size; ++s, from += count) posteriors[s] = *from;
      } else {
        std::fill_n(posteriors, target.size, 0);
        posteriors[target.column == none ? target.state : cells[target.column]] = possible;
      }
      posteriors += target.size;
    }
    const auto is_seen = [&](const Term& term) { return cells[term.column] != unobserved; };
    log10_evidence[lane] =
        log10_of_evidence(solution.weights[lane], any_observed_ || std::ranges::any_of(indicators_, is_seen),
                          !context.likelihoods.empty());
  }
}

}  // namespace credence::detail
