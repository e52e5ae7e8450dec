#pragma once

#include "io/yaml/fields.hpp"

// The keys that give a variable its probabilities, from YAML to a draft whose parents have been read.

namespace credence::detail::yaml {

inline constexpr std::size_t most_bins = 1'000'000;

/// `table` or `counts`, and the `default` beside it. Either may be null.
void read_table(const Node* table, const Node* default_row, Values& values, VariableDraft& draft);

/// `noisy_or` or `noisy_max`. Takes the parents from the causes if there are none yet.
void read_noisy(const Node& node, bool is_or, Values& values, VariableDraft& draft);

/// The edges that `bins` gives.
std::vector<double> read_bins(const Node& node, Values& values);

/// The edges of `count` bins of equal width.
std::vector<double> even_edges(double from, double to, std::size_t count);

}  // namespace credence::detail::yaml
