#include <gmock/gmock.h>

#include <cmath>

#include "credence/builder.hpp"
#include "credence/csv.hpp"
#include "report/json_writer.hpp"

namespace credence {
namespace {

TEST(CsvWriter, QuotesWhereNeeded) {
  CsvWriter csv;
  csv.text("plain").text("a,b").text("5\" disk").text("two\nlines").empty().number(0.25).number(NAN).end_row();
  EXPECT_EQ(csv.str(), "plain,\"a,b\",\"5\"\" disk\",\"two\nlines\",,0.25,\n");
}

TEST(CsvWriter, KeepsFormulasAsText) {
  CsvWriter csv;
  for (const char* cell : {"=1+1", "@SUM(A1)", "+A1", "-A1", " =A1", "-1.5", "+3", "-"}) csv.text(cell);
  EXPECT_EQ(csv.end_row().str(), "'=1+1,'@SUM(A1),'+A1,'-A1,' =A1,-1.5,+3,-\n");
}

TEST(CsvWriter, NeverWritesABlankLine) {
  EXPECT_EQ(CsvWriter().empty().end_row().text("a").end_row().str(), "\"\"\na\n");
}

TEST(CsvWriter, MakesNamesDistinct) {
  EXPECT_THAT(distinct_names({"a", "a", "a_2", "b", "a"}), ::testing::ElementsAre("a", "a_3", "a_2", "b", "a_4"));
}

TEST(CaseWriter, WritesStatesByName) {
  const Network network = NetworkBuilder()
                              .add({.name = "A", .states = {"x", "a rather long name, too"}, .table = {0.5, 0.5}})
                              .add({.name = "B", .states = {"y", "n"}, .table = {0.5, 0.5}})
                              .build();
  const Cases cases{{1, 0}, 2, {1, 1, unobserved, 0}};
  const CaseWriter writer(network, cases.columns);
  CsvWriter csv;
  EXPECT_EQ(writer.rows(writer.header(csv).end_row(), cases).str(), "B,A\nn,\"a rather long name, too\"\n,x\n");
}

TEST(JsonWriter, SpreadsTheOuterLevels) {
  detail::JsonWriter json;
  json.begin_object().key("a").begin_array().numbers(std::vector{0.1, 1e5, -0.0, HUGE_VAL}).boolean(true).end_array();
  json.key("b").begin_object().end_object().end_object();
  EXPECT_EQ(json.finish(), "{\n  \"a\": [\n    [0.1, 100000, 0, null],\n    true\n  ],\n  \"b\": {}\n}\n");
}

TEST(JsonWriter, EscapesText) {
  EXPECT_EQ(detail::JsonWriter().text("\"\\\n\x01é\xFF").finish(), "\"\\\"\\\\\\n\\u0001é\xEF\xBF\xBD\"\n");
}

TEST(JsonWriter, GivesOnlyTheLogarithmOfWhatIsOutOfRange) {
  detail::JsonWriter json(0);
  json.begin_object().probability("p", {0, -400}).probability("q", {0, -HUGE_VAL}).end_object();
  EXPECT_EQ(json.finish(), "{\"p\": null, \"log10_p\": -400, \"q\": 0, \"log10_q\": null}\n");
}

}  // namespace
}  // namespace credence
