#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "credence/error.hpp"
#include "credence/explain.hpp"
#include "credence/sensitivity.hpp"
#include "query/problems.hpp"

namespace credence::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::StrEq;
using ::testing::ThrowsMessage;

/// Each table of a variable: its own, or its effects and its leak.
std::vector<std::vector<double>*> tables_of(Variable& variable) {
  if (!variable.noisy_max) return {&variable.table};
  std::vector<std::vector<double>*> tables;
  for (std::vector<double>& effect : variable.noisy_max->effects) tables.push_back(&effect);
  tables.push_back(&variable.noisy_max->leak);
  return tables;
}

struct Place {
  VariableId variable;
  std::size_t table, index;
  bool operator==(const Place&) const = default;
};

Place place_of(const Network& network, const TableEntry& entry) {
  const auto parents = network.parents(entry.outcome.variable);
  std::size_t table = entry.kind == TableEntry::Kind::leak ? parents.size() : 0;
  if (entry.kind == TableEntry::Kind::effect) {
    table = std::ranges::find(parents, entry.conditions[0].variable) - parents.begin();
  }
  return {entry.outcome.variable, table, entry.index};
}

/// The target's probability with one entry set, and the rest of its row in proportion.
double chance_with(const Problem& problem, Place place, double value) {
  NetworkBuilder builder;
  for (VariableId v = 0; v < problem.network.size(); ++v) {
    Variable variable = problem.network[v];
    if (v == place.variable) {
      const std::size_t width = variable.states.size();
      const auto row = std::span(*tables_of(variable)[place.table]).subspan(place.index / width * width, width);
      row[place.index % width] = 0;
      const double rest = std::accumulate(row.begin(), row.end(), 0.0);
      for (double& x : row) x = (1 - value) * (rest > 0 ? x / rest : 1 / static_cast<double>(width - 1));
      row[place.index % width] = value;
    }
    builder.add(variable);
  }
  return chance(builder.build(), problem.evidence, problem.target);
}

/// Calls `visit(place, value)` for every entry that may be listed.
template <class Visit>
void for_each_entry(const Network& network, Visit visit) {
  for (VariableId v = 0; v < network.size(); ++v) {
    Variable variable = network[v];
    const std::size_t width = variable.states.size(),
                      listed = variable.noisy_max ? variable.noisy_max->ranking.back() : 0;
    const auto tables = tables_of(variable);
    for (std::size_t t = 0; width > 1 && t < tables.size(); ++t) {
      for (std::size_t i = 0; i < tables[t]->size(); ++i) {
        if (width > 2 || i % width == listed) visit(Place{v, t, i}, (*tables[t])[i]);
      }
    }
  }
}

const EntryEffect* find_effect(const Sensitivity& answer, Place place) {
  const auto found = std::ranges::find_if(answer.entries, [&](const EntryEffect& effect) {
    return place_of(answer.target.network, effect.entry) == place;
  });
  return found == answer.entries.end() ? nullptr : &*found;
}

TEST(Sensitivity, AgreesWithFiniteDifferences) {
  int zeros = 0, noisy = 0;
  for (int seed = 0; seed < 80; ++seed) {
    SCOPED_TRACE(seed);
    const Problem problem = random_problem(seed, 5);
    const double now = chance(problem.network, problem.evidence, problem.target);
    if (std::isnan(now)) continue;
    const Sensitivity answer = sensitivity(problem.network, problem.target, problem.evidence, {.count = all});
    EXPECT_NEAR(answer.target.probability.value, now, 1e-12);
    for_each_entry(problem.network, [&](Place place, double value) {
      const double step = value < 0.5 ? 1e-8 : -1e-8, slope = (chance_with(problem, place, value + step) - now) / step;
      const EntryEffect* effect = find_effect(answer, place);
      EXPECT_NEAR(effect ? effect->derivative : 0, slope, 1e-6 + 1e-4 * std::abs(slope));
      if (!effect) return;
      zeros += value == 0;
      noisy += effect->entry.kind != TableEntry::Kind::table;
      for (const auto& setting : {effect->lowered, effect->raised}) {
        EXPECT_THAT(setting.probability,
                    ::testing::NanSensitiveDoubleNear(chance_with(problem, place, setting.value), 1e-10));
      }
    });
  }
  EXPECT_GT(zeros, 20);
  EXPECT_GT(noisy, 20);
}

