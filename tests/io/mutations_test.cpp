#include <random>

#include "io/helpers.hpp"
#include "support/reading_checks.hpp"

namespace credence::testing {
namespace {

/// One slip of an editor: a sign is typed, or a piece is deleted or pasted.
void mutate(std::string& text, std::mt19937_64& random) {
  const std::string signs[] = {" ", "\n", "\t", "\"", "'", "\\",   ",",    ";",    ":",     ": ", "(",
                               ")", "[",  "]",  "{",  "}", "|",    "#",    "%",    "-",     "- ", "? ",
                               "&", "<",  "0",  "1",  "é", "null", "\n  ", " [1]", ": |\n", "//"};
  const std::size_t at = random() % text.size();
  switch (random() % 4) {
    case 0:
      text.erase(at, 1 + random() % 12);
      break;
    case 1: {
      const std::size_t from = random() % text.size();
      text.insert(at, text.substr(from, 1 + random() % 40));
      break;
    }
    default:
      text.insert(at, signs[random() % std::size(signs)]);
  }
}

TEST(Mutations, AreRefusedOrSurviveTheWriters) {
  std::mt19937_64 random(1);
  for (const std::string name :
       {"version1.yaml", "lawn.yaml", "lawn.bif", "lawn_javabayes.bif", "lawn.net", "numbered.net", "lawn.dne",
        "gates.dne", "lawn.dsc", "lawn.xmlbif", "lawn.xdsl", "gates.xdsl", "numbers.uai"}) {
    const std::string original = read_file(fixture(name));
    int accepted = 0;
    for (int trial = 0; trial < 1000; ++trial) {
      std::string text = original;
      for (int slips = 1 + trial % 3; slips > 0; --slips) mutate(text, random);
      ASSERT_NO_THROW(accepted += check_reading(text, name.substr(name.find('.') + 1))) << text;
    }
    EXPECT_GT(accepted, 0) << name;
  }
}

}  // namespace
}  // namespace credence::testing
