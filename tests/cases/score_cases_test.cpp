#include <sstream>

#include "credence/case_file.hpp"
#include "credence/csv.hpp"
#include "credence/files.hpp"
#include "credence/io.hpp"
#include "io/helpers.hpp"
#include "support/enumeration.hpp"

namespace credence::testing {
namespace {

class ScoreCases : public InFolder {
 protected:
  std::string score(std::string_view text, const FileQuestion& question, const std::vector<std::string>& keep = {},
                    const Options& options = {}) {
    write_file(folder / "cases.csv", text);
    CaseReader reader(network, folder / "cases.csv", {.keep = keep, .threads = options.threads});
    std::string output;
    summary = score_cases(
        reader, question, [&](std::string_view piece) { output += piece; }, options);
    return output;
  }

  std::string random_cases(std::size_t rows, Cases& cases) const {
    std::mt19937_64 random(rows);
    cases = {{0, 2, 3, 1}, rows};
    for (std::size_t i = 0; i < rows * 4; ++i) {
      cases.states.push_back(static_cast<StateId>(random() % (network[cases.columns[i % 4]].states.size() + 1)) - 1);
    }
    const CaseWriter writer(network, cases.columns);
    CsvWriter csv;
    return std::string(writer.rows(writer.header(csv).end_row(), cases).str());
  }

  Network network = load(CREDENCE_SOURCE_DIR "/networks/sprinkler.yaml");
  ScoreSummary summary;
};

TEST_F(ScoreCases, WritesARowForEachCase) {
  EXPECT_EQ(
      score("status,Sprinkler,Rain,Grass\n=1+1,,,\nb,off,no,wet\n", {{"Rain=no", "Cloudy", "Cloudy=no"}}, {"status"}),
      "status_2,P(Rain=no),P(Cloudy=yes),P(Cloudy=no),log10_evidence,status\n"
      "'=1+1,0.5,0.5,0.5,0,ok\n"
      "b,,,,,impossible\n");
  EXPECT_EQ(summary.cases, 2);
  EXPECT_EQ(summary.impossible, 1);
  EXPECT_EQ(summary.first_impossible_line, 3);
}

TEST_F(ScoreCases, AppliesSharedEvidence) {
  EXPECT_THAT(score("Rain\nno\n", {{"Grass=wet"}, Evidence().intervene("Sprinkler", "on")}),
              HasSubstr("\n0.9,-0.30102999566398,ok\n"));
}

TEST_F(ScoreCases, WritesAHeaderForNoCases) {
  EXPECT_EQ(score("Rain\n", {{"Grass=wet"}}), "P(Grass=wet),log10_evidence,status\n");
  EXPECT_EQ(score("Rain\n", {.format = ScoreFormat::json}), "[\n]\n");
}

TEST_F(ScoreCases, AgreesWithEnumeration) {
  for (int seed = 0; seed < 10; ++seed) {
    std::mt19937_64 random(seed);
    network = random_network(random, {.variables = 6});
    Cases cases;
    std::istringstream lines(score(random_cases(30, cases), {{network[5].name + "=s0"}}));
    std::string line;
    std::getline(lines, line);
    for (std::size_t row = 0; row < cases.rows; ++row) {
      Evidence evidence;
      for (std::size_t c = 0; c < cases.columns.size(); ++c) {
        const Variable& variable = network[cases.columns[c]];
        if (cases.row(row)[c] != unobserved) evidence.observe(variable.name, variable.states[cases.row(row)[c]]);
      }
      const double total = enumerate_joint(network, evidence, {})[0];
      ASSERT_TRUE(std::getline(lines, line));
      if (total == 0) {
        EXPECT_EQ(line, ",,impossible");
      } else {
        EXPECT_NEAR(std::stod(line), enumerate_joint(network, evidence, {5})[0] / total, 1e-12);
      }
    }
  }
}

TEST_F(ScoreCases, GivesTheSameTextOnAnyNumberOfThreads) {
  Cases cases;
  const std::string text = random_cases(40000, cases);
  EXPECT_TRUE(score(text, {}, {}, {.threads = 1}) == score(text, {}, {}, {.threads = 3}));
  EXPECT_EQ(summary.cases, 40000);
}

TEST_F(ScoreCases, ReportsProgressAndStopsWhenAsked) {
  Cases cases;
  const std::string text = random_cases(40000, cases);
  std::vector<double> shares;
  score(text, {}, {}, {.progress = [&](double done) { return shares.push_back(done), true; }});
  EXPECT_TRUE(std::ranges::is_sorted(shares));
  EXPECT_LT(shares.front(), 0.5);
  EXPECT_EQ(shares.back(), 1);
  EXPECT_THROW(score(text, {}, {}, {.progress = [](double done) { return done < 0.5; }}), Cancelled);
}

}  // namespace
}  // namespace credence::testing
