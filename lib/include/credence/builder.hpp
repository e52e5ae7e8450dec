#pragma once

#include <vector>

#include "credence/network.hpp"

namespace credence {

/// Collects variables, in any order, and checks them as a whole.
///
///     Network net = NetworkBuilder()
///         .add({.name = "Ice", .states = {"yes", "no"}, .table = {0.7, 0.3}})
///         .add({.name = "Watson", .states = {"yes", "no"}, .parents = {"Ice"}, .table = {0.8, 0.2, 0.1, 0.9}})
///         .build();
class NetworkBuilder {
 public:
  explicit NetworkBuilder(NetworkInfo info = {}) : info_(std::move(info)) {}

  /// A variable taken from a built network may be added as it is: `counts` and `distribution` override `table`.
  NetworkBuilder& add(Variable variable) {
    variables_.push_back(std::move(variable));
    return *this;
  }

  /// Throws InputError with every problem found.
  Network build() const;

 private:
  NetworkInfo info_;
  std::vector<Variable> variables_;
};

}  // namespace credence