TEST(Sensitivity, ListsExactlyTheEntriesThatReachAWantedValue) {
  for (int seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    const Problem problem = random_problem(seed, 5);
    if (weight_of(problem.network, problem.evidence) == 0) continue;
    const double wanted = 0.11 + 0.013 * seed;
    const Sensitivity answer =
        sensitivity(problem.network, problem.target, problem.evidence, {.count = all, .wanted = wanted});
    for_each_entry(problem.network, [&](Place place, double value) {
      const EntryEffect* effect = find_effect(answer, place);
      EXPECT_EQ(effect != nullptr,
                (chance_with(problem, place, 0) - wanted) * (chance_with(problem, place, 1) - wanted) <= 0);
      if (!effect) return;
      EXPECT_NEAR(chance_with(problem, place, value + effect->change.value_or(NAN)), wanted, 1e-10);
    });
    EXPECT_TRUE(std::ranges::is_sorted(answer.entries, {},
                                       [](const EntryEffect& effect) { return std::abs(effect.change.value_or(0)); }));
  }
}

TEST(Sensitivity, AShortListIsTheHeadOfTheWholeOne) {
  for (int seed = 0; seed < 100; ++seed) {
    SCOPED_TRACE(seed);
    const auto [network, evidence, target] = random_problem(seed, 30);
    if (!find_contradiction(network, evidence).findings.empty()) continue;
    Sensitivity whole = sensitivity(network, target, evidence, {.count = all});
    EXPECT_TRUE(std::ranges::is_sorted(whole.entries, std::greater(),
                                       [](const EntryEffect& effect) { return std::abs(effect.derivative); }));
    whole.entries.resize(std::min<std::size_t>(3, whole.entries.size()));
    EXPECT_EQ(to_json(sensitivity(network, target, evidence, {.count = 3})), to_json(whole));
  }
}

TEST(Sensitivity, RanksWhereTheProbabilityIsBeyondADoublesRange) {
  const auto [network, evidence, target] = witnesses(1000, 0);
  const Sensitivity answer = sensitivity(network, target, evidence, {.variables = {"Cause"}});
  ASSERT_EQ(answer.entries.size(), 1);
  EXPECT_NEAR(answer.entries[0].log_odds_derivative, 4, 1e-9);
  EXPECT_NEAR(answer.target.probability.log10, -1000 * std::log10(4), 1e-9);
}

TEST(Sensitivity, ReachesCertainty) {
  const Network network = asia();
  const Sensitivity answer = sensitivity(network, target_of(network, "Cancer=yes"), {{"Smoker", "no"}}, {.wanted = 0});
  ASSERT_EQ(answer.entries.size(), 1);
  EXPECT_EQ(to_string(network, answer.entries[0].entry), "P(Cancer=yes | Smoker=no)");
  EXPECT_NEAR(answer.entries[0].change.value_or(NAN), -0.01, 1e-15);
  EXPECT_THAT(
      [&] {
        sensitivity(network, {0, 0}, {}, {.wanted = 80});
      },
      ThrowsMessage<InputError>(StrEq("the wanted probability is 80; expected a number from 0 to 1")));
}

TEST(Sensitivity, TheChartKeepsNamesAsText) {
  const Network network = NetworkBuilder().add({.name = "<b>", .states = {"x&y", "z"}, .table = {0.3, 0.7}}).build();
  const std::string svg = tornado_chart(sensitivity(network, {0, 0}));
  EXPECT_THAT(svg, HasSubstr("P(&lt;b&gt;=x&amp;y) = 0.3<"));
  EXPECT_THAT(svg, Not(HasSubstr("<b>")));
}

}  // namespace
}  // namespace credence::testing
