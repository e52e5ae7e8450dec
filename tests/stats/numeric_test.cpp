#include "credence/numeric.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "credence/builder.hpp"
#include "credence/error.hpp"
#include "credence/io.hpp"

namespace credence {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

Network small() {
  return NetworkBuilder()
      .add({.name = "Size", .states = {"large", "none", "small"}, .table = {0.25, 0.5, 0.25}, .values = {10, 0, 2}})
      .add({.name = "Length", .table = {0.2, 0.8}, .edges = {0, 1, 5}})
      .add({.name = "Colour", .states = {"red", "blue"}, .table = {0.5, 0.5}})
      .build();
}

Network example(const std::string& name) { return load(CREDENCE_SOURCE_DIR "/networks/" + name + ".yaml"); }

TEST(NumericSummary, OrdersStatesByTheirValues) {
  const NumericSummary size(posterior(small())["Size"]);
  EXPECT_DOUBLE_EQ(size.mean(), 3);
  EXPECT_DOUBLE_EQ(size.variance(), 17);
  EXPECT_EQ(size.median(), 0);
  EXPECT_EQ(size.quantile(0.6), 2);
  EXPECT_EQ(size.quantile(1), 10);
  EXPECT_DOUBLE_EQ(size.probability(2, 10), 0.5);
}

TEST(NumericSummary, SpreadsABinsMassAsEvidenceDoes) {
  const NumericSummary length(posterior(small())["Length"]);
  EXPECT_DOUBLE_EQ(length.mean(), 2.5);
  EXPECT_DOUBLE_EQ(length.quantile(0.6), 3);
  EXPECT_DOUBLE_EQ(length.probability(0.5, 2), 0.3);
  EXPECT_NEAR(probability(small(), Evidence().range("Length", 0.5, 2)).value, 0.3, 1e-15);
  EXPECT_FALSE(summarise(posterior(small())["Colour"]));
}

TEST(Expectation, CoversSeveralVariablesAndComparisons) {
  EXPECT_DOUBLE_EQ(expectation(small(), "Length * Size").mean, 7.5);
  EXPECT_DOUBLE_EQ(expectation(small(), "Size > Length").mean, 0.3);
  EXPECT_NEAR(expectation(small(), "1 / Size", Evidence().exclude("Size", "none")).variance, 0.04, 1e-15);
}

TEST(Expectation, VariablesInTheSameBinAreEachTheLargerHalfOfTheTime) {
  for (const char* comparison : {"Ann > Bob", "Ann >= Bob", "Ann + Bob < 0"}) {
    EXPECT_NEAR(expectation(example("item_response"), comparison).mean, 0.5, 1e-12) << comparison;
  }
}

TEST(Expectation, SaysWhatIsWrong) {
  const auto refusal = [](const char* words) { return ThrowsMessage<InputError>(HasSubstr(words)); };
  EXPECT_THAT([] { expectation(small(), "1 / Size"); }, refusal("is infinite or undefined at Size=none"));
  EXPECT_THAT([] { expectation(small(), "Colour"); }, refusal("are not numbers"));
  EXPECT_THAT([] { expectation(small(), "Sise"); }, refusal("did you mean 'Size'?"));
}

TEST(ParametricExamples, TheCoinAgreesWithItsConjugatePosterior) {
  const Posterior answer = posterior(example("beta_binomial"), {{"heads", "7"}});
  const NumericSummary theta(answer["theta"]);
  EXPECT_NEAR(theta.mean(), 11.0 / 18, 1e-5);
  EXPECT_NEAR(theta.variance(), 77.0 / (18 * 18 * 19), 1e-6);
  EXPECT_NEAR(answer["next"]["heads"], 11.0 / 18, 1e-5);
  EXPECT_NEAR(answer.log10_evidence, -0.908663703979198, 1e-5);
}

// The next two are checked against the models without bins, integrated by SciPy.
TEST(ParametricExamples, TheNormalSampleAgreesWithTheContinuousModel) {
  const Evidence data{{"y1", "1.2"}, {"y2", "0.4"}, {"y3", "2.1"}, {"y4", "1.7"}, {"y5", "-0.3"}};
  const Posterior answer = posterior(example("normal_sample"), data, {"mu", "tau"});
  EXPECT_NEAR(NumericSummary(answer["mu"]).mean(), 0.96252, 2e-3);
  EXPECT_NEAR(NumericSummary(answer["tau"]).mean(), 1.02602, 3e-3);
}

TEST(ParametricExamples, TheItemResponseModelAgreesWithTheContinuousModel) {
  const Evidence answers{{"Ann_Q1", "correct"}, {"Ann_Q2", "correct"},   {"Ann_Q3", "correct"},
                         {"Bob_Q1", "correct"}, {"Bob_Q2", "incorrect"}, {"Bob_Q3", "incorrect"}};
  EXPECT_NEAR(expectation(example("item_response"), "Ann - Bob", answers).mean, 1.32168, 2e-3);
}

}  // namespace
}  // namespace credence
