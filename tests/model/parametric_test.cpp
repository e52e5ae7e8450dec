#include "model/parametric.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "credence/builder.hpp"
#include "credence/error.hpp"

namespace credence {
namespace {

using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Pointwise;
using ::testing::ThrowsMessage;
using Numbers = std::vector<double>;

/// The variable X, built beside two possible parents: N, which is 1 or 3, and Colour.
Variable built(Variable x) {
  x.name = "X";
  return NetworkBuilder()
      .add({.name = "N", .states = {"1", "3"}, .table = {0.5, 0.5}})
      .add({.name = "Colour", .states = {"red", "blue"}, .table = {0.5, 0.5}})
      .add(std::move(x))
      .build()["X"];
}

Numbers binned(const std::string& distribution, const Numbers& edges) {
  return built({.distribution = distribution, .edges = edges}).table;
}

auto near(const Numbers& expected) { return Pointwise(DoubleNear(1e-13), expected); }

TEST(Parametric, ABinomialHasAStateForEachCountThatAnyRowAllows) {
  const Variable x = built({.parents = {"N"}, .distribution = "binomial(N, 0.5)"});
  EXPECT_THAT(x.states, ElementsAre("0", "1", "2", "3"));
  EXPECT_THAT(x.table, near({0.5, 0.5, 0, 0, 0.125, 0.375, 0.375, 0.125}));
  EXPECT_EQ(built(x), x);
  EXPECT_THAT(built({.distribution = "binomial(2, 1)"}).table, near({0, 0, 1}));
  EXPECT_THAT(built({.distribution = "binomial(2, 0.5) T[1, ]"}).table, near({0, 2.0 / 3, 1.0 / 3}));
  EXPECT_THAT(binned("binomial(3, 0.5)", {0, 1, 3}), near({0.125, 0.875}));
}

TEST(Parametric, ABernoulliSuccessIsTheAffirmativeStateOrElseTheSecond) {
  const auto table = [](std::vector<std::string> states) {
    return built({.states = std::move(states), .distribution = "bernoulli(0.3)"}).table;
  };
  for (const auto& states :
       std::vector<std::vector<std::string>>{{}, {"no", "yes"}, {"a", "b"}, {"-1", "1"}, {"1", "2"}}) {
    EXPECT_THAT(table(states), near({0.7, 0.3}));
  }
  EXPECT_THAT(table({"Yes", "No"}), near({0.3, 0.7}));
  EXPECT_THAT(table({"1", "0"}), near({0.3, 0.7}));
}

TEST(Parametric, ACategoricalFollowsTheOrderOfItsStates) {
  EXPECT_THAT(built({.distribution = "categorical(1/4, 3/4)"}).states, ElementsAre("1", "2"));
  EXPECT_THAT(built({.states = {"2", "1"}, .distribution = "categorical(1/4, 3/4)"}).table, near({0.25, 0.75}));
}

TEST(Parametric, APointHasAStateForEachResult) {
  const Variable x = built({.parents = {"Colour", "N"}, .distribution = "point(N * 0.1)"});
  EXPECT_THAT(x.states, ElementsAre("0.1", "0.3"));
  EXPECT_THAT(x.table, near({1, 0, 0, 1, 1, 0, 0, 1}));
  EXPECT_EQ(built(x), x);
  EXPECT_THAT(binned("point(0.7 - 0.4)", {0, 0.3, 1}), near({0, 1}));
}

TEST(Parametric, BinsTakeTheirExactMass) {
  EXPECT_THAT(binned("uniform(0.5, 2.5)", {0, 1, 2, 3}), near({0.25, 0.5, 0.25}));
  EXPECT_THAT(binned("beta(2, 1)", {-1, 0, 0.5, 2}), near({0, 0.25, 0.75}));
  EXPECT_THAT(binned("gamma(1, 2)", {0, 1, 100}), near({1 - std::exp(-2), std::exp(-2)}));
  EXPECT_THAT(binned("normal(1, 2)", {-99, 3, 99}), near({0.841344746068543, 0.158655253931457}));
  EXPECT_THAT(binned("normal(0, 1) T[0, ]", {-1, 0, 1, 99}), near({0, 0.682689492137086, 0.317310507862914}));
  EXPECT_THAT(binned("normal(0, 1) censored", {0, 1, 2}), near({0.841344746068543, 0.158655253931457}));
  EXPECT_THAT(binned("beta(1e9, 1e9)", {0, 0.5, 1}), Pointwise(DoubleNear(1e-10), Numbers{0.5, 0.5}));
}

// The expected values are mpmath's.
TEST(Parametric, FarTailsKeepTheirRelativeAccuracy) {
  EXPECT_NEAR(binned("normal(0, 1)", {-9, 30, 31})[1] / 4.90671392714792e-198, 1, 1e-11);
  EXPECT_NEAR(binned("gamma(2, 1)", {0, 300, 600})[1] / 1.54960826694602e-128, 1, 1e-11);
  EXPECT_NEAR(binned("beta(200, 2)", {0, 0.25, 1})[0] / 5.84761379142247e-119, 1, 1e-11);
  EXPECT_NEAR(binned("normal(0, 1) T[50, 51]", {50, 50.5, 51})[1] / 1.21348156938706e-11, 1, 1e-11);
  EXPECT_NEAR(binned("gamma(2, 1) T[2000, 2020]", {2000, 2010, 2020})[1] / 4.56247343083159e-5, 1, 1e-11);
  EXPECT_NEAR(binned("beta(2, 3000) T[0.5, 0.51]", {0.5, 0.505, 0.51})[1] / 8.12647683479479e-14, 1, 1e-11);
}

TEST(Parametric, BinsAreNamedByTheirEdges) {
  EXPECT_THAT(detail::bin_names(Numbers{-0.2, -0.0, 0.1 + 0.2}), ElementsAre("-0.2..0", "0..0.3"));
  EXPECT_THAT(detail::bin_names(Numbers{1e14, 1e14 + 1}), ElementsAre("100000000000000..100000000000001"));
  EXPECT_THAT(built({.table = {1}, .edges = {1, 2}}).states, ElementsAre("1..2"));
}

TEST(Parametric, SaysWhatIsWrong) {
  const std::vector<std::pair<Variable, std::string>> cases{
      {{.parents = {"N"}, .distribution = "normal(0, N)", .edges = {-6, 6}},
       "X has the distribution normal(0, N): given N=3, 4.55% of the probability lies outside the bins, which run from "
       "-6 to 6; widen them, or end the distribution with 'T[-6, 6]'"},
      {{.distribution = "normal(0, 1)"}, "needs `bins`"},
      {{.parents = {"N"}, .distribution = "bernoulli(N / 2)"},
       "given N=3, p in bernoulli(p) is 1.5; expected a probability"},
      {{.distribution = "normal(0, sqrt(-1))", .edges = {0, 1}}, "sd in normal(mean, sd) is undefined"},
      {{.parents = {"Colour"}, .distribution = "point(Colour)"}, "the states of Colour (red, blue) are not numbers"},
      {{.distribution = "bernoulli(N)"}, "there is no parent 'N'"},
      {{.distribution = "categorical(0.5, 0.6)"}, "the sum of the arguments"},
      {{.states = {"a", "b"}, .distribution = "binomial(2, 0.5)"}, "found 2 states; expected 3"},
      {{.states = {"0", "1"}, .distribution = "binomial(2, 0.5)"}, "25% of the probability falls on numbers that"},
      {{.distribution = "beta(1, 1) T[2, 3]", .edges = {0, 1}}, "the truncation leaves no probability"},
      {{.distribution = "binomial(2.5, 0.5)"}, "expected a whole number"},
      {{.parents = {"N"}, .distribution = "binomial(2e8, 0.5)"}, "expected at most 2^28"}};
  for (const auto& item : cases)
    EXPECT_THAT([&] { built(item.first); }, ThrowsMessage<InputError>(HasSubstr(item.second)));
}

}  // namespace
}  // namespace credence
