#include "plan/reduce.hpp"

#include <algorithm>

namespace credence::detail {
namespace {

constexpr double one = 1;

/// Whether a table of shape [outer][count][inner] is the same all along its middle axis.
bool constant_along(const double* table, std::size_t outer, std::size_t count, std::size_t inner) {
  for (std::size_t o = 0; o < outer; ++o, table += count * inner) {
    for (std::size_t i = 0; i < (count - 1) * inner; ++i) {
      if (table[i] != table[i + inner]) return false;
    }
  }
  return true;
}

}  // namespace

std::vector<Observation> observations(const Context& context) {
  std::vector<Observation> found;
  for (VariableId v = 0; v < context.observed.size(); ++v) {
    if (context.observed[v] != unobserved) found.push_back({v, context.observed[v]});
  }
  return found;
}

Reducer::Reducer(const FactorGraph& graph)
    : graph_(graph),
      domains_(graph),
      playing_(graph.size()),
      bound_(graph.size()),
      axis_(graph.size()),
      table_leaf_(graph.size()) {}

void Reducer::add_ancestors(VariableId v) {
  if (playing_[v]) return;
  playing_[v] = true;
  path_.assign(1, {v, 0});
  while (!path_.empty()) {
    const VariableId top = path_.back().first;
    const auto parents = graph_.parents(top);
    std::uint32_t next = path_.back().second;
    while (next < parents.size() && playing_[parents[next]]) ++next;
    if (next == parents.size()) {
      in_play_.push_back(top);
      path_.pop_back();
    } else {
      path_.back().second = next;
      playing_[parents[next]] = true;
      path_.emplace_back(parents[next], 0);
    }
  }
}

void Reducer::find_in_play(const Question& question) {
  for (const VariableId v : in_play_) playing_[v] = bound_[v] = false;
  in_play_.clear();
  if (question.targets.size() == graph_.size()) {
    for (const VariableId v : question.targets) playing_[v] = true;
    if (std::ranges::count(playing_, 0) == 0) {
      in_play_ = graph_.order;
      return;
    }
    std::ranges::fill(playing_, 0);
  }
  for (const Observation& observation : question.observed) add_ancestors(observation.variable);
  for (const Likelihood& likelihood : question.likelihoods) add_ancestors(likelihood.variable);
  for (const auto list : {question.bound, question.optional, question.targets}) {
    for (const VariableId v : list) add_ancestors(v);
  }
}

bool Reducer::reduce(const Question& question) {
  find_in_play(question);
  for (const VariableId v : in_play_) domains_.open(v);
  for (const VariableId v : question.bound) bound_[v] = true;
  for (const auto& [v, state] : question.observed) domains_.fix(v, state);
  if (question.prune) {
    for (const auto& [v, weights] : question.likelihoods) domains_.restrict(v, weights);
    if (!domains_.propagate(in_play_, playing_)) return false;
  }

  problem.sizes.clear();
  problem.leaves.clear();
  problem.axes.clear();
  problem.strides.clear();
  problem.maximised.clear();
  problem.wanted.clear();
  tables.clear();
  shifts.clear();
  constant = 1;
  block_ = used_ = 0;
  for (const VariableId v : in_play_) {
    const bool free = !bound_[v] && states(v).size() > 1;
    axis_[v] = free ? problem.sizes.size() : none;
    if (free) problem.sizes.push_back(states(v).size());
  }

  const auto add = [&](std::span<const VariableId> scope, const double* table) {
    question.prune ? add_pruned(scope, table) : add_view(scope, table);
  };
  for (const VariableId v : in_play_) {
    table_leaf_[v] = tables.size();
    add(graph_.families[v].scope, graph_.families[v].table);
  }
  for (const Likelihood& likelihood : question.likelihoods) add({&likelihood.variable, 1}, likelihood.weights.data());
  first_indicator_ = tables.size();
  for (const VariableId& v : question.optional) {
    add_view({&v, 1}, &one);
    problem.leaves.back().varies = true;
  }
  pair_lone_axes();
  return !constant.is_zero();
}

void Reducer::add_view(std::span<const VariableId> scope, const double* table) {
  Problem::Leaf leaf{.first = static_cast<std::uint32_t>(problem.axes.size())};
  std::uint32_t stride = 1;
  for (const VariableId v : scope) stride *= graph_.sizes[v];
  for (const VariableId v : scope) {
    stride /= graph_.sizes[v];
    if (axis_[v] != none) {
      problem.axes.push_back(axis_[v]);
      problem.strides.push_back(stride);
      ++leaf.count;
    } else if (bound_[v]) {
      shifts.push_back({static_cast<std::uint32_t>(tables.size()), v, stride});
      leaf.varies = true;
    } else {
      table += std::size_t{states(v)[0]} * stride;
    }
  }
  problem.leaves.push_back(leaf);
  tables.push_back(table);
}

double* Reducer::claim(std::size_t entries) {
  constexpr std::size_t usual_block = 8192;
  if (used_ > 0 && used_ + entries > blocks_[block_].size()) {
    ++block_;
    used_ = 0;
  }
  if (block_ == blocks_.size()) blocks_.emplace_back();
  if (blocks_[block_].size() < entries) blocks_[block_].resize(std::max(entries, usual_block));
  used_ += entries;
  return &blocks_[block_][used_ - entries];
}

/// The entries at the states that are left, side by side: in place where they already are.
const double* Reducer::copy_live(std::span<const VariableId> scope, const double* table) {
  std::size_t run = 1;  // entries that stay together
  while (!scope.empty() && states(scope.back()).size() == graph_.sizes[scope.back()]) {
    run *= graph_.sizes[scope.back()];
    scope = scope.first(scope.size() - 1);
  }
  std::size_t stride = run;
  for (const VariableId v : scope) stride *= graph_.sizes[v];
  offsets_.assign(1, 0);
  for (const VariableId v : scope) {
    stride /= graph_.sizes[v];
    const auto live = states(v);
    if (live.size() == 1) {
      table += live[0] * stride;
    } else {
      expand(offsets_, live.size(), [&](std::size_t i) { return static_cast<std::uint32_t>(live[i] * stride); });
    }
  }
  if (offsets_.size() == 1) return table;
  double* const copy = claim(offsets_.size() * run);
  if (run == 1) {
    for (std::size_t i = 0; i < offsets_.size(); ++i) copy[i] = table[offsets_[i]];
  } else {
    for (std::size_t i = 0; i < offsets_.size(); ++i) std::copy_n(table + offsets_[i], run, copy + i * run);
  }
  return copy;
}

void Reducer::add_pruned(std::span<const VariableId> scope, const double* table) {
  table = copy_live(scope, table);
  std::size_t outer = 1, inner = 1;
  for (const VariableId v : scope) inner *= states(v).size();
  Problem::Leaf leaf{.first = static_cast<std::uint32_t>(problem.axes.size())};
  for (const VariableId v : scope) {
    if (axis_[v] == none) continue;
    const std::size_t count = states(v).size();
    inner /= count;
    if (!constant_along(table, outer, count, inner)) {
      problem.axes.push_back(axis_[v]);
      problem.strides.push_back(inner);
      ++leaf.count;
    }
    outer *= count;
  }
  if (leaf.count == 0) {
    constant *= *table;
    return;
  }
  problem.leaves.push_back(leaf);
  tables.push_back(table);
}

std::uint32_t Reducer::add_ones(std::span<const Axis> axes) {
  problem.leaves.push_back({static_cast<std::uint32_t>(problem.axes.size()), static_cast<std::uint32_t>(axes.size())});
  problem.axes.insert(problem.axes.end(), axes.begin(), axes.end());
  problem.strides.resize(problem.axes.size(), 0);
  tables.push_back(&one);
  return tables.size() - 1;
}

/// An axis is summed out where its last two tables meet, so each needs two.
void Reducer::pair_lone_axes() {
  uses_.assign(problem.sizes.size(), 0);
  for (const Axis axis : problem.axes) ++uses_[axis];
  for (Axis axis = 0; axis < uses_.size(); ++axis) {
    for (; uses_[axis] < 2; ++uses_[axis]) add_ones({&axis, 1});
  }
}

}  // namespace credence::detail
