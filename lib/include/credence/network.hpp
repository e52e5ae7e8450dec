#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "credence/variable.hpp"

namespace credence {

namespace detail {
struct NetworkData;
}

/// What a network says of itself.
struct NetworkInfo {
  std::string name{};
  std::string description{};
  /// A YAML mapping that is kept and never read.
  std::string meta{};
  bool operator==(const NetworkInfo&) const = default;
};

/// A valid Bayesian network, from load() or a NetworkBuilder. Immutable, cheap to copy and safe to share
/// between threads.
///
/// Names match exactly or else, where that is unambiguous, regardless of letter case and surrounding spaces.
class Network {
 public:
  const NetworkInfo& info() const;
  std::size_t size() const;

  const Variable& operator[](VariableId id) const;
  const Variable& operator[](std::string_view name) const { return (*this)[id(name)]; }

  std::optional<VariableId> find(std::string_view name) const;
  /// Throws InputError, suggesting the nearest name.
  VariableId id(std::string_view name) const;
  std::vector<VariableId> ids(const std::vector<std::string>& names) const;

  /// On a numeric variable, a number that names no state selects its bin, or the state with that value.
  std::optional<StateId> find_state(VariableId variable, std::string_view name) const;
  /// Throws InputError, listing the states.
  StateId state(VariableId variable, std::string_view name) const;

  std::span<const VariableId> parents(VariableId id) const;
  std::span<const VariableId> children(VariableId id) const;
  /// Every variable, parents before children.
  std::span<const VariableId> topological_order() const;

  explicit Network(std::shared_ptr<const detail::NetworkData> data) : data_(std::move(data)) {}
  /// For the library's own use.
  const detail::NetworkData& data() const { return *data_; }

 private:
  std::shared_ptr<const detail::NetworkData> data_;
};

}  // namespace credence
