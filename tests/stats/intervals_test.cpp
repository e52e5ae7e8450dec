#include "credence/intervals.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <random>

#include "credence/builder.hpp"
#include "credence/error.hpp"
#include "credence/io.hpp"
#include "credence/learn.hpp"
#include "credence/sample.hpp"

namespace credence {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

Network coin(double heads, double tails) {
  return NetworkBuilder().add({.name = "Coin", .states = {"heads", "tails"}, .counts = {heads, tails}}).build();
}

TEST(Intervals, MatchTheBetaDistribution) {
  const auto range = credible_intervals(coin(9, 3), {}, {}, {.draws = 100'000}).ranges[0][0];
  EXPECT_NEAR(range.low, 0.4822, 0.004);
  EXPECT_NEAR(range.high, 0.9398, 0.002);
  EXPECT_NEAR(range.deviation, std::sqrt(0.75 * 0.25 / 13), 0.001);
  // Beta(1/2, 1/2) has the quantiles sin(pi p / 2)^2.
  EXPECT_NEAR(credible_intervals(coin(0.5, 0.5), {}, {}, {0.5, 100'000}).ranges[0][0].low, 0.14645, 0.005);
}

TEST(Intervals, SurviveTinyAndZeroCounts) {
  const Network network = parse(R"(variables:
    A: {states: [a, b, c], counts: [1e-5, 1e-5, 0]}
    B: {states: [a, b], parents: [A], counts: [[9, 3], [1, 1], [1, 1]]})");
  const auto open = credible_intervals(network).ranges[0];
  EXPECT_LT(open[0].low, 1e-100);
  EXPECT_EQ(open[0].high, 1);
  EXPECT_EQ(open[2].high, 0);
  EXPECT_NEAR(credible_intervals(network, {{"A", "a"}}, {"B"}).ranges[0][0].low, 0.4822, 0.015);
  EXPECT_NEAR(credible_intervals(network, Evidence().intervene("A", "c"), {"B"}).ranges[0][0].low, 0.025, 0.005);
  EXPECT_THROW(credible_intervals(network, {{"A", "c"}}), ImpossibleEvidence);
}

// A drawn entry with a count c near 0 is about e^(-X / c), for an exponential X: far below a double's range. So the
// evidence settles A in nearly every draw, for a with the chance c_a / (c_a + c_b) = 1/4.
TEST(Intervals, WeighEntriesBeyondTheRangeOfADouble) {
  const Network network = parse(R"(variables:
    A: {states: [a, b], counts: [1, 1]}
    B: {states: [a, b], parents: [A], counts: [[1e-6, 1], [3e-6, 1]]})");
  const auto range = credible_intervals(network, {{"B", "a"}}, {"A"}, {.level = 0.6}).ranges[0][0];
  EXPECT_LT(range.low, 1e-9);
  EXPECT_GT(range.high, 1 - 1e-9);
  EXPECT_NEAR(range.deviation, std::sqrt(0.25 * 0.75), 0.01);
}

// P(A=a | B=a) = p / (p + (1 - p) / 4) rises with p, which is uniform; weighted by the evidence, p would not be.
TEST(Intervals, DrawsAreNotWeightedByTheEvidence) {
  const Network network = parse(R"(variables:
    A: {states: [a, b], counts: [1, 1]}
    B: {states: [a, b], parents: [A], table: [[1, 0], [0.25, 0.75]]})");
  const auto range = credible_intervals(network, {{"B", "a"}}, {"A"}, {0.6, 50'000}).ranges[0][0];
  EXPECT_NEAR(range.low, 0.2 / (0.2 + 0.8 / 4), 0.01);
  EXPECT_NEAR(range.high, 0.8 / (0.8 + 0.2 / 4), 0.01);
}

TEST(Intervals, DependOnTheSeedAndNotOnTheThreads) {
  const auto low = [](std::uint64_t seed, unsigned threads) {
    return credible_intervals(coin(2, 5), {}, {}, {.seed = seed}, {.threads = threads}).ranges[0][0].low;
  };
  EXPECT_EQ(low(1, 1), low(1, 2));
  EXPECT_NE(low(1, 1), low(2, 1));
}

TEST(Intervals, ExplainBadRequests) {
  EXPECT_THAT([] { credible_intervals(load(CREDENCE_SOURCE_DIR "/networks/icy_road.yaml")); },
              ThrowsMessage<InputError>(HasSubstr("needs a network with counts")));
  EXPECT_THAT([] { credible_intervals(coin(1, 1), {}, {}, {95}); },
              ThrowsMessage<InputError>(HasSubstr("such as 0.95")));
  EXPECT_THAT(
      [] {
        credible_intervals(coin(1, 1), {}, {}, {0.95, 39});
      },
      ThrowsMessage<InputError>(HasSubstr("expected 40 or more")));
  EXPECT_THROW(credible_intervals(coin(1, 1), {}, {}, {0.95, std::size_t{1} << 50}), TooCostly);
}

/// Two-state tables, drawn from counts of 1.
Network draw_truth(const Network& prior, std::mt19937_64& random) {
  NetworkBuilder builder;
  for (VariableId v = 0; v < prior.size(); ++v) {
    Variable variable = prior[v];
    variable.counts.clear();
    for (std::size_t i = 0; i < variable.table.size(); i += 2) {
      variable.table[i] = static_cast<double>(random() >> 11) * 0x1p-53;
      variable.table[i + 1] = 1 - variable.table[i];
    }
    builder.add(variable);
  }
  return builder.build();
}

// tools/bench/interval_coverage.py is the full simulation.
TEST(Intervals, CoverTheTruthAsOftenAsTheySay) {
  const Network prior = parse(R"(variables:
    A: {states: [0, 1]}
    B: {states: [0, 1], parents: [A]}
    C: {states: [0, 1], parents: [A, B]}
    D: {states: [0, 1], parents: [C]})",
                              "yaml", {.default_counts = true});
  for (const double missing : {0.0, 1.0 / 3}) {
    std::mt19937_64 random(1);
    double covered = 0, asked = 0;
    for (std::uint64_t seed = 0; seed < 400; ++seed) {
      const Network truth = draw_truth(prior, random);
      const Cases cases = sample(truth, {}, {.rows = 60, .seed = seed, .missing = missing});
      const Network learned = learn(prior, cases, {.seed = seed, .draws = 200}, {.threads = 1}).network;
      for (const auto& [evidence, target] : std::vector<std::pair<Evidence, std::string>>{
               {{}, "A"}, {{{"C", "0"}}, "D"}, {{{"A", "1"}}, "C"}, {{{"D", "1"}}, "B"}}) {
        const auto range =
            credible_intervals(learned, evidence, {target}, {0.95, 200, seed}, {.threads = 1}).ranges[0][0];
        const double value = posterior(truth, evidence, {target})[target]["0"];
        covered += range.low <= value && value <= range.high;
        ++asked;
      }
    }
    EXPECT_NEAR(covered / asked, 0.95, 0.02) << missing;
  }
}

}  // namespace
}  // namespace credence
