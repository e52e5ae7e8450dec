#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "credence/error.hpp"
#include "credence/explain.hpp"
#include "query/problems.hpp"

namespace credence::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::StrEq;
using ::testing::ThrowsMessage;

void expect_effect(const Problem& problem, const FindingEffect& effect) {
  const auto& [network, evidence, target] = problem;
  bool dropped = false;
  const Evidence rest =
      only(evidence.findings(), [&](const Finding& f) { return f != effect.finding || std::exchange(dropped, true); });
  const double with = chance(network, evidence, target), without = chance(network, rest, target);
  ASSERT_EQ(effect.without.has_value(), !std::isnan(without));
  if (!effect.without) return;
  EXPECT_NEAR(effect.without->value, without, 1e-12);
  const double weight = std::log2(with / (1 - with)) - std::log2(without / (1 - without));
  if (std::isfinite(weight)) {
    EXPECT_NEAR(effect.weight, weight, 1e-8);
  } else {
    EXPECT_TRUE(std::isnan(weight) ? std::isnan(effect.weight) : effect.weight == weight);
  }
}

TEST(Explain, AgreesWithEnumeration) {
  for (int seed = 0; seed < 300; ++seed) {
    SCOPED_TRACE(seed);
    const Problem problem = random_problem(seed, 7, 1 + seed % 2);
    const auto& [network, evidence, target] = problem;
    const double total = weight_of(network, evidence);
    if (total == 0) continue;
    const EvidenceEffects effects = explain(network, target, evidence);
    const Evidence set = only(evidence.findings(), is_intervention);
    EXPECT_NEAR(effects.target.probability.value, chance(network, evidence, target), 1e-12);
    EXPECT_NEAR(effects.prior.value_or(Probability{-1}).value, chance(network, set, target), 1e-12);
    ASSERT_EQ(effects.findings.size(), evidence.findings().size());
    double product = 1, last = HUGE_VAL;
    for (const FindingEffect& effect : effects.findings) {
      expect_effect(problem, effect);
      EXPECT_FALSE(std::abs(effect.weight) > std::exchange(last, std::abs(effect.weight)));
      product *= weight_of(network, Evidence(set).add(effect.finding));
    }
    EXPECT_NEAR(effects.conflict.value_or(NAN), std::log2(product / total), 1e-9);
  }
}

TEST(Explain, WeighsThousandsOfFindingsBeyondADoublesRange) {
  const auto [network, evidence, target] = witnesses(3000, 2999);
  const EvidenceEffects effects = explain(network, target, evidence);
  EXPECT_FALSE(effects.conflicting());
  for (const FindingEffect& effect : effects.findings) {
    const bool dissents = effect.finding.states[0] == "no";
    ASSERT_NEAR(effect.weight, dissents ? -2 : 2, 1e-9);
    ASSERT_NEAR(effect.conflict.value_or(NAN), std::log2(0.5 / (dissents ? 0.2 : 0.8)), 1e-9);
  }
}

TEST(Explain, SeesConflict) {
  const auto [network, evidence, target] = witnesses(2, 1);
  const EvidenceEffects effects = explain(network, target, evidence, 1);
  EXPECT_TRUE(effects.conflicting());
  EXPECT_NEAR(effects.conflict.value_or(NAN), std::log2(0.25 / 0.16), 1e-12);
  EXPECT_EQ(effects.findings.size(), 1);
  EXPECT_FALSE(explain(asia(), {3, 0}, {{"Asia", "yes"}, {"Smoker", "no"}}).conflicting());
}

TEST(Explain, NeedsAState) {
  EXPECT_THAT([] { explain(asia(), target_of(asia(), "Cancer"), {}); },
              ThrowsMessage<InputError>(HasSubstr("the target Cancer needs a state, as in Cancer=yes")));
  EXPECT_THROW(explain(asia(), {3, 2}, {}), InputError);
}

TEST(Contradiction, IsImpossibleAndMinimal) {
  int impossible = 0;
  for (int seed = 0; seed < 300; ++seed) {
    SCOPED_TRACE(seed);
    const auto [network, evidence, target] = random_problem(seed, 7, 3);
    const Contradiction found = find_contradiction(network, evidence);
    ASSERT_EQ(found.findings.empty(), weight_of(network, evidence) > 0);
    if (found.findings.empty()) continue;
    ++impossible;
    EXPECT_TRUE(found.minimal);
    EXPECT_EQ(weight_of(network, only(found.findings, [](const Finding&) { return true; })), 0);
    for (const Finding& finding : found.findings) {
      EXPECT_GT(weight_of(network, only(found.findings, [&](const Finding& f) { return &f != &finding; })), 0);
    }
  }
  EXPECT_GT(impossible, 100);
}

TEST(Contradiction, IsNamedInTheError) {
  const auto message = [](const Evidence& evidence) { return [evidence] { posterior(asia(), evidence); }; };
  EXPECT_THAT(message({{"Smoker", "no"}, {"Either", "no"}, {"XRay", "yes"}, {"Cancer", "yes"}}),
              ThrowsMessage<ImpossibleEvidence>(
                  StrEq("the evidence is impossible: Either=no and Cancer=yes cannot hold together")));
  EXPECT_THAT(message(Evidence{{"Either", "no"}}.intervene("Asia", "no").intervene("Cancer", "yes")),
              ThrowsMessage<ImpossibleEvidence>(HasSubstr(": Either=no and do(Cancer=yes) cannot hold together")));
  EXPECT_THAT(message(Evidence{{"Asia", "no"}}.likelihood("XRay", {0, 0})),
              ThrowsMessage<ImpossibleEvidence>(HasSubstr(": XRay~(0, 0) has probability 0")));
}

TEST(Contradiction, StaysAnErrorWhenThereIsNoTimeToSearch) {
  const Evidence evidence{{"Smoker", "no"}, {"Either", "no"}, {"Cancer", "yes"}};
  EXPECT_THAT([&] { posterior(asia(), evidence, {}, {.max_seconds = 1e-12}); },
              ThrowsMessage<ImpossibleEvidence>(HasSubstr("Smoker=no, Either=no and Cancer=yes cannot hold together "
                                                          "(a smaller set was too costly to look for)")));
}

TEST(Contradiction, TakesFewRunsAmongManyFindings) {
  auto [network, evidence, target] = witnesses(1000, 400);
  evidence.exclude("W123", "yes");
  int reports = 0;
  const Contradiction found = find_contradiction(network, evidence, {.progress = [&](double) { return ++reports; }});
  EXPECT_THAT(found.findings, ElementsAre(evidence.findings()[123], evidence.findings().back()));
  EXPECT_LT(reports, 100);
}

}  // namespace
}  // namespace credence::testing
