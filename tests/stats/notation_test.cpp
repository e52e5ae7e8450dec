#include "stats/notation.hpp"

#include <gmock/gmock.h>

#include <numbers>

#include "credence/error.hpp"

namespace credence::detail {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

const std::vector<std::string> names{"a", "b", "x-ray dose", "log", "Größe", "2", "Weight (kg)"};

double value_of(const std::string& text) {
  return parse_expression(text, {names, "parent"})(std::vector{2.0, 3.0, 5.0, 7.0, 11.0, 13.0, 17.0});
}

TEST(Notation, FollowsTheUsualPrecedence) {
  const std::vector<std::pair<std::string, double>> cases{{"1 + 2 * 3", 7},
                                                          {"(1 + 2) * 3", 9},
                                                          {"8 - 3 - 2", 3},
                                                          {"8 / 4 / 2", 1},
                                                          {"-2^2", -4},
                                                          {"2^3^2", 512},
                                                          {"2^-1", 0.5},
                                                          {"1e2 + .5 + 1.", 101.5},
                                                          {"a - -b", 5},
                                                          {"a + 2 > b", 1},
                                                          {"a >= b", 0},
                                                          {"a != b", 1},
                                                          {"+a", 2},
                                                          {"max(a, min(b, 10))", 3},
                                                          {"ifelse(a == 2, 4, 5)", 4},
                                                          {"logistic(logit(0.25))", 0.25},
                                                          {"phi(0)", 0.5},
                                                          {"SQRT (16)", 4},
                                                          {"pi", std::numbers::pi}};
  for (const auto& [text, value] : cases) EXPECT_DOUBLE_EQ(value_of(text), value) << text;
}

TEST(Notation, ReadsNamesAsUsersWriteThem) {
  const std::vector<std::pair<std::string, double>> cases{{"x-ray dose - a", 3}, {"'x-ray dose'*2", 10},
                                                          {"A * B", 6},          {"log * log(exp(1))", 7},
                                                          {"Größe", 11},         {"2", 2},
                                                          {"`2`", 13},           {"Weight (kg) + 1", 18},
                                                          {"a-b", -1},           {"abs(a)", 2}};
  for (const auto& [text, value] : cases) EXPECT_DOUBLE_EQ(value_of(text), value) << text;
}

TEST(Notation, ReadsTruncationsWithOpenEnds) {
  Distribution read;
  parse_formula(" Normal(1, 2) T[0, ] ").evaluate({}, read);
  EXPECT_THAT(read.arguments, ElementsAre(1, 2));
  EXPECT_EQ(read.low, 0);
  EXPECT_EQ(read.high, HUGE_VAL);
  parse_formula("normal(1, 2) T(, 1/2)").evaluate({}, read);
  EXPECT_EQ(read.low, -HUGE_VAL);
  EXPECT_EQ(read.high, 0.5);
  EXPECT_TRUE(parse_formula("gamma(1, 1) T[1, inf] censored").censored);
}

TEST(Notation, SaysWhatIsWrong) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"dnorm(0, 4)", "write normal(mean, 1/sqrt(precision))"},
      {"dbin(0.5, 10)", "dbin(p, n) is BUGS notation; write binomial(n, p)"},
      {"nromal(0, 1)", "did you mean 'normal'?"},
      {"beta(4", "YAML splits text at a comma"},
      {"beta(4)", "found 1 argument; expected 2, as in beta(a, b)"},
      {"beta(1, theta)", "there is no parent 'theta'"},
      {"beta(1, 2) extra", "found 'extra'; expected a truncation"},
      {"beta(1, 2 3)", "found '3)'; expected ')'"},
      {"beta(1, *)", "expected a number, a name or '('"},
      {"beta(1, sqr(2))", "did you mean 'sqrt'?"},
      {"beta(1, max(2))", "max takes 2 arguments; found 1"},
      {"beta(1, 1e999)", "1e999 is out of range"},
      {"", "expected a distribution such as"},
      {"point(" + std::string(10000, '(') + "1", "nested more than 64 deep"},
      {"point(" + std::string(10000, '-') + "1)", "nested more than 64 deep"}};
  for (const auto& item : cases) {
    EXPECT_THAT(
        [&] {
          parse_formula(item.first, {names, "parent"});
        },
        ThrowsMessage<InputError>(HasSubstr(item.second)));
  }
}

TEST(Notation, TheDeepestExpressionFitsItsStack) {
  std::string text = "1";
  for (std::size_t level = 1; level < Expression::deepest; ++level) text.insert(0, "ifelse(0, 0, 0 < 1 + 1 * ") += ")";
  EXPECT_EQ(value_of(text), 1);
}

}  // namespace
}  // namespace credence::detail
