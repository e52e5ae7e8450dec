#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "credence/error.hpp"
#include "credence/suggest.hpp"
#include "query/problems.hpp"

namespace credence::testing {
namespace {

double information(const Network& network, const Evidence& evidence, Target target, VariableId other) {
  const std::vector<double> table = enumerate_joint(network, evidence, {target.variable, other});
  const std::size_t width = network[other].states.size(), height = table.size() / width + 1;
  const double total = std::accumulate(table.begin(), table.end(), 0.0);
  std::vector<double> cells(height * width), rows(height), columns(width);
  for (std::size_t i = 0; i < table.size(); ++i) {
    const std::size_t row = target.is_event() ? target.covers(static_cast<StateId>(i / width)) : i / width;
    for (double* sum : {&cells[row * width + i % width], &rows[row], &columns[i % width]}) *sum += table[i] / total;
  }
  double bits = 0;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (cells[i] > 0) bits += cells[i] * std::log2(cells[i] / rows[i / width] / columns[i % width]);
  }
  return bits;
}

TEST(Suggest, AgreesWithEnumeration) {
  for (int seed = 0; seed < 200; ++seed) {
    SCOPED_TRACE(seed);
    auto [network, evidence, target] = random_problem(seed, 7);
    if (seed % 2) target.state = unobserved;
    if (weight_of(network, evidence) == 0) {
      EXPECT_THROW(suggest(network, target, evidence), ImpossibleEvidence);
      continue;
    }
    const Suggestions answer = suggest(network, target, evidence);
    EXPECT_NEAR(answer.entropy, information(network, evidence, target, target.variable), 1e-12);
    double last = 1;
    for (const Suggestion& suggestion : answer.ranking) {
      EXPECT_NEAR(suggestion.mutual_information, information(network, evidence, target, suggestion.variable), 1e-12);
      EXPECT_LE(suggestion.share, last);
      last = suggestion.share;
    }
  }
}

TEST(Suggest, RanksTheCandidatesThatAreOpen) {
  const Network network = asia();
  const Suggestions answer =
      suggest(network, target_of(network, "Cancer"), {{"Smoker", "yes"}}, {"Asia", "Smoker", "XRay", "Cancer"});
  ASSERT_EQ(answer.ranking.size(), 2);
  EXPECT_EQ(answer.ranking[0].variable, network.id("XRay"));
  EXPECT_EQ(answer.ranking[1].mutual_information, 0);
}

}  // namespace
}  // namespace credence::testing
