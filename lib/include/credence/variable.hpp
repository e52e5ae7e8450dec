#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace credence {

/// A variable's place in its network: 0, 1, ... in the order of declaration.
using VariableId = std::uint32_t;

/// A state's place in Variable::states, or `unobserved`.
using StateId = std::int32_t;
inline constexpr StateId unobserved = -1;

/// The centre of a variable's box; y grows downward.
struct Position {
  double x = 0;
  double y = 0;
  bool operator==(const Position&) const = default;
};

/// Each parent, and the leak, independently proposes a state; the variable takes the strongest proposal.
/// Noisy-OR is the case of two states. Rows are in the order of Variable::states.
struct NoisyMax {
  /// Every state of the variable, from the weakest (no effect) to the strongest.
  std::vector<StateId> ranking{};
  /// For each parent, one row per state of that parent, without the leak.
  std::vector<std::vector<double>> effects{};
  std::vector<double> leak{};
  bool operator==(const NoisyMax&) const = default;
};

/// A finite variable and its distribution given its parents.
///
/// Give one of `table`, `counts`, `distribution` and `noisy_max`. In a built network `table` is filled in from
/// `counts` or `distribution`; it stays empty beside `noisy_max`.
struct Variable {
  std::string name{};
  std::vector<std::string> states{};
  std::vector<std::string> parents{};
  /// One row per combination of the parents' states, the last parent changing fastest.
  std::vector<double> table{};

  /// Dirichlet pseudo-counts, laid out like `table`.
  std::vector<double> counts{};
  /// The counts were matched to draws from a posterior that is not itself Dirichlet.
  bool approximate_counts = false;
  /// A parametric form, such as "binomial(10, theta)".
  std::string distribution{};
  /// The edges of a binned variable's states: one more than there are states.
  std::vector<double> edges{};
  std::optional<NoisyMax> noisy_max{};

  /// The number that each state stands for, where given. See state_values().
  std::vector<double> values{};
  std::string title{};
  std::string description{};
  std::optional<Position> position{};
  /// A YAML mapping that is kept and never read.
  std::string meta{};

  bool operator==(const Variable&) const = default;
};

/// The number of each state: its `values` entry, its bin's midpoint, or its name read as a number.
/// Empty unless every state has one.
std::vector<double> state_values(const Variable& variable);

}  // namespace credence
