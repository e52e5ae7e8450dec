#pragma once

#include "credence/approximate.hpp"
#include "run/wide.hpp"

namespace credence::detail {

/// What the chains drew: for each batch of successive draws, the weight that fell on each state of some variables.
class Record {
 public:
  static constexpr std::size_t batches_per_chain = 100;

  Record(const Network& network, std::vector<VariableId> variables, std::size_t chains, std::size_t draws_per_batch);

  /// Batches are numbered chain after chain. Threads may add to different ones at once.
  void add(std::size_t batch, const StateId* states, Wide weight);
  /// Puts all batches on one scale, as the calls below need. False if every weight was 0.
  bool finish();

  Wide mean_weight() const { return Wide(total_ / draws(), exponent_); }
  /// The draws of equal weight that these are worth (Kish 1965).
  double balanced_draws() const { return balanced_draws_; }

  struct Summary {
    std::vector<double> probabilities;
    Approximation::Diagnosis diagnosis;
    /// The worst of each state, and of each run of states from the first: among many bins, each alone says little.
    double r_hat = 1, effective_draws = 0;
  };
  /// `index` is a place in the variables recorded.
  Summary summarise(std::size_t index) const;

 private:
  struct Batch {
    /// The sums are in units of 2 to this power.
    std::int64_t exponent = std::numeric_limits<std::int32_t>::min();
    double weight = 0, squares = 0;
    std::vector<double> counts;

    void rescale(std::int64_t to);
  };
  /// Per batch: the weighted sum of some function of the state.
  using Series = std::vector<double>;

  double draws() const { return static_cast<double>(batches_.size() * draws_per_batch_); }
  Series series(std::size_t index, std::span<const double> values) const;
  Precision assess(const Series& sums, const Series& squares) const;
  std::vector<std::vector<double>> traces(const Series& sums) const;

  Network network_;
  std::vector<VariableId> variables_;
  std::vector<std::size_t> starts_;
  std::size_t draws_per_batch_;
  std::vector<Batch> batches_;
  std::int64_t exponent_ = 0;
  double total_ = 0, balanced_draws_ = 0;
};

}  // namespace credence::detail
