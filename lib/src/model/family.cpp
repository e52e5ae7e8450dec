#include "model/family.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "model/names.hpp"

namespace credence::detail {

StateIndex::StateIndex(const Variable& variable) : variable_(&variable) {
  constexpr std::size_t few = 24;
  if (size() <= few) return;
  hashed_ = std::make_unique<std::unordered_map<std::string_view, std::size_t>>(size());
  for (std::size_t i = 0; i < size(); ++i) hashed_->emplace(variable.states[i], i);
}

std::optional<std::size_t> StateIndex::find(std::string_view state) const {
  if (hashed_) {
    const auto found = hashed_->find(state);
    return found == hashed_->end() ? std::nullopt : std::optional(found->second);
  }
  const auto found = std::ranges::find(variable_->states, state);
  if (found == variable_->states.end()) return std::nullopt;
  return found - variable_->states.begin();
}

std::optional<std::size_t> StateIndex::require(std::string_view state, Line line, const Variable& user,
                                               Problems& problems) const {
  const auto found = find(state);
  if (!found) {
    problems.add(line, "{}: '{}' is not a state of {}; its states are {}{}", user.name, excerpt(state), variable_->name,
                 list_names(variable_->states), did_you_mean(state, variable_->states));
  }
  return found;
}

std::optional<std::string> settle_probabilities(std::span<double> row) {
  constexpr double tolerance = 1e-4;
  double sum = 0;
  for (double& p : row) {
    if (!(p >= 0)) return fmt::format("holds {}; a probability is from 0 to 1", p);
    p = std::abs(p);  // -0
    sum += p;
  }
  const double rounding = static_cast<double>(row.size() + 1) * std::numeric_limits<double>::epsilon();
  if (std::abs(sum - 1) <= rounding) return std::nullopt;
  if (std::abs(sum - 1) > tolerance + rounding) return fmt::format("sums to {:.10g}; expected 1", sum);
  for (double& p : row) p /= sum;
  return std::nullopt;
}

bool place_row(const Family& family, const TableDraft::Row& row, bool counts, std::span<double> out) {
  const Variable& child = family.child.variable();
  // A state that a mapping leaves out has probability 0, which the row's sum confirms. Nothing would confirm a count.
  if (row.numbers.size() != out.size() && (row.labels.empty() || counts)) {
    family.problems.add(row.line, "{}: a row has {}; expected {}, one for each of {}", child.name,
                        counted(row.numbers.size(), "number"), out.size(), list_names(child.states));
    return false;
  }
  if (row.labels.empty()) {
    std::ranges::copy(row.numbers, out.begin());
    return true;
  }
  std::ranges::fill(out, 0);
  std::vector<bool> seen(out.size());
  for (std::size_t i = 0; i < row.labels.size(); ++i) {
    const auto state = family.child.require(row.labels[i], row.line, child, family.problems);
    if (!state) return false;
    if (seen[*state]) {
      family.problems.add(row.line, "{}: a row gives '{}' twice", child.name, row.labels[i]);
      return false;
    }
    seen[*state] = true;
    out[*state] = row.numbers[i];
  }
  return true;
}

}  // namespace credence::detail
