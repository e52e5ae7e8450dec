#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "model/draft.hpp"

namespace credence::detail {

/// Finds a variable's states by their exact names, in constant time however many there are.
class StateIndex {
 public:
  StateIndex() = default;
  explicit StateIndex(const Variable& variable);

  const Variable& variable() const { return *variable_; }
  std::size_t size() const { return variable_ ? variable_->states.size() : 0; }
  /// The first state of that name.
  std::optional<std::size_t> find(std::string_view state) const;
  /// Reports a name that is no state.
  std::optional<std::size_t> require(std::string_view state, Line line, const Variable& user, Problems& problems) const;

 private:
  const Variable* variable_ = nullptr;
  std::unique_ptr<std::unordered_map<std::string_view, std::size_t>> hashed_;
};

/// A variable and its parents, all with their states known.
struct Family {
  const StateIndex& child;
  std::span<const StateIndex* const> parents;
  Problems& problems;

  const std::string& name() const { return child.variable().name; }
};

/// What is wrong with a row of probabilities ("sums to 0.9; ..."), if anything. Rescales one that is nearly right.
std::optional<std::string> settle_probabilities(std::span<double> row);

/// Copies a drafted row into the order of the child's states. Reports one that does not fit.
bool place_row(const Family& family, const TableDraft::Row& row, bool counts, std::span<double> out);

/// Fills in the variable's `table`, and its `counts` if it has any, which have `rows` rows.
void build_table(const Family& family, std::size_t rows, VariableDraft& draft);

/// Fills in, or checks, the variable's `noisy_max`.
void build_noisy_max(const Family& family, VariableDraft& draft);

}  // namespace credence::detail
