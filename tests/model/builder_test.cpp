#include "credence/builder.hpp"

#include <cmath>

#include "io/helpers.hpp"

namespace credence::testing {
namespace {

const Variable rain{.name = "Rain", .states = {"yes", "no"}, .table = {0.2, 0.8}};

Variable grass(std::vector<double> table = {}) {
  return {.name = "Grass", .states = {"wet", "dry"}, .parents = {"Rain"}, .table = std::move(table)};
}

Network build(const std::vector<Variable>& variables) {
  NetworkBuilder builder;
  for (const Variable& variable : variables) builder.add(variable);
  return builder.build();
}

std::string problems(const std::vector<Variable>& variables) {
  return input_error([&] { build(variables); });
}

TEST(Builder, TakesChildrenBeforeParents) {
  const Network network = build({grass({0.9, 0.1, 0.3, 0.7}), rain});
  EXPECT_THAT(network.parents(0), ElementsAre(1));
  EXPECT_THAT(network.topological_order(), ElementsAre(1, 0));
  EXPECT_THAT(network["Grass"].table, ElementsAre(0.9, 0.1, 0.3, 0.7));
}

TEST(Builder, RescalesARowOnceAndLeavesRoundingAlone) {
  const Variable third = build({{.name = "A", .states = {"a", "b", "c"}, .table = {0.3333, 0.3333, 0.3333}}})[0];
  EXPECT_NEAR(third.table[0], 1.0 / 3, 1e-16);
  EXPECT_EQ(build({third})[0], third);
  EXPECT_THAT(build({{.name = "A", .states = {"a", "b", "c"}, .table = {0.7, 0.2, 0.1}}})[0].table,
              ElementsAre(0.7, 0.2, 0.1));
}

TEST(Builder, NamesEveryBadRow) {
  EXPECT_EQ(problems({rain, grass({0.9, 0.0998, -0.5, 1.5})}),
            "Grass: the row for Rain=yes sums to 0.9998; expected 1\n"
            "Grass: the row for Rain=no holds -0.5; a probability is from 0 to 1");
  EXPECT_THAT(problems({rain, grass({NAN, 1, INFINITY, 0})}), AllOf(HasSubstr("holds nan"), HasSubstr("sums to inf")));
  EXPECT_THAT(problems({rain, grass({0.5, 0.5})}), HasSubstr("has 2 numbers; expected 4"));
  EXPECT_EQ(problems({rain, grass()}), "Grass has no table of probabilities");
}

TEST(Builder, ChecksNames) {
  EXPECT_EQ(problems({}), "the network has no variables");
  EXPECT_EQ(problems({rain, rain}), "the variable Rain is declared twice");
  EXPECT_EQ(problems({{.name = "A", .states = {"a", "a"}}}), "A: the state 'a' is listed twice");
  EXPECT_EQ(problems({{.name = "A"}}), "A has no states");
  EXPECT_THAT(problems({{.name = "\xE9", .states = {"a"}, .table = {1}}}), HasSubstr("UTF-8"));
  EXPECT_EQ(problems({rain, {.name = "A", .states = {"a"}, .parents = {"Rian"}}}),
            "A: the parent 'Rian' is not a variable; did you mean 'Rain'?");
  EXPECT_EQ(problems({rain, {.name = "A", .states = {"a"}, .parents = {"Rain", "Rain"}}}),
            "A: the parent Rain is listed twice");
}

TEST(Builder, ShowsACycle) {
  const auto arc = [](const char* from, const char* to) {
    return Variable{.name = to, .states = {"s"}, .parents = {from}, .table = {1}};
  };
  EXPECT_EQ(problems({arc("C", "A"), arc("A", "B"), arc("B", "C")}), "the arcs form a cycle: B -> C -> A -> B");
  EXPECT_EQ(problems({arc("A", "A")}), "the arcs form a cycle: A -> A");
}

TEST(Builder, RefusesATableWhoseSizeOverflows) {
  std::vector<Variable> variables{{.name = "Child", .states = {"a", "b"}, .table = {0.5, 0.5}}};
  for (int i = 0; i < 64; ++i) {
    variables.push_back({.name = "P" + std::to_string(i), .states = {"a", "b"}, .table = {0.5, 0.5}});
    variables[0].parents.push_back(variables.back().name);
  }
  EXPECT_THAT(problems(variables), AllOf(StartsWith("Child"), HasSubstr("3.69e+19 entries; the limit is 2^28")));
}

TEST(Builder, StopsAfterFiftyProblems) {
  std::vector<Variable> variables(1000, rain);
  const std::string message = problems(variables);
  EXPECT_EQ(std::ranges::count(message, '\n'), 50);
  EXPECT_THAT(message, HasSubstr("stopped after 50 problems"));
}

TEST(Builder, CountsGiveTheirMeansAndOverrideTheTable) {
  Variable counted = grass({1, 0, 1, 0});
  counted.counts = {9, 3, 0, 2};
  EXPECT_THAT(build({rain, counted})[1].table, ElementsAre(0.75, 0.25, 0, 1));
  counted.counts = {0, 0, 1, -1};
  EXPECT_THAT(problems({rain, counted}), AllOf(HasSubstr("sum to 0"), HasSubstr("holds -1")));
}

TEST(Builder, ChecksANoisyMax) {
  Variable noisy = grass();
  noisy.noisy_max = {.ranking = {1, 0}, .effects = {{0.9, 0.1, 0, 1}}, .leak = {0.1, 0.9}};
  EXPECT_EQ(build({rain, noisy})[1], noisy);
  noisy.noisy_max = {.ranking = {1, 1}, .effects = {{0.9, 0.1}}, .leak = {0.1, 0.8}};
  EXPECT_THAT(problems({rain, noisy}), AllOf(HasSubstr("ranking"), HasSubstr("the effect of Rain has 2 numbers"),
                                             HasSubstr("the leak sums to 0.9")));
  noisy.table = {1, 0, 1, 0};
  EXPECT_THAT(problems({rain, noisy}), HasSubstr("only one of"));
}

}  // namespace
}  // namespace credence::testing
