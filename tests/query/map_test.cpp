#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "credence/error.hpp"
#include "credence/map.hpp"
#include "query/problems.hpp"

namespace credence::testing {
namespace {

using ::testing::HasSubstr;

TEST(MostProbable, AgreesWithEnumeration) {
  for (int seed = 0; seed < 150; ++seed) {
    SCOPED_TRACE(seed);
    const auto [network, evidence, target] = random_problem(seed, 7);
    const auto targets = seed % 2 ? std::vector<std::string>() : std::vector<std::string>{"V5", "V1", "V3", "V1"};
    const double total = weight_of(network, evidence);
    if (total == 0) {
      EXPECT_THROW(most_probable(network, evidence, targets), ImpossibleEvidence);
      continue;
    }
    const Explanations answer = most_probable(network, evidence, targets, 6);
    const std::vector<double> table = enumerate_joint(network, evidence, answer.variables);
    std::vector<double> sorted = table;
    std::ranges::sort(sorted, std::greater());
    std::erase(sorted, 0.0);
    ASSERT_EQ(answer.best.size(), std::min<std::size_t>(6, sorted.size()));
    for (std::size_t k = 0; k < answer.best.size(); ++k) {
      std::size_t index = 0;
      for (std::size_t i = 0; i < answer.variables.size(); ++i) {
        index = index * network[answer.variables[i]].states.size() + answer.best[k].states[i];
      }
      EXPECT_NEAR(answer.best[k].probability.value, sorted[k] / total, 1e-12);
      EXPECT_NEAR(answer.best[k].probability.value, table[index] / total, 1e-12);
    }
  }
}

TEST(MostProbable, LeavesOutWhatIsObservedOrSet) {
  const Network network = asia();
  const Explanations answer = most_probable(network, Evidence{{"XRay", "yes"}}.intervene("Asia", "yes"));
  EXPECT_EQ(answer.variables, network.ids({"Smoker", "Tuberculosis", "Cancer", "Bronchitis", "Either", "Dyspnoea"}));
}

TEST(MostProbable, KeepsTheSizeOfATinyProbability) {
  const Explanations answer = most_probable(witnesses(4000, 0).network);
  EXPECT_NEAR(answer.best[0].probability.log10, std::log10(0.5) + 4000 * std::log10(0.8), 1e-9);
  EXPECT_THAT(to_json(answer), HasSubstr("\"probability\": null"));
}

}  // namespace
}  // namespace credence::testing
