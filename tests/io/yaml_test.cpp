#include <fmt/core.h>

#include "credence/builder.hpp"
#include "io/helpers.hpp"

namespace credence::testing {
namespace {

/// A network in which `X`, on line 3, has these keys and may have the parent `R`.
std::string with_x(const std::string& keys) {
  return "variables:\n  R: {states: [yes, no], table: [0.5, 0.5]}\n  X: {" + keys + "}\n";
}

TEST(Yaml, VersionOneLoadsWhole) {
  const Network network = load(fixture("version1.yaml"));
  EXPECT_EQ(network.size(), 12);
  EXPECT_EQ(network.info(), (NetworkInfo{"Every key", "Two lines\nof text.\n",
                                         R"({author: "Anon", tags: [a, 1, "2"], reviewed: null})"}));
  EXPECT_EQ(network["Season"], (Variable{.name = "Season",
                                         .states = {"dry", "wet", "cold"},
                                         .table = {0.5, 0.3, 0.2},
                                         .values = {-1, 0, 2.5},
                                         .title = "Time of year",
                                         .description = "Dry: no rain for a month",
                                         .position = Position{10, 20.5},
                                         .meta = "{source: guess}"}));
  EXPECT_THAT(network["Rain"].table, ElementsAre(0.25, 0.75));
  EXPECT_THAT(network["Nested"].table, ElementsAre(0.1, 0.9, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.6, 0.4));
  EXPECT_THAT(network["Listed"].table, ElementsAre(0.9, 0.1, 0.2, 0.8));
  EXPECT_EQ(network["Block"], (Variable{"Block", {"null", "01"}, {"Rain"}, {0.7, 0.3, 0.25, 0.75}}));
  EXPECT_EQ(network["Counted"],
            (Variable{"Counted", {"a", "b"}, {"Rain"}, {0.75, 0.25, 0.5, 0.5}, {9, 3, 1, 1}, true}));
  EXPECT_THAT(network["Share"].edges, ElementsAre(0, 0.25, 0.5, 0.75, 1));
  EXPECT_THAT(network["Hits"].states, ElementsAre("0", "1", "2"));
  EXPECT_NEAR(network["Hits"].table[2], 0.125 * 0.125, 1e-15);
  EXPECT_THAT(network["Age"].states, ElementsAre("0..18", "18..120"));
  EXPECT_THAT(network["ByHits"].table, ElementsAre(1, 1, 1));
  EXPECT_THAT(network["Slip"].parents, ElementsAre("Rain", "Season"));
  EXPECT_EQ(network["Slip"].noisy_max,
            (NoisyMax{{1, 0}, {{0.5, 0.5, 0, 1}, {0, 1, 0, 1, 0.25, 0.75}}, {0.125, 0.875}}));
  EXPECT_EQ(network["Flood"].noisy_max,
            (NoisyMax{{0, 2, 1}, {{1, 0, 0, 1, 0, 0, 1, 0, 0}, {0, 0.5, 0.5, 1, 0, 0}}, {0.75, 0, 0.25}}));
}

TEST(Yaml, WritingKeepsEverything) {
  const Network network = load(fixture("version1.yaml"));
  const std::string text = serialize(network);
  EXPECT_EQ(variables_of(parse(text)), variables_of(network));
  EXPECT_EQ(parse(text).info(), network.info());
  EXPECT_THAT(text, HasSubstr("  Share:\n    bins: {from: 0, to: 1, count: 4}\n    distribution: \"uniform(0, 1)\"\n"
                              "  Hits:\n    parents: [Share]\n"));
}

TEST(Yaml, NamesAreTextAsWritten) {
  const Network network = parse(
      "variables:\n  null:\n    title:\n    states: [~, Null, NULL, null, no, 1, 1.0]\n"
      "    table: {null: 1}\n    description:\n  ~: {states: [a], table: [1], title: null}\n");
  EXPECT_THAT(network["null"].states, ElementsAre("~", "Null", "NULL", "null", "no", "1", "1.0"));
  EXPECT_THAT(network["null"].table, ElementsAre(0, 0, 0, 1, 0, 0, 0));
  EXPECT_EQ(network["null"].description, "");
  EXPECT_EQ(network["~"].title, "null");
}

TEST(Yaml, TextThatLooksLikeATableStaysText) {
  const Network network =
      parse("description: |\n  table: [1, 2]\n  table: |\n    1\n    2\n" + with_x("states: [a], table: [1]"));
  EXPECT_EQ(network.info().description, "table: [1, 2]\ntable: |\n  1\n  2\n");
}

TEST(Yaml, LinesStayRightInsideAndAfterBlocks) {
  const std::string block = "    states: [a, b]\n    parents: [R]\n    table: |\n      1 0\n      1 0\n";
  EXPECT_EQ(refusal("variables:\n  R: {states: [x, y, z], table: [1, 0, 0]}\n  A:\n" + block + "\n      1 1\n  B:\n" +
                    block + "      0 2\n"),
            "<text>:10: A: the row for R=z sums to 2; expected 1\n<text>:17: B: the row for R=z sums to 2; expected 1");
}

TEST(Yaml, EvenBinsHaveDecimalEdges) {
  const Network network = parse(with_x("bins: {from: -0.1, to: 0.4, count: 5}, table: [1, 0, 0, 0, 0]"));
  EXPECT_THAT(network["X"].edges, ElementsAre(-0.1, 0, 0.1, 0.2, 0.3, 0.4));
}

TEST(Yaml, DefaultCountsAreOnes) {
  const std::string text = with_x("states: [a, b], parents: [R]");
  EXPECT_THAT(parse(text, "yaml", {.default_counts = true})["X"].counts, ElementsAre(1, 1, 1, 1));
  EXPECT_THAT(parse(text, "yaml", {.default_counts = true})["R"].counts, IsEmpty());
  EXPECT_EQ(refusal(text), "<text>:3: X has no table of probabilities");
}

TEST(Yaml, SaysWhatIsWrongWithAVariable) {
  const std::pair<std::string, std::string> cases[] = {
      {"parnets: [R]", "unknown key 'parnets'; did you mean 'parents'?"},
      {"states: [c]", "the key 'states' is given twice, first on line 3"},
      {"table: [.nan, 1]", "found '.nan'; expected a number, such as 0.25 or 1/4"},
      {"table: [1/0, 1]", "found '1/0'; expected a number"},
      {"table: [1]", "a row has 1 number; expected 2, one for each of a, b"},
      {"table: {a: 0.5, a: 0.5}", "a row gives 'a' twice"},
      {"table: {yes: [1, 0]}", "the table nests more levels than the variable has parents (none)"},
      {"table: [1, 0], counts: [1, 1]", "found both 'table' and 'counts'"},
      {"counts: {a: 3}", "a row has 1 number; expected 2"},
      {"table: [1, 0], values: [1]", "expected a finite value for each of its 2 states; found 1 value"},
      {"table: [1, 0], bins: [0, 2, 1]", "bins need two or more edges, each above the one before"},
      {"bins: {from: 0, to: 1, count: 1e9}", "found '1e9'; expected a count of bins from 1 to 1000000"},
      {"parents: [R], table: [1, 0]", "the table has 1 row; expected 2 rows"},
      {"parents: [R], table: {yes: [1, 0]}", "the row for R=no is missing"},
      {"parents: [R], table: {yes: [1, 0], no: [1, 0], yes: [1, 0]}", "the row for R=yes is given twice"},
      {"parents: [R], table: {yse: [1, 0]}", "'yse' is not a state of R; its states are yes, no; did you mean 'yes'?"},
      {"parents: [R], default: [1, 1]", "the default row sums to 2"},
      {"distribution: beta(4, 4)",
       "inside { }, YAML splits the distribution at its comma; put it in quotes: \"beta(4, 4)\""},
      {"noisy_or: {causes: {R: 0.5}}", "say which state the causes bring about, as in 'effect: a'"},
      {"noisy_or: {effect: a, causes: {R: 1.5}}", "the effect of R=yes is 1.5; expected 0 to 1"},
      {"parents: [R], noisy_or: {effect: a, causes: {}}", "the parent R is not among the causes"},
      {"noisy_max: {causes: {R: {yes: [1, 0]}}}", "the ranking must list each of a, b once"},
  };
  for (const auto& [keys, message] : cases) {
    EXPECT_THAT(refusal(with_x("states: [a, b], " + keys)), StartsWith("<text>:3: X: " + message)) << keys;
  }
}

TEST(Yaml, SaysWhatIsWrongWithAFile) {
  const std::string good = with_x("states: [a], table: [1]");
  EXPECT_EQ(refusal("version: 2\nnovelty: 1\n"),
            "<text>:1: found version '2'; this release of Credence reads version 1");
  EXPECT_EQ(refusal(" \n"), "<text>: the file is empty; expected a network");
  EXPECT_THAT(refusal("variables:\n\tA: 1\n"), HasSubstr("indent with spaces, not tabs"));
  EXPECT_THAT(refusal("name:\u00A0Lawn\n" + good), HasSubstr("a no-break space follows a colon"));
  EXPECT_THAT(refusal("```yaml\n" + good + "```\n"), HasSubstr("remove the ``` lines of Markdown"));
  EXPECT_THAT(refusal(good + "name: \"open\ndescription: lost\n"),
              AllOf(StartsWith("<text>:4:"), HasSubstr("never closed")));
  EXPECT_THAT(refusal(good + "---\n" + good), StartsWith("<text>:5: found more after the end"));
  EXPECT_THAT(refusal(good + "\4 more"), StartsWith("<text>:4: found the byte 4"));
  EXPECT_THAT(refusal(with_x("states: [!a b]")), HasSubstr("put text that starts with '!' in quotes"));
}

TEST(Yaml, ReportsEveryProblemInTheOrderOfTheFile) {
  EXPECT_EQ(refusal("variables:\n  A: {states: [a], table: [2]}\n  B: {states: [a], tabel: [1]}\n"
                    "  C: {states: [a], parents: [B], table: {}}\n"),
            "<text>:2: A: the row sums to 2; expected 1\n"
            "<text>:3: B: unknown key 'tabel'; did you mean 'table'?\n"
            "<text>:4: C: the row for B=a is missing");
}

TEST(Yaml, LimitsWhatAShortFileCanAskFor) {
  std::string tables = "variables:\n", bins = tables, parents;
  for (int i = 0; i < 27; ++i) {
    tables += "  P" + std::to_string(i) + ": {states: [a, b], table: [1, 0]}\n";
    bins += "  P" + std::to_string(i) + ": {bins: {from: 0, to: 1, count: 1000000}}\n";
    parents += "P" + std::to_string(i) + ", ";
  }
  for (const std::string name : {"A", "B"})
    tables += fmt::format("  {}: {{states: [a, b], default: [1, 0], parents: [{}]}}\n", name, parents);
  EXPECT_EQ(refusal(tables),
            "<text>:30: B: with this table the network would have 5.37e+08 entries; the limit is 2^29");
  EXPECT_THAT(refusal(bins), HasSubstr("more than the limit of 10000000 bins"));
}

TEST(Yaml, LimitsNestingAndAliases) {
  EXPECT_THAT(refusal("meta: " + repeated("[", 1'000'000)), HasSubstr("nested deeper than the limit of 64"));
  EXPECT_EQ(parse("name: '" + repeated("[", 20'000) + "'\n" + with_x("states: [a], table: [1]")).size(), 2);
  EXPECT_THAT(refusal("meta: &a [*a]"), HasSubstr("an alias refers to a node that contains it"));
  std::string laughs = "meta:\n  - &a0 " + repeated("x", 10'000) + "\n";
  for (int i = 0; i < 9; ++i) {
    laughs += "  - &a" + std::to_string(i + 1) + " [" + repeated("*a" + std::to_string(i) + ", ", 10) + "]\n";
  }
  EXPECT_THAT(refusal(laughs), HasSubstr("aliases expand to more than the limit"));
}

}  // namespace
}  // namespace credence::testing
