#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "credence/query.hpp"

namespace credence {

/// Bayes' rule for one variable, step by step, as it is done on paper.
struct Working {
  struct Row {
    /// P(state), with any interventions applied.
    Probability prior{};
    /// P(evidence | state); undefined where the prior is 0.
    std::optional<Probability> likelihood{};
    Probability product{};
    Probability posterior{};
  };

  Network network;
  VariableId id = 0;
  /// In the order of the variable's states.
  std::vector<Row> rows{};
  /// The sum of the products: P(evidence).
  Probability normalising_constant{};
};

/// Throws as posterior() does.
Working working(const Network& network, std::string_view variable, const Evidence& evidence = {},
                const Options& options = {});

}  // namespace credence
