#pragma once

#include "stats/learning/gaps.hpp"

namespace credence::detail {

/// Undoes label switching. Where the prior treats two states of a hidden variable alike, so does the posterior, and a
/// chain that swapped them would average them into one. Each draw is relabelled to fit a reference (Stephens 2000).
class Labels {
 public:
  Labels(const Prior& prior, const Gaps& gaps);

  /// The hidden variables that have such states.
  std::vector<VariableId> interchangeable() const;
  void set_reference(const Entries& tables);
  /// Swaps states in the counts for as long as that makes them more probable under the reference.
  void align(Entries& counts) const;

 private:
  struct Hidden {
    VariableId variable;
    /// The entries in which it has its first state, and how far on each next state's are.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> entries;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> alike;
  };

  std::vector<Hidden> hidden_;
  Entries log_reference_;
};

}  // namespace credence::detail
