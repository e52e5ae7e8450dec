#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "credence/batch.hpp"

// Independent cases, drawn exactly from a network given evidence and interventions. The cases depend on the seed and
// not on the threads, and more rows begin with the cases of fewer. Both functions throw as posterior() does.

namespace credence {

struct SampleOptions {
  std::size_t rows = 1000;
  std::uint64_t seed = 1;
  /// The variables to give; none means all.
  std::vector<std::string> columns{};
  /// The chance that a cell is left empty, whatever it holds.
  double missing = 0;
};

Cases sample(const Network& network, const Evidence& evidence = {}, const SampleOptions& sampling = {},
             const Options& options = {});

/// The same cases as CSV with a header, in constant memory. `write` gets piece after piece, one call at a time.
void sample_csv(const Network& network, const Evidence& evidence, const SampleOptions& sampling,
                const std::function<void(std::string_view)>& write, const Options& options = {});

}  // namespace credence
