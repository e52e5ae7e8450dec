#include "credence/independence.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <numbers>
#include <set>

#include "credence/builder.hpp"
#include "credence/error.hpp"
#include "credence/io.hpp"
#include "support/enumeration.hpp"

namespace credence::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Optional;
using ::testing::ThrowsMessage;

Network example(const std::string& name) { return load(CREDENCE_SOURCE_DIR "/networks/" + name + ".yaml"); }

/// A -> B
Network two_variables(double a, double b_if_a, double b_otherwise) {
  return NetworkBuilder()
      .add({.name = "A", .states = {"yes", "no"}, .table = {a, 1 - a}})
      .add({.name = "B",
            .states = {"yes", "no"},
            .parents = {"A"},
            .table = {b_if_a, 1 - b_if_a, b_otherwise, 1 - b_otherwise}})
      .build();
}

Network chain(int length) {
  NetworkBuilder builder;
  builder.add({.name = "0", .states = {"a", "b"}, .table = {0.5, 0.5}});
  for (int i = 1; i < length; ++i) {
    builder.add({.name = std::to_string(i),
                 .states = {"a", "b"},
                 .parents = {std::to_string(i - 1)},
                 .table = {0.9, 0.1, 0.2, 0.8}});
  }
  return builder.build();
}

/// Two variables, with about a third of the others as conditions.
IndependenceQuestion random_question(std::mt19937_64& random, const Network& network) {
  IndependenceQuestion question{{"V" + std::to_string(network.size() - 1)},
                                {"V" + std::to_string(random() % (network.size() - 1))}};
  for (VariableId v = 0; v < network.size(); ++v) {
    const std::string& name = network[v].name;
    if (name != question.left[0] && name != question.right[0] && random() % 3 == 0) question.conditions.push_back(name);
  }
  return question;
}

/// The definition: tries every path that visits no variable twice.
class PathOracle {
 public:
  PathOracle(const Network& network, const IndependenceQuestion& question)
      : network_(network), goal_(network.id(question.right[0])) {
    for (const VariableId v : network.ids(question.conditions)) known_.insert(v);
  }

  bool is_open(const std::vector<VariableId>& path) const {
    for (std::size_t i = 1; i < path.size(); ++i) {
      if (!arc(path[i - 1], path[i]) && !arc(path[i], path[i - 1])) return false;
      if (i + 1 == path.size()) break;
      const bool collider = arc(path[i - 1], path[i]) && arc(path[i + 1], path[i]);
      if (collider ? !leads_to_known(path[i]) : known_.contains(path[i])) return false;
    }
    return std::set(path.begin(), path.end()).size() == path.size();
  }

  bool connects(std::vector<VariableId> path) const {
    if (!is_open(path)) return false;
    if (path.back() == goal_) return true;
    for (path.push_back(0); path.back() < network_.size(); ++path.back()) {
      if (connects(path)) return true;
    }
    return false;
  }

 private:
  bool arc(VariableId from, VariableId to) const { return std::ranges::count(network_.parents(to), from) > 0; }
  bool leads_to_known(VariableId v) const {
    return known_.contains(v) ||
           std::ranges::any_of(network_.children(v), [&](VariableId c) { return leads_to_known(c); });
  }

  const Network& network_;
  VariableId goal_;
  std::set<VariableId> known_;
};

TEST(Separation, AgreesWithTheDefinition) {
  int separated = 0;
  for (int seed = 0; seed < 300; ++seed) {
    std::mt19937_64 random(seed);
    const Network network = random_network(random, {.most_parents = 2});
    const IndependenceQuestion question = random_question(random, network);
    const PathOracle oracle(network, question);
    const Independence answer = d_separation(network, question);
    ASSERT_EQ(answer.d_separated(), !oracle.connects({network.id(question.left[0])})) << seed;
    EXPECT_TRUE(oracle.is_open(answer.open_path)) << seed;
    separated += answer.d_separated();
  }
  EXPECT_THAT(separated, ::testing::AllOf(::testing::Gt(50), ::testing::Lt(250)));
}

TEST(Separation, TakesEachKindOfEvidence) {
  const Network net = example("burglary");
  const auto path = [&](const char* x, const char* y, const Evidence& evidence) {
    return describe_path(net, d_separation(net, {{x}, {y}, {}, evidence}).open_path);
  };
  EXPECT_EQ(path("Burglary", "Earthquake", {}), "");
  EXPECT_EQ(path("Burglary", "Earthquake", Evidence().likelihood("Mary", {2, 1})), "Burglary -> Alarm <- Earthquake");
  EXPECT_EQ(path("Burglary", "Earthquake", Evidence().intervene("Alarm", "yes")), "");
  EXPECT_EQ(path("John", "Mary", Evidence().exclude("Alarm", "no")), "John <- Alarm -> Mary");
  EXPECT_EQ(path("John", "Mary", {{"Alarm", "yes"}}), "");
  EXPECT_EQ(path("John", "Alarm", {{"Alarm", "yes"}}), "");
  EXPECT_THAT([&] { path("John", "john", {}); }, ThrowsMessage<InputError>(HasSubstr("John is on both sides")));
}

