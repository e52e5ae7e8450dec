#include <gmock/gmock.h>

#include <algorithm>
#include <numeric>

#include "credence/batch.hpp"
#include "credence/builder.hpp"
#include "credence/error.hpp"
#include "credence/query.hpp"
#include "query/engine.hpp"
#include "support/enumeration.hpp"
#include "support/shapes.hpp"

namespace credence::testing {
namespace {

using ::testing::AllOf;
using ::testing::DoubleNear;
using ::testing::HasSubstr;
using ::testing::Pointwise;
using ::testing::ThrowsMessage;

std::vector<double> flat(const Posterior& found) {
  std::vector<double> all{found.log10_evidence};
  for (const Marginal& marginal : found.marginals)
    all.insert(all.end(), marginal.probabilities.begin(), marginal.probabilities.end());
  return all;
}

/// Evidence at the far corner of a grid, so that no variable is barren.
Evidence corner(const Network& network) { return {{network[network.size() - 1].name, "s0"}}; }

TEST(Plan, ATightBudgetIsKeptBySlicingAndChangesNoAnswer) {
  std::mt19937_64 random(1);
  const Network network = grid(random, 12, 12);
  const Evidence evidence = corner(network);
  const Options tight{.memory = 100'000};
  ASSERT_GT(cost(network, evidence).bytes, 4e5);
  const Cost planned = cost(network, evidence, {}, tight);
  EXPECT_LE(planned.bytes, 100'000);
  EXPECT_GT(planned.slices, 1);
  EXPECT_THAT(flat(posterior(network, evidence, {}, tight)),
              Pointwise(DoubleNear(1e-12), flat(posterior(network, evidence))));
}

TEST(Plan, ALongNetworkIsKeptWithinTheBudgetByCheckpoints) {
  std::mt19937_64 random(2);
  const Network network = grid(random, 150, 9);
  const Evidence evidence = corner(network);
  const Cost roomy = cost(network, evidence);
  const Options tight{.memory = static_cast<std::size_t>(roomy.bytes / 4)};
  const Cost planned = cost(network, evidence, {}, tight);
  EXPECT_LE(planned.bytes, static_cast<double>(tight.memory));
  EXPECT_LT(planned.operations, 1.5 * roomy.operations);
  EXPECT_THAT(flat(posterior(network, evidence, {}, tight)),
              Pointwise(DoubleNear(1e-12), flat(posterior(network, evidence))));
}

TEST(Plan, EveryKindOfAnswerSurvivesSlicing) {
  for (int seed = 0; seed < 12; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937_64 random(seed);
    const Network network = random_network(random, {.variables = 45, .most_parents = 5, .zeros = 0.03, .noisy = 0});
    Evidence evidence;
    for (VariableId v = 0; v < network.size(); ++v) {
      std::vector<double> weights(network[v].states.size(), 1);
      weights[0] = seed % 2 ? 0.5 : 1e-70;  // the small one makes the run start again in wide numbers
      evidence.likelihood(network[v].name, weights);
    }
    const detail::Context context = detail::resolve(network, evidence);
    const Options tight{.memory = seed % 2 ? 40'000U : 200'000U};
    EXPECT_THAT(flat(posterior(network, evidence, {}, tight)),
                Pointwise(DoubleNear(1e-11), flat(posterior(network, evidence))));

    const std::vector<VariableId> some{3, 30, 17, 8};
    const auto table = detail::joint_weights(context, some, {}), sliced = detail::joint_weights(context, some, tight);
    for (std::size_t i = 0; i < table.size(); ++i) EXPECT_THAT(sliced[i].log10(), DoubleNear(table[i].log10(), 1e-11));

    std::vector<VariableId> all(network.size());
    std::iota(all.begin(), all.end(), 0);
    for (const auto& variables : {std::vector(all.begin() + 1, all.end()), all}) {
      const auto best = detail::best_assignments(context, variables, 5, {}).best;
      const auto found = detail::best_assignments(context, variables, 5, tight).best;
      ASSERT_EQ(found.size(), best.size());
      for (std::size_t k = 0; k < best.size(); ++k) EXPECT_NEAR(found[k].weight.log10(), best[k].weight.log10(), 1e-11);
    }
  }
}

TEST(Plan, ThreadsChangeNoBitOfALargeOrSlicedAnswer) {
  std::mt19937_64 random(3);
  const Network network = grid(random, 17, 17);
  for (const std::size_t memory : {std::size_t{1} << 30, std::size_t{8} << 20}) {
    EXPECT_EQ(flat(posterior(network, corner(network), {}, {.threads = 1, .memory = memory})),
              flat(posterior(network, corner(network), {}, {.threads = 4, .memory = memory})));
  }
}

TEST(Plan, EachEffectOfAWideTwoLayerNetworkGetsAPlanOfItsOwn) {
  std::mt19937_64 random(4);
  const Network network = two_layers(random, 120, 500, 5);
  const Evidence evidence{{"V120", "s0"}, {"V121", "s1"}, {"V122", "s0"}};
  EXPECT_LT(cost(network, evidence).operations, 1e7);
  const Posterior all = posterior(network, evidence);
  for (VariableId v = 0; v < network.size(); v += 7) {
    EXPECT_NEAR(all.marginals[v].probabilities[0], *joint(network, {network[v].name}, evidence).probabilities[0],
                1e-13);
  }
}

TEST(Plan, ChainsTreesAndStarsCostInProportionToTheirSize) {
  for (const int shape : {0, 1, 2}) {
    const auto operations = [&](int size) {
      std::vector<std::vector<int>> parents(size);
      for (int v = 1; v < size; ++v) parents[v] = {shape == 0 ? v - 1 : shape == 1 ? (v - 1) / 2 : 0};
      std::mt19937_64 random(5);
      const Network network = network_on(random, parents);
      return cost(network, corner(network)).operations;
    };
    EXPECT_NEAR(operations(20'000) / operations(2'000), 10, 0.2);
  }
}

TEST(Plan, ANoisyOrOfManyCausesIsCheap) {
  NetworkBuilder builder;
  Variable effect{.name = "E", .states = {"on", "off"}, .noisy_max = NoisyMax{{1, 0}, {}, {0.01, 0.99}}};
  for (int i = 0; i < 200; ++i) {
    effect.parents.push_back("C" + std::to_string(i));
    effect.noisy_max->effects.push_back({0.3, 0.7, 0, 1});
    builder.add({.name = effect.parents.back(), .states = {"on", "off"}, .table = {0.02, 0.98}});
  }
  const Network network = builder.add(effect).build();
  const double quiet = 1 - 0.02 * 0.3, off = 0.99 * std::pow(quiet, 200);
  EXPECT_LT(cost(network, {{"E", "on"}}).operations, 1e5);
  EXPECT_NEAR(posterior(network, {{"E", "on"}})["C77"]["on"], 0.02 * (1 - off / quiet * 0.7) / (1 - off), 1e-13);
}

TEST(Plan, WhatWouldTakeTooLongIsRefusedWithTheWayOut) {
  std::mt19937_64 random(6);
  const Network network = grid(random, 14, 14);
  EXPECT_THAT([&] { posterior(network, corner(network), {}, {.max_seconds = 1e-6}); },
              ThrowsMessage<TooCostly>(AllOf(HasSubstr("would take about"), HasSubstr("--max-seconds"))));
  EXPECT_FALSE(cost(network, corner(network), {}, {.max_seconds = 1e-6}).affordable);
  EXPECT_THAT([&] { posterior(network, corner(network), {}, {.memory = 100}); },
              ThrowsMessage<TooCostly>(HasSubstr("--memory")));
}

TEST(Plan, ProgressRisesAndCanCancel) {
  std::mt19937_64 random(7);
  const Network network = grid(random, 14, 14);
  std::vector<double> reports;
  posterior(network, corner(network), {}, {.progress = [&](double done) { return reports.push_back(done), true; }});
  ASSERT_FALSE(reports.empty());
  EXPECT_TRUE(std::ranges::is_sorted(reports) && reports.back() <= 1);

  const Options stop{.progress = [](double) { return false; }};
  EXPECT_THROW(posterior(network, corner(network), {}, stop), Cancelled);
  EXPECT_THROW(Batch(network, {}, {}, stop).score({{195}, 50, std::vector<StateId>(50)}), Cancelled);
}

}  // namespace
}  // namespace credence::testing
