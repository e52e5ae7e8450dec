#include "run/wide.hpp"

#include <gtest/gtest.h>

#include <random>

#include "credence/batch.hpp"
#include "credence/builder.hpp"
#include "credence/prepared.hpp"
#include "credence/query.hpp"
#include "query/engine.hpp"

namespace credence::detail {
namespace {

TEST(Wide, RoundsAsADoubleDoesWithinItsRange) {
  std::mt19937_64 random(1);
  const auto draw = [&] { return random() % 8 ? std::exp(std::uniform_real_distribution(-60.0, 60.0)(random)) : 0; };
  for (int i = 0; i < 10000; ++i) {
    const double x = draw(), y = draw();
    EXPECT_EQ((Wide(x) * y).value(), x * y);
    EXPECT_EQ((Wide(x) + y).value(), x + y);
    EXPECT_EQ((Wide(x) / (y + 1)).value(), x / (y + 1));
    EXPECT_EQ(Wide(x) < y, x < y);
  }
}

TEST(Wide, KeepsItsDigitsFarOutsideThatRange) {
  Wide product = 1;
  for (int i = 0; i < 1000; ++i) product *= 1e-300;
  EXPECT_NEAR(product.log10(), -300000, 1e-9);
  EXPECT_EQ(product.value(), 0);
  EXPECT_DOUBLE_EQ((product / (product + product * 3)).value(), 0.25);
  EXPECT_EQ(Wide(5e-324).value(), 5e-324);
}

/// A cause with sensors that are right 99 times in 100: 401 of them in a row for, then 400 against.
struct Sensors {
  Sensors() {
    NetworkBuilder builder;
    builder.add({.name = "C", .states = {"yes", "no"}, .table = {0.5, 0.5}});
    for (int i = 0; i < 801; ++i) {
      names.push_back("S" + std::to_string(i));
      builder.add({.name = names.back(), .states = {"yes", "no"}, .parents = {"C"}, .table = {0.99, 0.01, 0.01, 0.99}});
      states.push_back(i <= 400 ? 0 : 1);
      evidence.observe(names.back(), i <= 400 ? "yes" : "no");
    }
    network = builder.build();
  }

  std::optional<Network> network;
  std::vector<std::string> names;
  std::vector<StateId> states;
  Evidence evidence;
  double log10_evidence = 400 * std::log10(0.99 * 0.01) + std::log10(0.5);
};

TEST(Underflow, FindingsThatNearlyCancelGiveTheExactAnswerByEveryRoute) {
  const Sensors sensors;
  const Network& network = *sensors.network;
  const Posterior single = posterior(network, sensors.evidence, {"C"});
  EXPECT_NEAR(single["C"]["yes"], 0.99, 1e-12);
  EXPECT_NEAR(single.log10_evidence, sensors.log10_evidence, 1e-9);
  EXPECT_NEAR(*joint(network, {"C"}, sensors.evidence).probabilities[0], 0.99, 1e-12);

  PreparedQuery::Workspace workspace(PreparedQuery(network, sensors.names, {"C"}));
  EXPECT_NEAR(workspace.answer(sensors.states).probabilities[0], 0.99, 1e-12);

  Cases cases{network.ids(sensors.names), 20};
  for (int row = 0; row < 20; ++row)
    cases.states.insert(cases.states.end(), sensors.states.begin(), sensors.states.end());
  cases.states[0] = unobserved;
  const Scores scores = Batch(network, {"C"}).score(cases);
  EXPECT_NEAR(scores.probabilities[0], 0.5, 1e-12);
  EXPECT_NEAR(scores.probabilities[38], 0.99, 1e-12);
  EXPECT_NEAR(scores.log10_evidence[19], sensors.log10_evidence, 1e-9);

  const auto best = best_assignments(resolve(network, sensors.evidence), std::vector<VariableId>{0}, 2, {}).best;
  ASSERT_EQ(best.size(), 2U);
  EXPECT_NEAR((best[0].weight / best[1].weight).value(), 99, 1e-9);
}

TEST(Underflow, LikelihoodsOfAnySizeEnterAsGiven) {
  const Network network = NetworkBuilder().add({.name = "A", .states = {"a", "b"}, .table = {0.5, 0.5}}).build();
  for (const double size : {1e-300, 1e300}) {
    Evidence evidence;
    for (int i = 0; i < 3; ++i) evidence.likelihood("A", {size, 2 * size});
    const Posterior found = posterior(network, evidence);
    EXPECT_NEAR(found["A"]["a"], 1.0 / 9, 1e-15);
    EXPECT_NEAR(found.log10_evidence, 3 * std::log10(size) + std::log10(4.5), 1e-10);
  }
}

/// The filter of a hidden Markov model, normalised at each step, is the simpler reference.
TEST(Underflow, ALongChainOfFindingsIsRescaledInBothPassesAndInLanes) {
  constexpr int length = 3000;
  NetworkBuilder builder;
  Evidence evidence;
  Cases cases{{}, 9};
  std::vector<StateId> row;
  double first = 0.5, log10_evidence = 0;
  for (int t = 0; t < length; ++t) {
    const std::string hidden = "H" + std::to_string(t), seen = "O" + std::to_string(t);
    builder.add(t == 0 ? Variable{hidden, {"a", "b"}, {}, {0.5, 0.5}}
                       : Variable{hidden, {"a", "b"}, {"H" + std::to_string(t - 1)}, {0.9, 0.1, 0.2, 0.8}});
    builder.add({seen, {"a", "b", "c"}, {hidden}, {0.03, 0.01, 0.96, 0.01, 0.04, 0.95}});
    const bool a = t % 7 < 3;
    evidence.observe(seen, a ? "a" : "b");
    cases.columns.push_back(2 * t + 1);
    row.push_back(a ? 0 : 1);
    if (t > 0) first = 0.9 * first + 0.2 * (1 - first);
    const double x = first * (a ? 0.03 : 0.01), y = (1 - first) * (a ? 0.01 : 0.04);
    first = x / (x + y);
    log10_evidence += std::log10(x + y);
  }
  const Network network = builder.build();
  const Posterior all = posterior(network, evidence);
  EXPECT_NEAR(all["H2999"]["a"], first, 1e-12);
  EXPECT_NEAR(all.log10_evidence, log10_evidence, 1e-8);

  for (std::size_t i = 0; i < cases.rows; ++i) cases.states.insert(cases.states.end(), row.begin(), row.end());
  std::fill_n(cases.states.begin(), length, 2);  // one lane that needs no rescaling
  const Scores scores = Batch(network, {"H0", "H2999"}).score(cases);
  EXPECT_NEAR(scores.probabilities[4], all["H0"]["a"], 1e-12);
  EXPECT_NEAR(scores.probabilities[6], first, 1e-12);
  EXPECT_NEAR(scores.log10_evidence[1], log10_evidence, 1e-8);
}

}  // namespace
}  // namespace credence::detail
