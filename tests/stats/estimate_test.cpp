#include "credence/estimate.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <numeric>

#include "credence/error.hpp"

namespace credence {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::ThrowsMessage;

const std::vector<Model> coins{
    {"Uniform", "beta(1, 1)"}, {"Fair", "point(0.5)"}, {"Biased", "point(0.8)"}, {"OneSided", "beta(3, 1) T[0.5, 1]"}};

ModelEstimate only(const std::string& prior, const Trials& data, const EstimateOptions& options = {}) {
  return estimate(data, {{"M", prior}}, options).models[0];
}

TEST(Estimate, TheDefaultPriorIsUniform) {
  const ModelEstimate model = estimate({8, 10}).models.at(0);
  EXPECT_EQ(model.posterior->distribution, "beta(9, 3)");
  EXPECT_DOUBLE_EQ(model.posterior->mean, 0.75);
  EXPECT_DOUBLE_EQ(*model.posterior->mode, 0.8);
  EXPECT_NEAR(model.posterior->median, 0.7642144734, 1e-10);
  EXPECT_NEAR(model.posterior->interval.low, 0.4822441476, 1e-10);
  EXPECT_NEAR(model.posterior->interval.high, 0.9397822658, 1e-10);
  EXPECT_NEAR(model.marginal_likelihood.value, 1.0 / 11, 1e-15);
  EXPECT_FALSE(model.prior.mode);
  for (const double probability : model.prior.prediction) EXPECT_NEAR(probability, 1.0 / 11, 1e-15);
}

TEST(Estimate, ComparesFourModelsOfOneCoin) {
  const Estimate e = estimate({8, 10}, coins, {.test_value = 0.5});
  EXPECT_NEAR(e.models[1].marginal_likelihood.value, 45.0 / 1024, 1e-15);
  EXPECT_NEAR(e.models[2].marginal_likelihood.value, 0.301989888, 1e-14);
  EXPECT_NEAR(e.models[3].marginal_likelihood.log10, -0.7500664971291184, 1e-13);
  EXPECT_NEAR(e.models[3].posterior->median, 0.8010740022, 1e-10);
  EXPECT_NEAR(e.models[3].posterior->interval.low, 0.5681365604, 1e-10);
  EXPECT_NEAR(std::pow(10, e.log10_bayes_factor(0, 1)), 2.0686868687, 1e-10);
  EXPECT_NEAR(std::pow(10, e.log10_bayes_factor(2, 0)), 3.321888768, 1e-10);
  for (const std::size_t i : {0, 3}) {
    EXPECT_NEAR(*e.models[i].log10_savage_dickey, e.log10_bayes_factor(1, i), 1e-13);
    EXPECT_NEAR(*e.models[i].log10_savage_dickey,
                *e.models[i].posterior->log10_density - *e.models[i].prior.log10_density, 1e-13);
  }
  EXPECT_FALSE(e.models[1].log10_savage_dickey);
}

TEST(Estimate, WeighsModelsByTheirPriorProbability) {
  const Estimate e = estimate({1, 1}, {{"A", "point(0.2)", 3}, {"B", "point(0.9)", 1}});
  EXPECT_DOUBLE_EQ(e.models[0].prior_probability, 0.75);
  EXPECT_NEAR(e.models[0].posterior_probability.value, 0.4, 1e-14);
}

TEST(Estimate, UpdatesABeta) {
  const Belief after = *only("beta(4, 4)", {7, 10}, {.future_trials = 1}).posterior;
  EXPECT_EQ(after.distribution, "beta(11, 7)");
  EXPECT_NEAR(std::sqrt(after.variance), 0.1118, 1e-4);
  EXPECT_NEAR(after.prediction.at(1), 11.0 / 18, 1e-14);
  EXPECT_EQ(only("beta(4, 4)", {0, 0}).marginal_likelihood.value, 1);
}

TEST(Estimate, GivesTheProbabilityOfARangeBeyondADoublesReach) {
  EXPECT_NEAR(only("beta(1, 1)", {2, 2}, {.range = Interval{0.5, 1}}).posterior->in_range->value, 0.875, 1e-14);
  EXPECT_NEAR(only("beta(1, 1)", {999, 999}, {.range = Interval{0, 0.1}}).posterior->in_range->log10, -1000, 1e-9);
}

TEST(Estimate, FindsTheHighestDensitySetOfEveryShape) {
  const auto set = [](const std::string& prior) { return only(prior, {0, 0}).prior.highest_density; };
  const Interval hump = set("beta(9, 3)").at(0);
  const auto density = [](double x) { return std::pow(x, 8) * std::pow(1 - x, 2); };
  const auto below = [](double x) { return std::pow(x, 9) * (55 - 99 * x + 45 * x * x); };
  EXPECT_NEAR(density(hump.low) / density(hump.high), 1, 1e-10);
  EXPECT_NEAR(below(hump.high) - below(hump.low), 0.95, 1e-12);
  EXPECT_NEAR(set("beta(2, 1)").at(0).low, std::sqrt(0.05), 1e-13);
  EXPECT_EQ(set("beta(2, 1)").at(0).high, 1);
  EXPECT_EQ(set("beta(2, 9) T[0.5, 1]").at(0).low, 0.5);
  const std::vector<Interval> horns = set("beta(0.5, 0.5)");
  ASSERT_EQ(horns.size(), 2);
  EXPECT_NEAR(horns[0].high, std::pow(std::sin(0.475 * M_PI / 2), 2), 1e-10);
  EXPECT_NEAR(horns[1].low, 1 - horns[0].high, 1e-10);
  EXPECT_EQ(set("beta(0.5, 0.5) T[0, 0.4]").size(), 1);
}

TEST(Estimate, StaysRightWithABillionTrials) {
  const ModelEstimate flat = only("beta(1, 1)", {600'000'000, 1'000'000'000});
  EXPECT_NEAR(flat.marginal_likelihood.value * 1'000'000'001, 1, 1e-10);
  EXPECT_NEAR((flat.posterior->interval.high - flat.posterior->interval.low) / std::sqrt(0.24e-9), 2 * 1.959963985,
              1e-7);
  // No success: the distance above the truncation is exponential with rate 2e9, to nine digits.
  const Belief tail = *only("uniform(0.5, 1)", {0, 1'000'000'000}).posterior;
  EXPECT_NEAR(tail.variance * 4e18, 1, 1e-7);
  EXPECT_NEAR((tail.mean - 0.5) * 2e9, 1, 1e-6);
  EXPECT_NEAR(std::accumulate(tail.prediction.begin(), tail.prediction.end(), 0.0), 1, 1e-9);
  EXPECT_NEAR(only("beta(3, 1) T[0.5, 1]", {100, 10'000}).marginal_likelihood.log10, -2772.8448120998, 1e-9);
  EXPECT_NEAR(estimate({600'000, 1'000'000}, coins).log10_bayes_factor(0, 1), 8741.831620589133, 1e-8);
}

TEST(Estimate, AModelThatRulesOutTheDataHasNoPosterior) {
  const Estimate e = estimate({3, 3}, {{"Never", "point(0)"}, {"Always", "point(1)"}});
  EXPECT_FALSE(e.models[0].posterior);
  EXPECT_EQ(e.models[0].posterior_probability.value, 0);
  EXPECT_EQ(e.models[1].marginal_likelihood.value, 1);
  EXPECT_THROW(only("point(0)", {1, 3}), ImpossibleEvidence);
}

TEST(Estimate, UpdatingTrialByTrialEndsWhereAllAtOnceDoes) {
  const Estimate e = estimate(Trials({true, true, false, true}), coins, {.sequential = true});
  ASSERT_EQ(e.sequence.size(), 5);
  EXPECT_DOUBLE_EQ(e.sequence[0].models[0].mean, 0.5);
  EXPECT_DOUBLE_EQ(e.sequence[3].models[0].mean, 0.6);
  EXPECT_DOUBLE_EQ(e.sequence[4].models[3].posterior_probability, e.models[3].posterior_probability.value);
  const Estimate many = estimate(Trials(std::vector<bool>(2500, true)), {coins[1]}, {.sequential = true});
  EXPECT_EQ(many.sequence.size(), 1001);
  EXPECT_EQ(many.sequence.back().successes, 2500);
}

TEST(Estimate, SaysWhatIsWrong) {
  const auto refusal = [](const char* words) { return ThrowsMessage<InputError>(HasSubstr(words)); };
  EXPECT_THAT([] { Trials(11, 10); }, refusal("found 11 successes in 10 trials"));
  EXPECT_THAT([] { only("beta(0, 1)", {1, 2}); }, refusal("model M has the prior beta(0, 1): a in beta(a, b) is 0"));
  EXPECT_THAT([] { only("normal(0, 1)", {1, 2}); }, refusal("expected point(x), beta(a, b)"));
  EXPECT_THAT([] { only("point(2)", {1, 2}); }, refusal("between 0 and 1"));
  EXPECT_THAT([] { only("beta(1, 1) T[0.7, 0.2]", {1, 2}); }, refusal("expected a low number, then a higher one"));
  EXPECT_THAT([] { only("beta(1, 1)", {1, 2}, {.level = 95}); }, refusal("such as 0.95"));
  EXPECT_THAT([] { only("beta(1, 1)", {1, 2}, {.sequential = true}); }, refusal("outcomes in order"));
  EXPECT_THAT([] { estimate({1, 2}, {coins[0], coins[0]}); }, refusal("two models are named 'Uniform'"));
}

TEST(EstimatePlots, ShowTheNumbersAndKeepNamesAsText) {
  const std::vector<Model> models{{"<b>", "beta(0.5, 0.5)"}, coins[0], {"Never", "point(0)"}};
  const Estimate e = estimate(Trials({true, true, false}), models, {.test_value = 0.5, .sequential = true});
  const std::vector<std::pair<EstimatePlot, std::string>> plots{
      {EstimatePlot::posterior, "at 0.5 the posterior density is 1.5 times"},
      {EstimatePlot::likelihood, "Marginal likelihood, 0.25"},
      {EstimatePlot::prediction, "Successes in 3 new trials"},
      {EstimatePlot::sequence, "&lt;b&gt; over Uniform"}};
  for (const auto& [plot, words] : plots) {
    const std::string svg = to_svg(e, plot);
    EXPECT_THAT(svg, HasSubstr(words));
    for (const char* fault : {"<b>", "nan", "inf"}) EXPECT_THAT(svg, Not(HasSubstr(fault)));
  }
}

}  // namespace
}  // namespace credence
