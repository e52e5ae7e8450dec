#include "io/helpers.hpp"

namespace credence::testing {
namespace {

const std::string lawns[] = {"lawn.yaml", "lawn.bif",    "lawn_javabayes.bif", "lawn.net", "lawn.dne",
                             "lawn.dsc",  "lawn.xmlbif", "lawn_02.xmlbif",     "lawn.xdsl"};

const std::vector<Variable> lawn = {
    {.name = "Season", .states = {"dry", "wet", "cold"}, .table = {0.5, 0.3, 0.2}},
    {.name = "Rain", .states = {"yes", "no"}, .table = {0.25, 0.75}},
    {.name = "Grass",
     .states = {"damp", "parched"},
     .parents = {"Season", "Rain"},
     .table = {0.125, 0.875, 0.25, 0.75, 0.375, 0.625, 0.5, 0.5, 0.625, 0.375, 0.75, 0.25},
     .title = "The grass",
     .position = Position{120, 80}}};

TEST(Readers, EveryDialectGivesTheSameNetwork) {
  for (const std::string& name : lawns) {
    const Network network = load(fixture(name));
    EXPECT_EQ(variables_of(network), lawn) << name;
    EXPECT_EQ(network.info().name, "Lawn") << name;
  }
}

TEST(Readers, LineEndsAndEncodingsChangeNothing) {
  for (const std::string& name : lawns) {
    std::string windows = "\xEF\xBB\xBF", mac, utf16 = "\xFF\xFE";
    for (const char c : read_file(fixture(name))) {
      windows += c == '\n' ? "\r\n" : std::string(1, c);
      mac += c == '\n' ? '\r' : c;
      utf16 += {c, '\0'};
    }
    for (const std::string& text : {windows, mac, utf16}) {
      EXPECT_EQ(variables_of(parse(text, fixture(name).extension().string())), lawn) << name;
    }
  }
}

TEST(Readers, ABadRowIsReportedOnItsLine) {
  for (const std::string& name : lawns) {
    const std::string text = read_file(fixture(name));
    const std::string line = std::to_string(1 + std::count(text.begin(), text.begin() + text.find("0.125"), '\n'));
    EXPECT_THAT(refusal_of_changed(name, "0.125", "1.125"),
                StartsWith("<text>:" + line + ": Grass: the row for Season=dry, Rain=yes sums to"))
        << name;
    EXPECT_THAT(refusal_of_changed(name, "0.125", "0.1x"), AllOf(StartsWith("<text>:" + line), HasSubstr("'0.1x'")))
        << name;
  }
}

TEST(Readers, AFileThatIsCutShortNeverGivesWrongNumbers) {
  for (const std::string& name : lawns) {
    const std::string text = read_file(fixture(name));
    for (std::size_t size = 0; size < text.size(); ++size) {
      try {
        for (const Variable& v : variables_of(parse(text.substr(0, size), fixture(name).extension().string()))) {
          EXPECT_THAT(lawn, Contains(v)) << name << " cut at " << size;
        }
      } catch (const InputError& error) {
        EXPECT_THAT(error.what(), StartsWith("<text>:"));
      }
    }
  }
}

TEST(Readers, OtherKindsOfNodeAreRefusedByName) {
  const std::string cases[][4] = {
      {"lawn.bif", "discrete[2] {yes, no}", "continuous", ":5: Rain is a continuous node"},
      {"lawn.dsc", "discrete [ 2 ]", "continuous", ":4: Rain is a continuous node"},
      {"lawn.net", "node Rain", "decision Rain", ":8: Rain is a decision node"},
      {"lawn.net", "node Rain", "utility Rain", ":8: Rain is a utility node"},
      {"lawn.net", "node Rain", "continuous node Rain", ":8: Rain is a continuous node"},
      {"lawn.net", "node Rain", "temporal discrete node Rain", ":8: Rain is a temporal node"},
      {"lawn.net", "node Rain", "instance Rain : Other", ":8: Rain is an instance node"},
      {"lawn.dne", "NATURE", "DECISION", ":4: Season is a decision node"},
      {"lawn.dne", "TRUE", "FALSE", ":4: Season is a continuous node"},
      {"lawn.dne", "title = \"The", "delays = ((0), (1)); title = \"", ":7: Grass is a dynamic node"},
      {"lawn.xmlbif", "nature", "utility", ":8: Season is a utility node"},
      {"lawn.xdsl", "<nodes>", "<nodes><decision id='D'/>", ":3: D is a decision node"},
      {"lawn.xdsl", "<cpt", "<cpt dynamic='plate'", ":4: Season is a dynamic node"},
  };
  for (const auto& [name, from, to, message] : cases) {
    EXPECT_EQ(refusal_of_changed(name, from, to), "<text>" + message + "; Credence reads only discrete chance nodes");
  }
}

TEST(Readers, SayWhatIsWrong) {
  const std::string cases[][4] = {
      {"lawn.bif", "[ 3 ]", "[ 4000000000 ]", ":4: Season is declared with 4000000000 states but lists 3"},
      {"lawn.bif", "0.875;", "0.875", ":9: found 'default 0.5 0.5;'; expected a number or ';'"},
      {"lawn.bif", "*/", "", ":6: found 'A table may come"},
      {"lawn.bif", "(Rain)", "(Season)", ":21: Season has a second table; the first is on line 20"},
      {"lawn.bif", "(Rain)", "(Snow)", ":21: there is a table for 'Snow', which is not a variable"},
      {"lawn.bif", "(dry, yes)", "(dry)",
       ":8: Grass: a row is listed under 1 state; expected one for each of Season, Rain"},
      {"lawn.bif", "default 0.5", "table 0.5", ":9: Grass: expected either one 'table' or rows"},
      {"lawn.bif", "(dry, yes)", "property function max; (dry, yes)",
       ":8: Grass: cannot read a table with 'property function max'"},
      {"lawn.dsc", "(2, 0)", "(3, 0)", ":15: Grass: '3' is not the number of a state of Season; expected 0 to 2"},
      {"lawn.dsc", "(0, 0)", "function: max; (0, 0)", ":13: Grass: cannot read a table with 'function: max'"},
      {"lawn.dsc", "cost: 1;", repeated("{", 100'000), ":2: nested deeper than the limit"},
      {"lawn.net", "\"grass\";", "\"grass\"", ":12: found '= (120 80);'; expected ';'"},
      {"lawn.net", " data = (((", " other = (((", ":21: Grass has an expression and no table"},
      {"lawn.net", "(0.5 0.5)", "", ":22: Grass: the table has 10 numbers; expected 12"},
      {"lawn.dne", "visual V1", repeated("a b {", 100'000), ":3: nested deeper than the limit"},
      {"lawn.dne", "node Rain", "define node Rain", ":6: cannot read 'define'"},
      {"gates.dne", "numstates = 2", "numstates = 9999999999", ":3: the file is too short"},
      {"gates.dne", "functable", "other", ":4: D has an equation and no table"},
      {"lawn.xmlbif", "</NAME>", "</NOM>", ":7: this is not valid XML"},
      {"lawn.xmlbif", "<!ELEMENT", "<!ENTITY x SYSTEM 'other.txt'><!ELEMENT", ":2: the DOCTYPE declares entities"},
      {"lawn.xmlbif", "</BIF>", "<NETWORK/></BIF>", ":26: found a second <NETWORK>"},
      {"lawn.xmlbif", "UTF-8\"?>", "KOI8-R\"?><!-- \xE4 -->", ":1: cannot read the encoding koi8-r"},
      {"gates.xdsl", "1 2 0 1 0", "1 1 0 1 0", ":11: N: the effect of A=a1 is given twice"},
      {"gates.xdsl", "1 2 0 1 0", "1 2 0 1", ":7: N: found 4 strengths and 18 parameters; expected 5 and 18"},
      {"numbers.uai", "BAYES", "MARKOV", ":1: found 'MARKOV'; expected BAYES, as Credence reads no Markov networks"},
      {"numbers.uai", "\n12\n", "\n9000000000\n",
       ":9: the size of a table is given as 9000000000, but the file ends too soon"},
      {"numbers.uai", "1 1\n", "1 3\n", ":6: found '3'; expected a variable, from 0 to 2"},
      {"numbers.uai", "1 1\n", "1 2\n", ":6: variable 2 comes last in a second scope"},
      {"numbers.uai", "0.3 0.2", "0.3 0.2 7", ":13: found '7'; expected the end of the file"},
  };
  for (const auto& [name, from, to, message] : cases) {
    EXPECT_THAT(refusal_of_changed(name, from, to), HasSubstr("<text>" + message)) << name;
  }
}

TEST(Bif, BareNamesMayHoldSpacesAndSigns) {
  const Network network = parse(
      "variable Age group { type discrete [ 3 ] { 0 to 35, >35 (old), _4_5] }; }\n"
      "variable One { type discrete [ 1 ] { just this }; }\n"
      "probability ( Age group ) { table 0.5, 0.25, 0.25; }\n"
      "probability ( One | Age group ) { (0 to 35) 1; (>35 (old)) 1; (_4_5]) 1; }\n",
      "bif");
  EXPECT_THAT(network["Age group"].states, ElementsAre("0 to 35", ">35 (old)", "_4_5]"));
  EXPECT_EQ(network["One"], (Variable{"One", {"just this"}, {"Age group"}, {1, 1, 1}}));
}

TEST(Net, StatesWithoutLabelsAreNamedByTheirNumbers) {
  const Network network = load(fixture("numbered.net"));
  EXPECT_THAT(network["N"].values, ElementsAre(1, 2.5));
  EXPECT_THAT(network["I"].edges, ElementsAre(0, 1, 10));
  EXPECT_THAT(network["Open"].states, ElementsAre("-infinity..0", "0..infinity"));
  EXPECT_THAT(network["B"].states, ElementsAre("false", "true"));
}

TEST(Net, Latin1BecomesUtf8) {
  EXPECT_THAT(parse("node A { states = (\"N\xE3o\"); } potential (A) { data = (1); }", "net")["A"].states,
              ElementsAre("Não"));
}

TEST(Dne, ReadsFunctionTablesAndUnnamedStates) {
  const Network network = load(fixture("gates.dne"));
  EXPECT_THAT(network["A"].values, ElementsAre(1, 2.5, 4));
  EXPECT_THAT(network["B"].states, ElementsAre("0", "1"));
  EXPECT_THAT(network["D"].table, ElementsAre(0, 1, 1, 0, 0, 1));
}

TEST(Dne, AnOmittedLastStateThatIsImpossibleStaysSo) {
  EXPECT_EQ(parse("bnet N { node A { states = (a, b, c, d); probs = (0.7, 0.2, 0.1); }; };", "dne")["A"].table[3], 0);
}

TEST(Xdsl, ReadsDeterministicAndNoisyMaxNodes) {
  const Network network = load(fixture("gates.xdsl"));
  EXPECT_THAT(network["D"].table, ElementsAre(0, 1, 1, 0, 0, 1));
  EXPECT_EQ(network["N"].noisy_max, (NoisyMax{{2, 1, 0},
                                              {{0, 0, 1, 0.5, 0.25, 0.25, 0.25, 0.25, 0.5}, {0, 0, 1, 0, 0.5, 0.5}},
                                              {0.125, 0.125, 0.75}}));
}

TEST(Uai, ATableBelongsToTheLastVariableOfItsScope) {
  const Network network = load(fixture("numbers.uai"));
  for (VariableId id = 0; id < 3; ++id) EXPECT_EQ(network[id].table, lawn[id].table);
  EXPECT_THAT(network["2"].parents, ElementsAre("0", "1"));
}

using EvidenceFile = InFolder;

TEST_F(EvidenceFile, YamlHoldsEveryKindOfFinding) {
  Evidence expected{{"rain", "yes"}};
  expected.one_of("Season", {"dry", "cold"}).exclude("Listed", "null").range("Share", 0.25, 0.5);
  expected.likelihood("Slip", {0.8, 0.2}).intervene("Block", "01");
  EXPECT_EQ(load_evidence(fixture("findings.yml"), load(fixture("version1.yaml"))).findings(), expected.findings());
}

TEST_F(EvidenceFile, UaiCountsFromZeroWithOrWithoutTheNumberOfCases) {
  const Network network = load(fixture("lawn.yaml"));
  const Evidence expected{{"Season", "cold"}, {"Grass", "parched"}};
  EXPECT_EQ(load_evidence(fixture("numbers.evid"), network).findings(), expected.findings());
  write_file(folder / "old.evid", "1\n2 0 2 2 1\n");
  EXPECT_EQ(load_evidence(folder / "old.evid", network).findings(), expected.findings());
}

TEST_F(EvidenceFile, ABadNameIsReportedOnItsLine) {
  const auto problems = [&](const std::string& name, const std::string& text) {
    write_file(folder / name, text);
    return input_error([&] { load_evidence(folder / name, load(fixture("lawn.yaml"))); });
  };
  EXPECT_THAT(
      problems("e.yaml", "Rain: maybe\nGras: damp\nSeason:\n"),
      AllOf(HasSubstr("e.yaml:1: Rain has no state 'maybe'"), HasSubstr("e.yaml:2: there is no variable 'Gras'"),
            HasSubstr("e.yaml:3: Season: found nothing; expected a state")));
  EXPECT_THAT(problems("e.evid", "1\n1 2"), HasSubstr("e.evid:2: found '2'; expected a state of Rain, from 0 to 1"));
}

}  // namespace
}  // namespace credence::testing
