#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "credence/evidence.hpp"
#include "credence/network.hpp"
#include "credence/options.hpp"

// Every question here is answered exactly, and throws InputError, ImpossibleEvidence, TooCostly or Cancelled.

namespace credence {

/// One variable's distribution.
struct Marginal {
  Network network;
  VariableId id = 0;
  /// In the order of the variable's states.
  std::vector<double> probabilities{};

  const Variable& variable() const { return network[id]; }
  double operator[](std::string_view state) const { return probabilities[network.state(id, state)]; }
};

struct Posterior {
  /// In the order asked.
  std::vector<Marginal> marginals{};
  double log10_evidence = 0;

  /// Throws InputError if the variable was no target.
  const Marginal& operator[](std::string_view variable) const;
};

/// Each target's distribution given the evidence; every variable's if there is no target.
Posterior posterior(const Network& network, const Evidence& evidence = {}, const std::vector<std::string>& targets = {},
                    const Options& options = {});

/// P(targets | conditions, evidence).
struct JointTable {
  Network network;
  std::vector<VariableId> conditions{};
  std::vector<VariableId> targets{};
  /// Conditions first, then targets, the last changing fastest. Empty where the condition cannot occur.
  std::vector<std::optional<double>> probabilities{};
  double log10_evidence = 0;

  /// The states of the conditions and then the targets at one entry.
  std::vector<StateId> states(std::size_t entry) const;
};

JointTable joint(const Network& network, const std::vector<std::string>& targets, const Evidence& evidence = {},
                 const Options& options = {});
JointTable conditional(const Network& network, const std::vector<std::string>& targets,
                       const std::vector<std::string>& conditions, const Evidence& evidence = {},
                       const Options& options = {});

/// A probability with its logarithm, which still tells its size when `value` has left a double's range.
struct Probability {
  double value = 0;
  /// Minus infinity for an impossible event.
  double log10 = 0;
};

/// P(event | evidence). With no evidence this is the probability of the findings in `event`, which may be 0.
Probability probability(const Network& network, const Evidence& event, const Evidence& evidence = {},
                        const Options& options = {});

/// What posterior() would cost.
struct Cost {
  /// Multiply-adds, over all slices and both passes.
  double operations = 0;
  /// Estimated time on one core.
  double seconds = 0;
  /// Peak bytes of tables.
  double bytes = 0;
  /// Entries of the largest table.
  double largest_table = 0;
  /// How many times the plan runs to keep within the memory budget.
  double slices = 1;
  /// Whether posterior() would run it under these options.
  bool affordable = true;
};

/// Plans posterior() without running it. Never throws TooCostly.
Cost cost(const Network& network, const Evidence& evidence = {}, const std::vector<std::string>& targets = {},
          const Options& options = {});

/// The instruction set that the kernels use on this machine, such as "AVX2".
std::string vector_target();

}  // namespace credence
