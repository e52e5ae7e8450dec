#include <random>

#include "credence/builder.hpp"
#include "io/helpers.hpp"
#include "model/noisy_max.hpp"
#include "support/enumeration.hpp"

namespace credence::testing {
namespace {

using Writers = InFolder;

const std::string written_formats[] = {"yaml", "bif", "xmlbif", "net", "xdsl", "uai"};

std::vector<double> table_of(const Variable& v) { return v.noisy_max ? detail::full_table(*v.noisy_max) : v.table; }

TEST_F(Writers, PutTablesInEachFormatsOrder) {
  const Network lawn = load(fixture("lawn.yaml"));
  const std::string flat = "0.125 0.875 0.25 0.75 0.375 0.625 0.5 0.5 0.625 0.375 0.75 0.25";
  EXPECT_THAT(
      serialize(lawn, "bif"),
      HasSubstr(
          "( Grass | Season, Rain ) {\n  (dry, yes) 0.125, 0.875;\n  (dry, no) 0.25, 0.75;\n  (wet, yes) 0.375,"));
  EXPECT_THAT(serialize(lawn, "net"),
              HasSubstr("(Grass | Season Rain)\n{\n  data = (((0.125 0.875)\n    (0.25 0.75))\n    ((0.375 0.625)\n"));
  EXPECT_THAT(serialize(lawn, "xmlbif"),
              HasSubstr("<GIVEN>Season</GIVEN>\n      <GIVEN>Rain</GIVEN>\n      <TABLE>" + flat));
  EXPECT_THAT(serialize(lawn, "xdsl"), HasSubstr("<parents>Season Rain</parents>\n      <probabilities>" + flat));
  EXPECT_THAT(serialize(lawn, "uai"), AllOf(StartsWith("BAYES\n3\n3 2 2\n3\n1 0\n1 1\n3 0 1 2\n"),
                                            HasSubstr("12\n 0.125 0.875\n 0.25 0.75\n 0.375")));
}

TEST_F(Writers, KeepEveryBitOfRandomNetworks) {
  std::mt19937_64 random(4);
  for (int trial = 0; trial < 40; ++trial) {
    const Network network = random_network(random);
    for (const std::string& format : written_formats) {
      const Network again = parse(serialize(network, format), format);
      for (VariableId id = 0; id < network.size(); ++id) {
        const Variable& copy = format == "uai" ? again[id] : again[network[id].name];
        const double tolerance = network[id].noisy_max && !copy.noisy_max ? 1e-15 : 0;
        ASSERT_THAT(table_of(copy), Pointwise(DoubleNear(tolerance), table_of(network[id]))) << format;
        if (format != "uai") {
          ASSERT_EQ(copy.parents, network[id].parents) << format;
        }
      }
    }
  }
}

TEST_F(Writers, TheFullTableOfANoisyMaxGivesTheSameJointDistribution) {
  std::mt19937_64 random(5);
  for (int trial = 0; trial < 20; ++trial) {
    const Network network = random_network(random, {.variables = 5, .noisy = 1});
    const std::vector<VariableId> all{0, 1, 2, 3, 4};
    EXPECT_THAT(enumerate_joint(parse(serialize(network, "bif"), "bif"), {}, all),
                Pointwise(DoubleNear(1e-14), enumerate_joint(network, {}, all)));
  }
}

TEST_F(Writers, KeepTheSmallestNumbers) {
  const Network network = NetworkBuilder().add({"A", {"a", "b", "c"}, {}, {5e-324, 1e-300, 1}}).build();
  for (const std::string& format : written_formats)
    EXPECT_EQ(parse(serialize(network, format), format)[0].table, network[0].table) << format;
}

TEST_F(Writers, AnAwkwardNameSurvivesOrIsSaidToBeRenamed) {
  const std::string names[] = {
      "a b", "a, b", "\"q\"", "it's",  "雨",    "<5",  "a&amp;b", " padded ", "two\nlines",         "null",
      "#1",  "a: b", "- x",   "[x]",   "(0,1]", "a|b", "a;b",     "}",        "back\\n\\",          "%",
      "//",  "/*",   "node",  "table", "1",     "*a",  "\x01",    "<<",       repeated("long", 300)};
  for (const std::string& name : names) {
    const Network network =
        NetworkBuilder().add({name, {name, "a_b"}, {}, {0.25, 0.75}}).add({"a_b", {name}, {name}, {1, 1}}).build();
    for (const std::string& format : written_formats) {
      std::vector<std::string> notes;
      const Network again = parse(serialize(network, format, &notes), format);
      EXPECT_EQ(again[0].table, network[0].table);
      const bool kept = again[0].name == name && again[0].states == network[0].states && again[1].states[0] == name;
      EXPECT_EQ(kept, notes.empty()) << format << ": " << name;
      EXPECT_TRUE(notes.empty() || format != "yaml");
    }
  }
}

TEST_F(Writers, ARenamedVariableKeepsItsNameAsItsTitle) {
  const Network network =
      NetworkBuilder().add({"a b", {"<5", ">5"}, {}, {0.5, 0.5}}).add({"a_b", {"s"}, {}, {1}}).build();
  EXPECT_THAT(save(network, folder / "n.xdsl"),
              ElementsAre("for XDSL, renamed the variable \"a b\" to \"a_b_2\"",
                          "for XDSL, renamed the states of a_b_2: \"<5\" to \"lt5\", \">5\" to \"gt5\""));
  EXPECT_EQ(load(folder / "n.xdsl")["a_b_2"].title, "a b");
}

TEST_F(Writers, SayWhatAFormatCannotHold) {
  EXPECT_THAT(save(load(fixture("version1.yaml")), folder / "n.bif"),
              ElementsAre("BIF has no counts, so their means were written for: Counted",
                          "BIF has no distributions, so tables were written for: Share, Hits",
                          "BIF cannot hold the noisy-OR or noisy-MAX, so full tables were written for: Slip, Flood",
                          "BIF cannot hold the values or the bins' edges of: Season, Share, Age",
                          "BIF cannot hold the meta of: the network, Season"));
}

TEST_F(Writers, KeepTitlesDescriptionsAndPositions) {
  const Variable variable{.name = "A",
                          .states = {"a"},
                          .table = {1},
                          .title = "x = <1>, é",
                          .description = "Two\nlines \\ 5%",
                          .position = Position{-3, 40}};
  const Network network = NetworkBuilder({"My net", "About it"}).add(variable).build();
  for (const char* format : {"bif", "xmlbif", "net", "xdsl"}) {
    const Network again = parse(serialize(network, format), format);
    EXPECT_EQ(again[0], variable) << format;
    EXPECT_EQ(again.info(), network.info()) << format;
  }
}

TEST_F(Writers, AWideNoisyOrIsWrittenOnlyWhereItStaysSmall) {
  NetworkBuilder builder;
  Variable effect{.name = "E", .states = {"yes", "no"}, .noisy_max = NoisyMax{{1, 0}, {}, {0, 1}}};
  for (int i = 0; i < 200; ++i) {
    builder.add({effect.parents.emplace_back("C" + std::to_string(i)), {"no", "yes"}, {}, {0.5, 0.5}});
    effect.noisy_max->effects.push_back({0, 1, 0.25, 0.75});
  }
  const Network network = builder.add(effect).build();
  for (const char* format : {"yaml", "xdsl"})
    EXPECT_EQ(parse(serialize(network, format), format)["E"].noisy_max, effect.noisy_max);
  write_file(folder / "n.bif", "old");
  EXPECT_THROW(save(network, folder / "n.bif"), TooCostly);
  EXPECT_EQ(read_file(folder / "n.bif"), "old");
}

TEST_F(Writers, TheExtensionChoosesTheFormat) {
  const Network lawn = load(fixture("lawn.yaml"));
  for (const FileFormat& format : file_formats()) {
    const auto file = folder / ("n" + std::string(format.extensions.back()) + ".GZ");
    if (!format.writable) {
      EXPECT_THAT(input_error([&] { save(lawn, file); }), HasSubstr("expected one of .yaml, .bif"));
      continue;
    }
    save(lawn, file);
    EXPECT_EQ(read_file(file), serialize(lawn, format.name));
    EXPECT_EQ(load(file)[2].table, lawn[2].table);
  }
}

}  // namespace
}  // namespace credence::testing
