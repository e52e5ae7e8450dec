#include "credence/contradiction.hpp"

#include <algorithm>
#include <cmath>

namespace credence {

Evidence contradiction(const Network& network, const Evidence& evidence, const Options& options) {
  Evidence interventions, result;
  std::vector<Finding> suspects;
  for (const Finding& finding : evidence.findings()) {
    if (finding.kind == Finding::Kind::intervention) {
      interventions.add(finding);
    } else {
      suspects.push_back(finding);
    }
  }
  const auto impossible_without = [&](std::size_t first, std::size_t last) {
    Evidence rest;
    for (std::size_t i = 0; i < suspects.size(); ++i) {
      if (i < first || i >= last) rest.add(suspects[i]);
    }
    return std::isinf(probability(network, rest, interventions, options).log10);
  };
  if (!impossible_without(0, 0)) return result;
  // Runs of findings are dropped, longest first, so k culprits among n findings take about k log n questions.
  for (std::size_t run = suspects.size(); run > 1;) {
    run = (run + 1) / 2;
    for (std::size_t first = 0; first < suspects.size();) {
      const std::size_t last = std::min(first + run, suspects.size());
      if (impossible_without(first, last)) {
        suspects.erase(suspects.begin() + first, suspects.begin() + last);
      } else {
        first = last;
      }
    }
  }
  for (Finding& finding : suspects) result.add(std::move(finding));
  return result;
}

}  // namespace credence
