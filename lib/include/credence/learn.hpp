#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "credence/batch.hpp"
#include "credence/case_file.hpp"

// Updating a network's Dirichlet counts from cases. Empty cells are taken to be missing at random.

namespace credence {

/// Another network for the same cases. Variables and states are matched by name.
struct Rival {
  std::string name;
  Network network;
};

struct LearnOptions {
  /// What becomes of the tables that empty cells or hidden variables leave in doubt.
  enum class Method {
    /// Counts matched to the mean and spread of draws from the posterior, and marked approximate.
    gibbs,
    /// One best table, with no counts: expected counts would overstate what is known.
    em,
    /// Every table that makes the cases most probable, with no prior and no counts. Replaces tables too.
    maximum_likelihood,
  };
  Method method = Method::gibbs;

  /// Turns each row of a `table` into counts that sum to this. With `afresh`, each whole table's counts do (BDeu).
  std::optional<double> strength{};
  /// Forgets tables and counts, and starts from counts of 1.
  bool afresh = false;
  /// Variables that stay as they are. So does any with a `distribution` or `noisy_max`.
  std::vector<std::string> fixed{};
  /// Leaves out cases that have probability 0 under the prior, instead of throwing ImpossibleEvidence.
  bool skip_impossible = false;
  /// Networks to compare by marginal likelihood. `strength`, `afresh` and `fixed` apply to them too.
  std::vector<Rival> rivals{};

  std::uint64_t seed = 1;
  /// Gibbs draws to keep, after half as many to warm up. 0: until they settle, within a budget of work.
  std::size_t draws = 0;
  /// Uneven guesses that EM starts from if a variable is hidden; the best result wins.
  std::size_t starts = 5;
  /// EM stops after this many passes over the cases, or once one gains no more than `tolerance` (natural log) a case.
  std::size_t most_iterations = 1000;
  double tolerance = 1e-9;
};

/// All that learning needs of some cases: plain numbers, to compute for each part of a data set and add up.
struct Tally {
  struct ImpossibleRow {
    std::uint64_t line = 0;
    std::string reason{};
  };

  std::uint64_t rows = 0;
  /// Per variable, laid out like its table, from the rows in which every observed variable has its parents observed.
  std::vector<std::vector<double>> counts{};
  /// What noisy-MAX variables, which have no table, add to the likelihood of those rows.
  double log10_noisy_likelihood = 0;
  /// The other rows, each once; how often each came; and its first line, or its row counted from 1.
  Cases incomplete{};
  std::vector<double> repeats{};
  std::vector<std::uint64_t> lines{};
  /// How many rows were found impossible, and the first few.
  std::uint64_t impossible_rows = 0;
  std::vector<ImpossibleRow> impossible{};
  /// One per rival.
  std::vector<Tally> rivals{};
};

struct Learned {
  struct Comparison {
    std::string name{};
    /// Minus infinity if the rival rules a case out.
    double log10_marginal_likelihood = 0;
    /// Of the network learned over this rival: above 0, the cases favour the network learned.
    double log10_bayes_factor = 0;
  };

  Network network;
  /// All rows; those with an empty cell above an observed one; and those left out as impossible.
  std::uint64_t rows = 0, incomplete_rows = 0, skipped_rows = 0;
  /// The variables that the cases told of, and those of them that needed Gibbs sampling or EM.
  std::vector<VariableId> updated{}, estimated{};
  /// Never observed, but with an observed descendant.
  std::vector<VariableId> hidden{};
  /// P(cases) under the prior, where it has a closed form: when nothing is `estimated`, and there is a prior.
  std::optional<double> log10_marginal_likelihood{};
  /// P(cases) under the tables learned.
  double log10_likelihood = 0;
  std::vector<Comparison> comparisons{};

  /// Passes of EM, over all starts; and Gibbs draws kept.
  std::size_t iterations = 0, draws = 0;
  /// What the draws are worth in independent ones, for the table row that mixed worst.
  double effective_draws = 0;
  /// False if EM or the draws stopped before they settled.
  bool converged = true;
  /// Sentences on what the user should know of this result.
  std::vector<std::string> notes{};
};

/// Learns from block after block of cases. Complete rows take no memory.
class Learner {
 public:
  /// `source` names the file in messages. Throws InputError for a bad option, or if there is nothing to learn.
  explicit Learner(const Network& network, const LearnOptions& learning = {}, std::string source = {});
  Learner(Learner&&) noexcept;
  Learner& operator=(Learner&&) noexcept;
  ~Learner();

  /// `lines` has each row's line in the source, or is empty.
  void add(const Cases& cases, std::span<const std::size_t> lines = {});
  /// Adds the tally() of another Learner with the same network and options. Its rows count on from these.
  void add(const Tally& tally);
  Tally tally() const;

  /// The same cases, options and seed give the same result, however they were split.
  Learned finish(const Options& options = {}) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

Learned learn(const Network& network, const Cases& cases, const LearnOptions& learning = {},
              const Options& options = {});

/// From the rest of a file, for the reader's network.
Learned learn(CaseReader& reader, const LearnOptions& learning = {}, const Options& options = {});

/// The report, without the network.
std::string to_json(const Learned& learned);

}  // namespace credence
