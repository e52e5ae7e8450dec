#include <gmock/gmock.h>

#include "credence/error.hpp"
#include "credence/estimate.hpp"
#include "credence/files.hpp"

namespace credence {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

std::vector<bool> read(const std::string& text, const std::string& column = "", const std::string& success = "") {
  const std::string file =
      ::testing::TempDir() + ::testing::UnitTest::GetInstance()->current_test_info()->name() + ".csv";
  write_file(file, text);
  return load_trials(file, column, success).outcomes();
}

TEST(Trials, AreReadFromLetters) {
  for (const char* letters : {"HHT", "h, h, t", "110", "YYN", "SSF"}) {
    EXPECT_THAT(parse_trials(letters).outcomes(), ElementsAre(true, true, false)) << letters;
  }
  EXPECT_THROW(parse_trials("TTF"), InputError);
}

TEST(Trials, AreReadFromAColumnHoweverItWasSaved) {
  const auto expected = ElementsAre(false, true, true);
  EXPECT_THAT(read("toss\n0\n1\n1\n"), expected);
  EXPECT_THAT(read("0\n1\n1"), expected);
  EXPECT_THAT(read("tails\nheads\nTAILS\n", "", "tails"), ElementsAre(true, false, true));
  EXPECT_THAT(read("\xEF\xBB\xBFMy tosses\r\nid;Toss\r\n1;No\r\n\r\n2;\"yes \"\r\n3;\r\n4;NA\r\n5;YES\r\n", "toss"),
              expected);
  EXPECT_THAT(read("id,y\n1,0.0\n2,1.0\n3,1\n", "y"), expected);
  EXPECT_THAT(read("colour\nblue\nred\nred\n", "", "Red"), expected);
  EXPECT_THAT(read("toss\n0\n0\n"), ElementsAre(false, false));
}

TEST(Trials, SayWhatIsWrong) {
  const auto refusal = [](const char* words) { return ThrowsMessage<InputError>(HasSubstr(words)); };
  EXPECT_THAT([] { read("a,b\n1,0\n"); }, refusal("has the columns a, b; name one with --column"));
  EXPECT_THAT([] { read("id,toss\n1,0\n", "tos"); }, refusal("did you mean 'toss'?"));
  EXPECT_THAT([] { read("y\n1\n0\n2\n"); }, refusal(".csv:4: found a third outcome, '2'"));
  EXPECT_THAT([] { read("y\nred\nblue\n"); }, refusal("say which is a success"));
  EXPECT_THAT([] { read("y\nred\nblue\n", "", "green"); }, refusal("has no outcome 'green'"));
  EXPECT_THAT([] { read("no\nyes\nyes\n"); }, refusal("may be a heading or the first outcome"));
}

}  // namespace
}  // namespace credence
