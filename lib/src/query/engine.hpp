#pragma once

#include <functional>
#include <memory>
#include <random>
#include <span>
#include <vector>

#include "credence/batch.hpp"
#include "credence/options.hpp"
#include "model/context.hpp"
#include "run/wide.hpp"

// What the engine computes, for the questions built on it. Each function plans and runs, keeps to the Options, and
// throws TooCostly or Cancelled. Impossible evidence is no error here: it shows as a weight of 0.

namespace credence::detail {

/// P(evidence).
Wide evidence_weight(const Context& context, const Options& options);

/// P(variables, evidence) for every combination of their states, the last variable changing fastest.
/// The variables are distinct and may be observed.
std::vector<Wide> joint_weights(const Context& context, std::span<const VariableId> variables, const Options& options);

struct MarginalWeights {
  Wide evidence;
  /// P(state | evidence) for each state of each target, in order; all 0 if the evidence is impossible.
  std::vector<double> probabilities;
};
MarginalWeights marginal_weights(const Context& context, std::span<const VariableId> targets, const Options& options);

struct Derivatives {
  Wide evidence;
  /// Per variable, dP(evidence) / d(entry) for each entry of its table taken alone, zeros included. For a noisy-MAX
  /// variable the entries are those of its effects, parent after parent, and then its leak. Empty for a variable that
  /// is neither in the evidence nor an ancestor of it: no change that keeps its rows' sums at 1 has any effect.
  std::vector<std::vector<Wide>> tables;
};
Derivatives derivatives(const Context& context, const Options& options);

struct Assignment {
  /// P(states, evidence).
  Wide weight;
  /// One per variable asked about.
  std::vector<StateId> states;
};
struct BestAssignments {
  std::vector<Assignment> best;
  /// P(evidence), where the same plan gives it for less than a plan of its own would.
  std::optional<Wide> evidence;
};
/// The `count` most probable assignments of the variables, best first, with all others summed out. Those of
/// probability 0 are left out. The variables are distinct and may be observed.
BestAssignments best_assignments(const Context& context, std::span<const VariableId> variables, std::size_t count,
                                 const Options& options);

/// The E step of EM, planned once for a network's structure and a set of cases.
class Expectation {
 public:
  /// `weights` says how many times each case counts. The cases must outlive this object.
  Expectation(const Network& network, const Cases& cases, std::vector<double> weights, const Options& options);
  ~Expectation();

  struct Result {
    /// Per variable, laid out like its table; empty for noisy-MAX. Impossible cases add nothing. A variable that
    /// has no column, and no descendant with one, gets zeros.
    std::vector<std::vector<double>> counts;
    /// Per case; minus infinity if impossible.
    std::vector<double> log10_evidence;
  };
  /// `tables` has one table per variable; an empty one stands for the network's own.
  Result run(const std::vector<std::vector<double>>& tables);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Writes draw number `draw` of the variable's table. Called from several threads at once, and maybe more than once
/// for a draw, so it must depend on its arguments alone. An entry too small for a double may be its natural logarithm.
using TableDraw = std::function<void(std::size_t draw, VariableId variable, std::span<double> table)>;

/// The targets' posteriors under each of `draws` sets of tables, side by side in vector lanes: a row of Scores per
/// draw. Only variables with counts are drawn, and only those that matter to the answer.
Scores score_draws(const Context& context, std::span<const VariableId> targets, std::size_t draws,
                   const TableDraw& draw, const Options& options);

/// Draws exactly from P(ancestors of the evidence | evidence): one forward pass, then a walk back per draw.
class EvidenceSampler {
 public:
  EvidenceSampler(const Context& context, const Options& options);
  ~EvidenceSampler();

  Wide evidence() const;
  /// `states` has one place per variable. Variables in the evidence and their ancestors are drawn; every other is set
  /// to `unobserved`, and follows by forward sampling. The evidence must be possible. Safe to call from several
  /// threads.
  void draw(std::mt19937_64& random, std::span<StateId> states) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Throws ImpossibleEvidence, naming a minimal set of findings that cannot hold together.
[[noreturn]] void throw_impossible(const Network& network, const Evidence& evidence, const Options& options);

}  // namespace credence::detail
