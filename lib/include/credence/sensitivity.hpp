#pragma once

#include <optional>
#include <string>
#include <vector>

#include "credence/event.hpp"

namespace credence {

/// One number of a network: P(outcome | conditions).
struct TableEntry {
  enum class Kind {
    table,
    /// Of a noisy-MAX variable: what the one condition brings about on its own.
    effect,
    leak
  };

  Kind kind = Kind::table;
  Target outcome{};
  std::vector<Target> conditions{};
  /// Its place in Variable::table, in its parent's NoisyMax::effects, or in NoisyMax::leak.
  std::size_t index = 0;
  double value = 0;
};

/// "P(Cancer=yes | Smoker=no)"; for a noisy-MAX variable, "P(Fever=yes | Flu=yes alone)" or "P(Fever=yes | leak)".
std::string to_string(const Network& network, const TableEntry& entry);

/// How a target follows one entry. The rest of the entry's row keeps its proportions; if it is all 0, it shares alike.
struct EntryEffect {
  struct Setting {
    double value = 0;
    /// The target's probability with the entry at this value; NaN if the evidence is then impossible.
    double probability = 0;
  };

  TableEntry entry{};
  /// Of the target's probability by the entry.
  double derivative = 0;
  /// Of the natural logarithm of the target's odds, which keeps its size where the probability is all but 0 or 1.
  /// NaN where it is exactly that.
  double log_odds_derivative = 0;
  /// A step down and a step up, as far as 0 and 1 allow. Exact, not linear.
  Setting lowered{}, raised{};
  /// What to add to the entry to bring the target to the wanted probability.
  std::optional<double> change{};
};

struct SensitivityRequest {
  /// How many entries to list.
  std::size_t count = 10;
  /// List only the entries that can bring the target to this probability, the smallest change first.
  std::optional<double> wanted{};
  /// The step to EntryEffect::lowered and raised.
  double step = 0.1;
  /// Look only at these variables' entries; by default, at all.
  std::vector<std::string> variables{};
};

struct Sensitivity {
  /// The target and its probability as the network stands.
  EventProbability target;
  SensitivityRequest request{};
  /// By the size of their derivatives, the largest first. Entries with no effect are left out. The two entries of a
  /// row of two are one number, listed under the first state (the stronger one, for noisy-OR).
  std::vector<EntryEffect> entries{};
  double log10_evidence = 0;
};

/// The entries that the probability of a target depends on, those that are 0 included. The target must name a state.
/// All derivatives come from two passes. Throws InputError, ImpossibleEvidence, TooCostly or Cancelled.
Sensitivity sensitivity(const Network& network, Target target, const Evidence& evidence = {},
                        const SensitivityRequest& request = {}, const Options& options = {});

std::string to_json(const Sensitivity& sensitivity);

/// A tornado chart as SVG: the target's probability with each listed entry lowered and raised, 50 entries at most.
std::string tornado_chart(const Sensitivity& sensitivity);

}  // namespace credence
