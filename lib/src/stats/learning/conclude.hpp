#pragma once

#include "stats/learning/gaps.hpp"

namespace credence::detail {

/// The network that the cases lead to, and the report on it; without comparisons.
Learned conclude(const Prior& prior, const Counter& counter, Gaps& gaps, const LearnOptions& learning, Job& job);

/// None if some table is in doubt.
std::optional<double> log10_marginal_likelihood(const Prior& prior, const Counter& counter, Gaps& gaps, Job& job);

std::string list_variables(const Network& network, std::span<const VariableId> variables);

}  // namespace credence::detail
