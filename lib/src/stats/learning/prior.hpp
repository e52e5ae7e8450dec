#pragma once

#include "credence/learn.hpp"
#include "plan/factor_graph.hpp"

namespace credence::detail {

/// One number for each entry of every table of a Prior's graph, end to end.
using Entries = std::vector<double>;

/// What is believed before the cases, once the options have had their say.
struct Prior {
  /// Throws InputError for a bad option.
  Prior(const Network& given, const LearnOptions& learning);

  bool learns(VariableId v) const { return v < learned_.size() && learned_[v]; }
  std::size_t entries() const { return starts.back(); }
  template <class Numbers>
  auto part(Numbers& numbers, VariableId v) const {
    return std::span(numbers).subspan(starts[v], starts[v + 1] - starts[v]);
  }

  /// The network's own tables, which are the means of its counts.
  Entries tables() const;
  /// 0 for the variables that are not learned.
  Entries counts() const;
  /// Sets each row of the variable's table in proportion to its counts, unless they are all 0.
  void normalise(VariableId v, const Entries& counts, Entries& tables) const;
  /// The natural logarithm of the probability of complete cases with these counts, the learned tables summed out.
  double log_marginal_likelihood(const Entries& observed) const;

  Network original;
  /// Every variable to be learned has counts here.
  Network network;
  const FactorGraph& graph;
  std::vector<std::uint32_t> starts{0};

 private:
  std::vector<bool> learned_;
};

/// The sum of count * log(probability), in which a count of 0 adds nothing.
double log_likelihood(std::span<const double> counts, std::span<const double> table);

}  // namespace credence::detail
