#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "credence/evidence.hpp"
#include "credence/network.hpp"
#include "credence/options.hpp"

namespace credence {

/// Cases as state indices: a row per case and a column per variable, with `unobserved` in empty cells.
struct Cases {
  std::vector<VariableId> columns{};
  std::size_t rows = 0;
  /// Row after row.
  std::vector<StateId> states{};

  std::span<const StateId> row(std::size_t index) const {
    return std::span(states).subspan(index * columns.size(), columns.size());
  }
};

/// Posteriors for many cases.
struct Scores {
  /// Probabilities per case: each state of each target, in order.
  std::size_t width = 0;
  /// Row after row; all 0 for an impossible case.
  std::vector<double> probabilities{};
  /// Minus infinity for an impossible case.
  std::vector<double> log10_evidence{};
};

/// Answers block after block of cases, keeping its plans between blocks. Use one from one thread at a time;
/// it spreads each block over Options::threads itself.
class Batch {
 public:
  /// No target means every variable. `shared` holds in every case, beside the case's own cells.
  explicit Batch(const Network& network, const std::vector<std::string>& targets = {}, const Evidence& shared = {},
                 const Options& options = {});
  Batch(Batch&&) noexcept;
  Batch& operator=(Batch&&) noexcept;
  ~Batch();

  const std::vector<VariableId>& targets() const;
  /// An impossible case is no error: see Scores.
  Scores score(const Cases& cases);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace credence
