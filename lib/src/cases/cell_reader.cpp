#include "credence/cell_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "cases/cell_rules.hpp"
#include "credence/error.hpp"
#include "model/bins.hpp"
#include "model/names.hpp"
#include "model/parametric.hpp"

namespace credence {

CellReader::CellReader(Network network, VariableId variable)
    : network_(std::move(network)), variable_(variable), measured_(detail::is_measured(network_[variable])) {}

StateId CellReader::text(std::string_view cell) const {
  if (const auto value = measured_ ? detail::to_number(cell) : std::nullopt) return number(*value);
  if (const auto state = network_.find_state(variable_, cell)) return *state;
  return detail::means_unobserved(cell) ? unobserved : network_.state(variable_, cell);
}

StateId CellReader::number(double value) const {
  if (std::isnan(value)) return unobserved;
  if (const auto bin = measured_ ? detail::bin_of(network_[variable_].edges, value) : std::nullopt) return *bin;
  const std::string name = fmt::format("{}", value + 0.0);
  if (const auto state = network_.find_state(variable_, name)) return *state;
  // Among states such as 0.0, 1.0 and more, which are not all numbers.
  const std::vector<std::string>& states = network_[variable_].states;
  const auto reads_as_it = [value](const std::string& state) { return detail::to_number(state) == value; };
  if (std::ranges::count_if(states, reads_as_it) != 1) return network_.state(variable_, name);
  return static_cast<StateId>(std::ranges::find_if(states, reads_as_it) - states.begin());
}

StateId CellReader::truth(bool value) const {
  const Variable& variable = network_[variable_];
  const auto says_it = [value](const std::string& state) { return detail::to_truth(state) == value; };
  if (std::ranges::count_if(variable.states, says_it) != 1) {
    throw InputError(fmt::format("{} has no one state that means {}; its states are {}", variable.name, value,
                                 detail::list_names(variable.states)));
  }
  return static_cast<StateId>(std::ranges::find_if(variable.states, says_it) - variable.states.begin());
}

}  // namespace credence
