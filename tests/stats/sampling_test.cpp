#include <gmock/gmock.h>

#include <cmath>
#include <numeric>

#include "credence/approximate.hpp"
#include "credence/builder.hpp"
#include "credence/io.hpp"
#include "credence/sample.hpp"
#include "support/enumeration.hpp"

namespace credence {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;
using Method = ChainOptions::Method;

Network example(const std::string& name) { return load(CREDENCE_SOURCE_DIR "/networks/" + name + ".yaml"); }

/// P(variables | evidence); empty if the evidence is impossible.
std::vector<double> exactly(const Network& network, const Evidence& evidence,
                            const std::vector<VariableId>& variables) {
  std::vector<double> joint = testing::enumerate_joint(network, evidence, variables);
  const double total = std::accumulate(joint.begin(), joint.end(), 0.0);
  if (total == 0) return {};
  for (double& entry : joint) entry /= total;
  return joint;
}

TEST(Sample, FollowsTheJointDistributionGivenAnyEvidence) {
  std::mt19937_64 random(1);
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    const Network network = testing::random_network(random, {.variables = 6});
    const Evidence evidence = seed % 4 == 0 ? Evidence() : testing::random_evidence(random, network);
    const SampleOptions sampling{.rows = 4000, .seed = seed, .columns = {"V5", "V1", "V3"}};
    const std::vector<double> joint = exactly(network, evidence, network.ids(sampling.columns));
    if (joint.empty()) {
      EXPECT_THROW(sample(network, evidence, sampling), ImpossibleEvidence);
      continue;
    }
    const Cases cases = sample(network, evidence, sampling);
    std::vector<double> counts(joint.size());
    for (std::size_t row = 0; row < cases.rows; ++row) {
      std::size_t entry = 0;
      for (std::size_t c = 0; c < 3; ++c) entry = entry * network[cases.columns[c]].states.size() + cases.row(row)[c];
      ++counts[entry];
    }
    for (std::size_t i = 0; i < joint.size(); ++i) {
      EXPECT_NEAR(counts[i], 4000 * joint[i], joint[i] == 0 ? 0 : 4.5 * std::sqrt(4000 * joint[i]) + 2) << seed;
    }
  }
}

TEST(Sample, GivesTheSameTextOnAnyThreadsAndBeginsAlikeForMoreRows) {
  const auto csv = [](std::size_t rows, unsigned threads, std::uint64_t seed = 1) {
    std::string text;
    sample_csv(example("asia"), {{"XRay", "yes"}}, {.rows = rows, .seed = seed, .missing = 0.1},
               [&](std::string_view piece) { text += piece; }, {.threads = threads});
    return text;
  };
  const std::string text = csv(9000, 1);
  EXPECT_EQ(std::ranges::count(text, '\n'), 9001);
  EXPECT_TRUE(text == csv(9000, 2));
  EXPECT_TRUE(text.starts_with(csv(2500, 1)));
  EXPECT_FALSE(text.starts_with(csv(2500, 1, 2)));
}

TEST(Approximate, IsOffByAsMuchAsItsErrorSays) {
  for (const Method method : {Method::gibbs, Method::weighting}) {
    std::mt19937_64 random(2);
    double squares = 0, count = 0;
    for (std::uint64_t seed = 0; seed < 80; ++seed) {
      const bool positive = seed % 2 == 0;
      const Network network = testing::random_network(random, {7, 3, 3, positive ? 0 : 0.2, positive ? 0 : 0.15});
      const Evidence evidence = testing::random_evidence(random, network);
      const ChainOptions chains{.method = method, .chains = 4, .draws = 2000, .seed = seed, .single_site = positive};
      const double chance = testing::enumerate_joint(network, evidence, {})[0];
      if (chance == 0) {
        EXPECT_THROW(approximate_posterior(network, evidence, {}, chains), Error);
        continue;
      }
      const Approximation answer = approximate_posterior(network, evidence, {}, chains);
      if (method == Method::weighting) {
        EXPECT_NEAR(answer.posterior.log10_evidence, std::log10(chance), 0.08);
      }
      for (VariableId v = 0; v < network.size(); ++v) {
        const Precision& precision = answer.diagnoses[v].states[0];
        const double off = answer.posterior.marginals[v].probabilities[0] - exactly(network, evidence, {v})[0];
        EXPECT_LE(std::abs(off), 5 * precision.error + 1e-3) << seed;
        if (!precision.r_hat) continue;
        squares += std::pow(off / precision.error, 2);
        ++count;
      }
    }
    EXPECT_NEAR(std::sqrt(squares / count), 1, 0.2);
  }
}

/// X0 -> X1 -> ..., each a copy of the last but for `slip` (near 1: its opposite), with faint evidence on the last.
Network copies(int length, double slip) {
  NetworkBuilder builder;
  builder.add({.name = "X0", .states = {"a", "b"}, .table = {0.5, 0.5}});
  for (int i = 1; i <= length; ++i) {
    const double flip = i < length ? slip : 0.4;
    builder.add({.name = i < length ? "X" + std::to_string(i) : "Sign",
                 .states = {"a", "b"},
                 .parents = {"X" + std::to_string(i - 1)},
                 .table = {1 - flip, flip, flip, 1 - flip}});
  }
  return builder.build();
}

TEST(Gibbs, DrawsVariablesTiedByZerosOrNearZerosTogether) {
  for (const double slip : {0.0, 1e-12, 1e-5}) {
    const Approximation answer = approximate_posterior(copies(100, slip), {{"Sign", "a"}}, {"X0"}, {.draws = 1000});
    EXPECT_NEAR(answer.posterior["X0"]["a"], 0.6, 0.025);
    EXPECT_EQ(answer.largest_block, 100);
  }
}

