#include "io/chart.hpp"

#include <gmock/gmock.h>

#include <cmath>

namespace credence::detail::svg {
namespace {

using ::testing::DoubleEq;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

TEST(Svg, TextStaysText) { EXPECT_EQ(escape("<a b='c'>&\"\x01"), "&lt;a b=&#39;c&#39;&gt;&amp;&quot; "); }

TEST(Svg, LongTextIsCutBetweenCharacters) {
  EXPECT_EQ(fit("short", 10, 100), "short");
  EXPECT_EQ(fit("日本語のテキスト", 10, 35), "日本…");
}

TEST(Chart, TicksAreRoundNumbers) {
  EXPECT_THAT(nice_ticks(0.07, 0.93, 4), ElementsAre(DoubleEq(0.2), DoubleEq(0.4), DoubleEq(0.6), DoubleEq(0.8)));
  EXPECT_THAT(nice_ticks(-120, 130, 3), ElementsAre(-100, 0, 100));
  EXPECT_THAT(nice_ticks(0, 2, 10, 1), ElementsAre(0, 1, 2));
}

TEST(Chart, LabelsPowersOfTenAndCategories) {
  const Chart chart{.x = {.logarithmic = true},
                    .y = {.categories = {"first", "a<b"}},
                    .series = {{.kind = Series::Kind::bars, .name = "Swing", .bars = {{-2, 1, -0.4, 0.4}}}}};
  const std::string svg = to_svg({&chart, 1});
  for (const char* label : {">1/100<", ">10<", ">first<", ">a&lt;b<", ">Swing<"}) EXPECT_THAT(svg, HasSubstr(label));
}

TEST(Chart, CopesWithNoSpreadAndWithGaps) {
  const std::vector<Chart> charts{{}, {.series = {{.points = {{1, 5}, {1, NAN}, {HUGE_VAL, 5}, {1, 5}}}}}};
  const std::string svg = to_svg(charts);
  EXPECT_THAT(svg, HasSubstr(">5<"));
  EXPECT_THAT(svg, Not(HasSubstr("nan")));
}

}  // namespace
}  // namespace credence::detail::svg
