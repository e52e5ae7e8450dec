#include "credence/network.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "credence/error.hpp"
#include "model/bins.hpp"
#include "model/names.hpp"
#include "model/network_data.hpp"

namespace credence {
namespace detail {

NetworkData::NetworkData(NetworkInfo about, std::vector<std::shared_ptr<const Variable>> members, Dag arcs)
    : info(std::move(about)), variables(std::move(members)), dag(std::move(arcs)) {
  by_name.reserve(variables.size());
  for (VariableId id = 0; id < variables.size(); ++id) by_name.emplace(variables[id]->name, id);
}

Network make_network(NetworkInfo info, std::vector<Variable> variables, Dag dag) {
  std::vector<std::shared_ptr<const Variable>> shared;
  shared.reserve(variables.size());
  for (Variable& variable : variables) shared.push_back(std::make_shared<const Variable>(std::move(variable)));
  return Network(std::make_shared<const NetworkData>(std::move(info), std::move(shared), std::move(dag)));
}

}  // namespace detail
namespace {

/// The index of the one item that matches.
template <class Items, class Matches>
std::optional<StateId> only_match(const Items& items, Matches matches) {
  const auto first = std::ranges::find_if(items, matches);
  if (first == items.end() || std::any_of(first + 1, items.end(), matches)) return std::nullopt;
  return static_cast<StateId>(first - items.begin());
}

}  // namespace

std::vector<double> state_values(const Variable& variable) {
  if (!variable.values.empty()) return variable.values;
  std::vector<double> values;
  for (std::size_t i = 0; i < variable.states.size(); ++i) {
    const std::optional<double> value = variable.edges.empty() ? detail::to_number(variable.states[i])
                                                               : variable.edges[i] / 2 + variable.edges[i + 1] / 2;
    if (!value) return {};
    values.push_back(*value);
  }
  return values;
}

const NetworkInfo& Network::info() const { return data_->info; }
std::size_t Network::size() const { return data_->variables.size(); }
const Variable& Network::operator[](VariableId id) const { return *data_->variables.at(id); }
std::span<const VariableId> Network::parents(VariableId id) const { return data_->dag.parents(id); }
std::span<const VariableId> Network::children(VariableId id) const { return data_->dag.children(id); }
std::span<const VariableId> Network::topological_order() const { return data_->dag.topological_order(); }

std::optional<VariableId> Network::find(std::string_view name) const {
  if (const auto exact = data_->by_name.find(name); exact != data_->by_name.end()) return exact->second;
  std::call_once(data_->folded_once, [this] {
    for (VariableId v = 0; v < size(); ++v) {
      const auto [entry, fresh] = data_->by_folded_name.emplace(detail::fold((*this)[v].name), v);
      if (!fresh) entry->second.reset();
    }
  });
  const auto loose = data_->by_folded_name.find(detail::fold(name));
  return loose == data_->by_folded_name.end() ? std::nullopt : loose->second;
}

VariableId Network::id(std::string_view name) const {
  if (const auto found = find(name)) return *found;
  std::vector<std::string> names;
  for (const auto& variable : data_->variables) names.push_back(variable->name);
  const std::string hint = detail::did_you_mean(name, names);
  throw InputError(fmt::format("there is no variable '{}'{}", name,
                               hint.empty() ? "; the variables are " + detail::list_names(names) : hint));
}

std::vector<VariableId> Network::ids(const std::vector<std::string>& names) const {
  std::vector<VariableId> found;
  found.reserve(names.size());
  for (const std::string& name : names) found.push_back(id(name));
  return found;
}

std::optional<StateId> Network::find_state(VariableId variable, std::string_view name) const {
  const Variable& v = (*this)[variable];
  if (const auto exact = std::ranges::find(v.states, name); exact != v.states.end()) {
    return static_cast<StateId>(exact - v.states.begin());
  }
  const std::string folded = detail::fold(name);
  if (const auto loose = only_match(v.states, [&](const auto& s) { return detail::fold(s) == folded; })) return loose;
  const std::optional<double> number = detail::to_number(name);
  if (!number) return std::nullopt;
  if (!v.edges.empty()) return detail::bin_of(v.edges, *number);
  return only_match(state_values(v), [&](double value) { return value == *number; });
}

StateId Network::state(VariableId variable, std::string_view name) const {
  if (const auto found = find_state(variable, name)) return *found;
  const Variable& v = (*this)[variable];
  if (!v.edges.empty()) {
    throw InputError(fmt::format("{} has no state '{}'; expected a number from {} to {}, or a bin such as {}", v.name,
                                 name, v.edges.front(), v.edges.back(), v.states.front()));
  }
  throw InputError(fmt::format("{} has no state '{}'; its states are {}{}", v.name, name, detail::list_names(v.states),
                               detail::did_you_mean(name, v.states)));
}

}  // namespace credence