TEST(Gibbs, NeverAnswersFromAStuckChain) {
  EXPECT_THAT(
      [] {
        approximate_posterior(copies(3, 0), {{"Sign", "a"}}, {}, {.single_site = true});
      },
      ThrowsMessage<TooCostly>(HasSubstr("zeros in the tables around X0, X1, X2 could trap")));
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    for (const double slip : {1e-12, 1e-4, 1 - 1e-9}) {
      const ChainOptions chains{.draws = 1000, .seed = seed, .single_site = true};
      EXPECT_THROW(approximate_posterior(copies(3, slip), {{"Sign", "a"}}, {"Sign"}, chains), NotConverged);
    }
  }
}

TEST(Weighting, ClaimsNoPrecisionForAStateMetOnlyWithTinyWeights) {
  // Rare=yes comes about through one of 2^12 rows of its table, and through the others all but never.
  NetworkBuilder builder;
  Variable rare{.name = "Rare", .states = {"yes", "no"}, .table = {1, 0}};
  for (int i = 0; i < 12; ++i) {
    rare.parents.push_back("X" + std::to_string(i));
    builder.add({.name = rare.parents.back(), .states = {"a", "b"}, .table = {0.4, 0.6}});
  }
  while (rare.table.size() < 2 << 12) rare.table.insert(rare.table.end(), {1e-15, 1});
  builder.add(rare).add({"Sign", {"a", "b"}, {"Rare"}, {0.6, 0.4, 0.5, 0.5}});
  const Network network = builder.build();
  const double exact = posterior(network, {{"Sign", "a"}})["Rare"]["yes"];
  const Approximation answer =
      approximate_posterior(network, {{"Sign", "a"}}, {"Rare"}, {.method = Method::weighting, .draws = 500});
  EXPECT_NEAR(answer.posterior["Rare"]["yes"], exact, 3 * answer.diagnoses[0].states[0].error);
}

TEST(Gibbs, RefusesZerosThatTieTooManyVariables) {
  NetworkBuilder builder;
  Evidence evidence;
  for (int i = 0; i < 40; ++i) {
    builder.add({.name = "X" + std::to_string(i), .states = {"a", "b"}, .table = {0.5, 0.5}});
    for (int j = 0; j < i; ++j) {
      const std::string name = "Either" + std::to_string(40 * i + j);
      builder.add({name, {"y", "n"}, {"X" + std::to_string(i), "X" + std::to_string(j)}, {1, 0, 1, 0, 1, 0, 0, 1}});
      evidence.observe(name, "y");
    }
  }
  EXPECT_THAT([&] { approximate_posterior(builder.build(), evidence); },
              ThrowsMessage<TooCostly>(HasSubstr("too densely connected to draw together")));
}

TEST(Gibbs, TakesLeakyNoisyOrFindingsOneCauseAtATime) {
  const NoisyMax either{{1, 0}, {{0.8, 0.2, 0, 1}, {0.6, 0.4, 0, 1}}, {0.1, 0.9}};
  const Network noisy = NetworkBuilder()
                            .add({"A", {"yes", "no"}, {}, {0.3, 0.7}})
                            .add({"B", {"yes", "no"}, {}, {0.2, 0.8}})
                            .add({.name = "Sign", .states = {"yes", "no"}, .parents = {"A", "B"}, .noisy_max = either})
                            .build();
  const Approximation answer = approximate_posterior(noisy, {{"Sign", "yes"}}, {"A"}, {.single_site = true});
  EXPECT_NEAR(answer.posterior["A"]["yes"], exactly(noisy, {{"Sign", "yes"}}, {0})[0], 0.015);
}

TEST(Weighting, FindsARareCauseThatTheEvidenceMakesLikely) {
  const Network network = parse(R"(variables:
    Cause: {states: [y, n], table: [1e-9, 0.999999999]}
    Sign: {states: [y, n], parents: [Cause], table: [[1, 0], [1e-9, 0.999999999]]})");
  const Approximation answer = approximate_posterior(network, {{"Sign", "y"}}, {"Cause"}, {Method::weighting});
  EXPECT_NEAR(answer.posterior["Cause"]["y"], 0.5, 0.05);
}

TEST(Weighting, RefusesWhenAFewDrawsCarryAllTheWeight) {
  NetworkBuilder builder;
  Evidence evidence;
  for (int i = 0; i < 400; ++i) {
    const std::string name = "X" + std::to_string(i);
    builder.add({.name = name, .states = {"a", "b"}, .table = {0.5, 0.5}});
    evidence.likelihood(name, {1e-3, 1e-4});
  }
  EXPECT_THROW(approximate_posterior(builder.build(), evidence, {}, {Method::weighting, 4, 300}), NotConverged);
}

TEST(Approximate, GivesAMeansErrorAndATraceAndRepeatsOnAnyThreads) {
  const auto ask = [](unsigned threads) {
    return approximate_posterior(example("beta_binomial"), {{"heads", "7"}}, {"theta"}, {}, {.threads = threads});
  };
  const Approximation answer = ask(1);
  EXPECT_NEAR(answer.diagnoses[0].mean->error, 0.1118 / std::sqrt(40'000), 1e-4);
  EXPECT_THAT(to_json(answer), HasSubstr(R"("approximate": true)"));
  EXPECT_EQ(to_json(answer), to_json(ask(2)));
  EXPECT_THAT(trace_svg(answer), HasSubstr("8 chains; each point averages 50 draws"));
}

}  // namespace
}  // namespace credence
