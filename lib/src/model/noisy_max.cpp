#include "model/noisy_max.hpp"

#include <algorithm>

namespace credence::detail {
namespace {

/// The distribution of the stronger of two proposals. It takes no differences, so small probabilities keep their
/// digits.
void stronger(std::span<const StateId> ranking, const double* a, const double* b, double* out) {
  double a_weaker = 0, b_no_stronger = 0;
  for (const StateId state : ranking) {
    b_no_stronger += b[state];
    out[state] = a[state] * b_no_stronger + a_weaker * b[state];
    a_weaker += a[state];
  }
}

}  // namespace

bool has_no_effect(const NoisyMax& noisy, std::span<const double> row) {
  return row[noisy.ranking[0]] == 1 && std::ranges::count(row, 0.0) + 1 == std::ssize(row);
}

std::vector<double> full_table(const NoisyMax& noisy) {
  const std::size_t width = noisy.leak.size();
  std::vector<double> table = noisy.leak;
  for (const std::vector<double>& effects : noisy.effects) {
    std::vector<double> wider(table.size() / width * effects.size());
    double* out = wider.data();
    for (std::size_t row = 0; row < table.size(); row += width) {
      for (std::size_t effect = 0; effect < effects.size(); effect += width, out += width) {
        stronger(noisy.ranking, &table[row], &effects[effect], out);
      }
    }
    table = std::move(wider);
  }
  return table;
}

}  // namespace credence::detail
