#include "support/shapes.hpp"

#include <algorithm>
#include <numeric>

#include "credence/builder.hpp"

namespace credence::testing {

Network network_on(std::mt19937_64& random, const std::vector<std::vector<int>>& parents, int states) {
  NetworkBuilder builder;
  for (std::size_t v = 0; v < parents.size(); ++v) {
    Variable variable{.name = "V" + std::to_string(v)};
    for (int s = 0; s < states; ++s) variable.states.push_back("s" + std::to_string(s));
    variable.table.resize(states);
    for (const int parent : parents[v]) {
      variable.parents.push_back("V" + std::to_string(parent));
      variable.table.resize(variable.table.size() * states);
    }
    for (auto row = variable.table.begin(); row != variable.table.end(); row += states) {
      std::generate_n(row, states, [&] { return std::uniform_real_distribution(0.05, 1.0)(random); });
      std::transform(row, row + states, row,
                     [sum = std::accumulate(row, row + states, 0.0)](double x) { return x / sum; });
    }
    builder.add(std::move(variable));
  }
  return builder.build();
}

Network grid(std::mt19937_64& random, int rows, int columns, int states) {
  std::vector<std::vector<int>> parents(rows * columns);
  for (int v = 0; v < rows * columns; ++v) {
    if (v >= columns) parents[v].push_back(v - columns);
    if (v % columns > 0) parents[v].push_back(v - 1);
  }
  return network_on(random, parents, states);
}

Network two_layers(std::mt19937_64& random, int causes, int effects, int parents_each) {
  std::vector<std::vector<int>> parents(causes + effects);
  std::vector<int> all(causes);
  std::iota(all.begin(), all.end(), 0);
  for (int v = causes; v < causes + effects; ++v) {
    std::sample(all.begin(), all.end(), std::back_inserter(parents[v]), parents_each, random);
  }
  return network_on(random, parents);
}

}  // namespace credence::testing
