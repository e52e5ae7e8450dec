#include <random>

#include "credence/builder.hpp"
#include "credence/case_file.hpp"
#include "credence/csv.hpp"
#include "credence/files.hpp"
#include "io/helpers.hpp"

namespace credence::testing {
namespace {

using namespace std::string_literals;

Variable uniform(const std::string& name, const std::vector<std::string>& states) {
  return {
      .name = name, .states = states, .table = std::vector(states.size(), 1.0 / static_cast<double>(states.size()))};
}

class CaseReading : public InFolder {
 protected:
  CaseReader open(const std::string& text, const CaseFileOptions& options = {}, const char* name = "cases.csv") {
    write_file(folder / name, text);
    return {network, folder / name, options};
  }
  std::vector<StateId> states(const std::string& text, const CaseFileOptions& options = {}) {
    return open(text, options).read_all().states;
  }
  /// Without the folder.
  std::string error(const std::string& text, const CaseFileOptions& options = {}) {
    const std::string message = input_error([&] { states(text, options); });
    return message.substr(message.find("cases.csv:") == std::string::npos ? 0 : folder.string().size() + 1);
  }

  const Network network =
      NetworkBuilder()
          .add(uniform("Ice", {"yes", "no"}))
          .add(uniform("Road",
                       {"dry", "NA", "wet, \"very\"", "=café", "two\nlines", "fifteen letters", "sixteen letters!",
                        "a state with a very long name 1", "a state with a very long name 2"}))
          .add(uniform("Count", {"0", "1", "2"}))
          .add({.name = "Speed", .distribution = "uniform(0, 2000)", .edges = {0, 1, 2, 2000}})
          .build();
};

TEST_F(CaseReading, ReadsFilesAsPeopleSaveThem) {
  for (const std::string& text : {
           "Ice,Count\nno,2\n,0\n"s,
           "Ice,Count\r\nno,2\r\n,0"s,
           "Ice,Count\rno,2\r,0\r"s,
           "\xEF\xBB\xBFIce;Count\nno;2\n;0\n"s,
           "Ice\tCount\nno\t2\n\t0\n"s,
           "sep=|\nIce|Count\nno|2\n|0\n"s,
           "\"Ice\",\"Count\"\n\"no\",\"2\"\n\"\",\"0\"\n"s,
           " ICE , count\n No, \"2\" \n?,\xC2\xA0"
           "0\n"s,
           "\nIce,Count\n\nno,2\n  \nNA,0\n\n\n"s,
           "Ice,Count,\nno,2.0,\n,0\n"s,
           "Road survey, winter; by hand\n,\nIce,Count\nno,2\n,0\n"s,
           "Ice\n\nIce;Count\nno;2\n;0\n"s,
       }) {
    EXPECT_THAT(states(text), ElementsAre(1, 2, unobserved, 0)) << text;
  }
}

TEST_F(CaseReading, ReadsOtherEncodingsAndGzip) {
  std::string utf16 = "\xFF\xFE";
  for (const char c : "Road\tIce\r\n=caf\xE9\tno\r\n"s) utf16 += {c, '\0'};
  EXPECT_THAT(states(utf16), ElementsAre(3, 1));
  EXPECT_THAT(states("Road\n=caf\xE9\n"), ElementsAre(3));
  EXPECT_THAT(open("Ice\nno\n", {}, "cases.csv.gz").read_all().states, ElementsAre(1));
}

TEST_F(CaseReading, CountsARowOfEmptyCellsAsACase) {
  EXPECT_EQ(open("Ice,Count\n,\n\n,\n").read_all().rows, 2);
  EXPECT_EQ(open("Ice\tCount\n\t\n").read_all().rows, 1);
  EXPECT_EQ(open("Ice\n\"\"\n\nno\n").read_all().rows, 2);
}

TEST_F(CaseReading, PrefersAStateToAMarkForMissing) {
  EXPECT_THAT(states("Road,Ice\nNA,NA\n"), ElementsAre(1, unobserved));
}

TEST_F(CaseReading, PutsMeasurementsInBins) {
  EXPECT_THAT(states("Speed\n0.5\n1\n2000\n1..2\n"), ElementsAre(0, 1, 2, 1));
  EXPECT_THAT(states("Speed;Ice\n1,5;no\n"), ElementsAre(1, 1));
  EXPECT_EQ(error("Speed;Ice\n1,500;no\n"),
            "cases.csv:2: column 1: '1,500' may be 1.500 or 1500; expected one of these");
  EXPECT_THAT(error("Speed\n-1\n"), HasSubstr("expected a number from 0 to 2000"));
}

TEST_F(CaseReading, KeepsAndDropsColumns) {
  CaseReader reader = open("ID,Ice,note,Count\n\"a,\n\"\"b\"\"\",no,\"x,y\",1\n5\",yes,,2\n",
                           {.keep = {"Count", "id", "Ice"}, .drop = {"Count"}, .drop_unknown = true});
  CaseBlock block;
  ASSERT_TRUE(reader.next(block));
  EXPECT_THAT(reader.kept_names(), ElementsAre("Count", "ID", "Ice"));
  EXPECT_THAT(block.kept, ElementsAre("1", "a,\n\"b\"", "no", "2", "5\"", "yes"));
  EXPECT_THAT(block.cases.states, ElementsAre(1, 0));
  EXPECT_THAT(block.lines, ElementsAre(2, 4));
  EXPECT_FALSE(reader.next(block));
  EXPECT_EQ(reader.share_read(), 1);
}

TEST_F(CaseReading, NamesTheLineAndColumnOfAFault) {
  EXPECT_EQ(error("Count,Ice\r\n\r\n1,no\r\n1,maybe\r\n"),
            "cases.csv:4: column 2: Ice has no state 'maybe'; its states are yes, no");
  EXPECT_EQ(error("Count,Ice\n1\n"), "cases.csv:2: the row '1' has 1 cell; expected 2, as in the header");
  EXPECT_EQ(error("Count,Ice\n1,5,no\n"), "cases.csv:2: the row '1,5,no' has 3 cells; expected 2, as in the header");
  EXPECT_EQ(error("Ice\nno\n\"yes\nno\n"), "cases.csv:3: a quote opens a cell in this row and is never closed");
  EXPECT_THAT(error(",Ice\n0,no\n"), StartsWith("cases.csv:2: column 1: found '0' in a column with no name"));
}

TEST_F(CaseReading, RefusesAHeaderThatDoesNotFit) {
  EXPECT_THAT(error("Ice,Cuont\n"),
              StartsWith("cases.csv:1: column 2, 'Cuont', is no variable; did you mean 'Count'? --keep"));
  EXPECT_EQ(error("Ice,ice\n"), "cases.csv:1: column 2 is a second one for Ice; expected one");
  EXPECT_THAT(error("Ice\n", {.keep = {"id"}}), StartsWith("cases.csv:1: there is no column 'id' to keep"));
  EXPECT_THAT(error("yes,1\nno,2\n", {.drop_unknown = true}), HasSubstr("no column names a variable"));
  EXPECT_THAT(error(""), HasSubstr("the file is empty"));
  EXPECT_THAT(error("PK\x03\x04"), HasSubstr("workbook"));
}

TEST_F(CaseReading, ReportsTheFirstFaultWhateverTheThreads) {
  std::string text = "Ice,Count\n";
  for (int row = 0; row < 30000; ++row) text += row < 8000 ? "no,1\n" : "no,3\n";
  CaseReader reader = open(text, {.threads = 2});
  CaseBlock block;
  EXPECT_THAT(input_error([&] { reader.next(block, 30000); }), HasSubstr("cases.csv:8002: column 2"));
}

TEST_F(CaseReading, ReadsBackWhatCaseWriterWroteAcrossManyBlocks) {
  std::mt19937_64 random(1);
  Cases cases{{1, 3, 0}, 40000};
  for (std::size_t i = 0; i < cases.rows * 3; ++i) {
    cases.states.push_back(static_cast<StateId>(random() % (network[cases.columns[i % 3]].states.size() + 1)) - 1);
  }
  const CaseWriter writer(network, cases.columns);
  CsvWriter csv;
  const std::string text(writer.rows(writer.header(csv).end_row(), cases).str());
  for (const unsigned threads : {1, 2}) EXPECT_TRUE(states(text, {.threads = threads}) == cases.states);
  const auto lines = std::ranges::count(text, '\n');
  EXPECT_THAT(error(text + ",,x\n"), StartsWith("cases.csv:" + std::to_string(lines + 1) + ": column 3"));
}

}  // namespace
}  // namespace credence::testing