TEST(Separation, FindsAMinimalSeparatorWheneverThereIsAny) {
  for (int seed = 0; seed < 200; ++seed) {
    std::mt19937_64 random(seed);
    const Network network = random_network(random, {.variables = 7});
    const IndependenceQuestion question = random_question(random, network);
    const auto separates = [&](unsigned members) {
      IndependenceQuestion more = question;
      for (VariableId v = 0; v < network.size(); ++v) {
        if (members >> v & 1) more.conditions.push_back(network[v].name);
      }
      return d_separation(network, more).d_separated();
    };
    const VariableSet set = minimal_separator(network, question);
    unsigned members =
        set.variables ? 0 : 127 & ~(1 << network.id(question.left[0]) | 1 << network.id(question.right[0]));
    for (const VariableId v : set.variables.value_or(std::vector<VariableId>())) members |= 1 << v;
    for (unsigned subset = 0; subset < 128; ++subset) {
      if ((subset & ~members) != 0) continue;
      ASSERT_EQ(separates(subset), set.variables && subset == members) << seed;
    }
  }
}

TEST(Separation, GivesTheMarkovBlanket) {
  const Network net = example("asia");
  EXPECT_THAT(markov_blanket(net, {"Cancer"}).variables, Optional(net.ids({"Smoker", "Tuberculosis", "Either"})));
  EXPECT_THAT(markov_blanket(net, {"Asia", "XRay"}).variables, Optional(net.ids({"Tuberculosis", "Either"})));
}

TEST(Separation, FollowsAVeryLongPath) {
  const Network net = chain(50000);
  EXPECT_EQ(d_separation(net, {{"0"}, {"49999"}}).open_path.size(), 50000);
  EXPECT_THAT(minimal_separator(net, {{"0"}, {"49999"}}).variables, Optional(ElementsAre(1)));
}

TEST(Independence, MutualInformationAgreesWithEntropies) {
  for (int seed = 0; seed < 100; ++seed) {
    std::mt19937_64 random(seed);
    const Network network = random_network(random, {.variables = 6});
    IndependenceQuestion question{{"V5", "V2"}, {"V4"}, {"V0"}, random_evidence(random, network)};
    const double total = enumerate_joint(network, question.evidence, {})[0];
    if (total == 0) {
      EXPECT_THROW(independence(network, question), ImpossibleEvidence);
      continue;
    }
    const auto entropy = [&](const std::vector<std::string>& names) {
      double bits = 0;
      for (const double p : enumerate_joint(network, question.evidence, network.ids(names))) {
        if (p > 0) bits -= p / total * std::log2(p / total);
      }
      return bits;
    };
    const double expected =
        entropy({"V0", "V5", "V2"}) + entropy({"V0", "V4"}) - entropy({"V0", "V5", "V2", "V4"}) - entropy({"V0"});
    const Independence answer = independence(network, question);
    EXPECT_NEAR(*answer.mutual_information, expected, 1e-12) << seed;
    EXPECT_EQ(answer.independent, expected < 1e-13) << seed;
  }
}

TEST(Independence, CountsAFaintDependence) {
  const Independence answer = independence(two_variables(0.5, 0.5 + 0x1p-30, 0.5 - 0x1p-30), {{"A"}, {"B"}});
  EXPECT_EQ(answer.independent, false);
  EXPECT_NEAR(*answer.mutual_information / (0x1p-59 / std::numbers::ln2), 1, 1e-6);
}

TEST(Independence, CountsADependenceOnARareState) {
  EXPECT_EQ(independence(two_variables(1e-200, 0.6, 0.5), {{"A"}, {"B"}}).independent, false);
  EXPECT_EQ(independence(two_variables(1e-200, 1e-200, 2e-200), {{"A"}, {"B"}}).independent, false);
}

TEST(Independence, SeesThroughAnArcThatDoesNothing) {
  const Independence answer = independence(two_variables(0.37, 1.0 / 3, 1.0 / 3), {{"A"}, {"B"}});
  EXPECT_FALSE(answer.d_separated());
  EXPECT_EQ(answer.independent, true);
  EXPECT_EQ(answer.mutual_information, 0);
}

TEST(Independence, LetsTheGraphSettleWhatIsTooCostlyForTheNumbers) {
  const Network net = chain(200);
  IndependenceQuestion question{{"0"}, {"199"}};
  for (int i = 100; i < 199; ++i) question.left.push_back(std::to_string(i - 99));
  EXPECT_THROW(independence(net, question), TooCostly);
  question.evidence.observe("150", "a");
  EXPECT_EQ(independence(net, question, {.max_seconds = 1e-15}).independent, true);
}

}  // namespace
}  // namespace credence::testing
