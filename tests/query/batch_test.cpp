#include "credence/batch.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <numeric>
#include <thread>

#include "credence/builder.hpp"
#include "credence/error.hpp"
#include "credence/prepared.hpp"
#include "query/engine.hpp"
#include "support/enumeration.hpp"
#include "support/vector_targets.hpp"

namespace credence::testing {
namespace {

using ::testing::DoubleNear;
using ::testing::HasSubstr;
using ::testing::Pointwise;
using ::testing::ThrowsMessage;

/// Columns that are always, sometimes and never observed.
Cases random_cases(std::mt19937_64& random, const Network& network, std::size_t rows) {
  Cases cases{.rows = rows};
  std::vector<std::size_t> chances;
  for (VariableId v = network.size(); v-- > 0;) {
    if (random() % 4 == 0) continue;
    cases.columns.push_back(v);
    chances.push_back(random() % 4);
  }
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t column = 0; column < chances.size(); ++column) {
      const auto state = static_cast<StateId>(random() % network[cases.columns[column]].states.size());
      cases.states.push_back(random() % 3 < chances[column] ? state : unobserved);
    }
  }
  return cases;
}

Evidence with_row(Evidence evidence, const Network& network, const Cases& cases, std::size_t row) {
  for (std::size_t column = 0; column < cases.columns.size(); ++column) {
    const Variable& variable = network[cases.columns[column]];
    if (const StateId state = cases.row(row)[column]; state != unobserved)
      evidence.observe(variable.name, variable.states[state]);
  }
  return evidence;
}

void expect_row(const Network& network, const Evidence& evidence, const std::vector<VariableId>& targets,
                std::span<const double> found, double log10_evidence) {
  const double weight = enumerate_joint(network, evidence, {})[0];
  std::vector<double> expected;
  for (const VariableId v : targets) {
    for (const double p : enumerate_joint(network, evidence, {v})) expected.push_back(weight == 0 ? 0 : p / weight);
  }
  EXPECT_THAT(std::vector(found.begin(), found.end()), Pointwise(DoubleNear(1e-12), expected));
  EXPECT_THAT(log10_evidence, DoubleNear(std::log10(weight), 1e-12));
}

TEST(Batch, AgreesWithEnumerationOnEveryVectorTarget) {
  for_each_vector_target([] {
    for (int seed = 0; seed < 60; ++seed) {
      SCOPED_TRACE(seed);
      std::mt19937_64 random(seed);
      const Network network = random_network(random, {.variables = 6, .zeros = 0.1});
      const Evidence shared = seed % 3 ? Evidence() : random_evidence(random, network);
      const Cases cases = random_cases(random, network, std::array{0, 1, 3, 7, 13, 70}[seed % 6]);
      Batch batch(network, seed % 4 ? std::vector<std::string>{} : std::vector<std::string>{"V3", "V1", "V3"}, shared);
      const Scores scores = batch.score(cases);
      for (std::size_t row = 0; row < cases.rows; ++row) {
        expect_row(network, with_row(shared, network, cases, row), batch.targets(),
                   std::span(scores.probabilities).subspan(row * scores.width, scores.width),
                   scores.log10_evidence[row]);
      }
    }
  });
}

TEST(Batch, GivesTheSameBitsOnAnyNumberOfThreads) {
  for (const int variables : {20, 90}) {
    std::mt19937_64 random(variables);
    const Network network = random_network(random, {.variables = variables, .most_parents = 4, .zeros = 0});
    const Cases cases = random_cases(random, network, variables == 20 ? 3000 : 40);
    const Scores one = Batch(network, {}, {}, {.threads = 1}).score(cases);
    const Scores many = Batch(network, {}, {}, {.threads = 4}).score(cases);
    EXPECT_EQ(one.probabilities, many.probabilities);
    EXPECT_EQ(one.log10_evidence, many.log10_evidence);
  }
}

TEST(Batch, RejectsCellsThatAreNoStates) {
  Batch batch(NetworkBuilder().add({.name = "A", .states = {"a", "b"}, .table = {0.5, 0.5}}).build());
  EXPECT_THAT([&] { batch.score({{0}, 2, {0, 2}}); }, ThrowsMessage<InputError>(HasSubstr("A has no state number 2")));
  EXPECT_THAT([&] { batch.score({{0}, 1, {-2}}); }, ThrowsMessage<InputError>(HasSubstr("number -2")));
  EXPECT_THAT([&] { batch.score({{0, 0}, 1, {0, 0}}); }, ThrowsMessage<InputError>(HasSubstr("two columns")));
  EXPECT_THAT([&] { batch.score({{0}, 2, {0}}); }, ThrowsMessage<InputError>(HasSubstr("expected 2 rows of 1")));
}

TEST(PreparedQuery, AgreesWithEnumerationFromSeveralThreads) {
  for (int seed = 0; seed < 30; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937_64 random(seed);
    const Network network = random_network(random, {.variables = 6, .zeros = 0.1});
    Cases cases = random_cases(random, network, 8);
    std::replace(cases.states.begin(), cases.states.begin() + std::ssize(cases.columns), unobserved, 0);
    std::vector<std::string> inputs;
    for (const VariableId v : cases.columns) inputs.push_back(network[v].name);
    const PreparedQuery query(network, inputs);
    const auto check = [&] {
      PreparedQuery::Workspace workspace(query);
      for (std::size_t row = 0; row < cases.rows; ++row) {
        const PreparedQuery::Answer answer = workspace.answer(cases.row(row));
        expect_row(network, with_row({}, network, cases, row), query.targets(), answer.probabilities,
                   answer.log10_evidence);
      }
    };
    const std::jthread other(check);
    check();
  }
}

TEST(Expectation, CountsAreTheWeightedPosteriorsOfEachFamily) {
  for (int seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937_64 random(seed);
    const Network network = random_network(random, {.variables = 6, .zeros = 0.1});
    const Cases cases = random_cases(random, network, 1 + seed);
    std::vector<double> weights(cases.rows);
    std::iota(weights.begin(), weights.end(), 1);
    const auto found =
        detail::Expectation(network, cases, weights, {}).run(std::vector<std::vector<double>>(network.size()));
    for (VariableId v = 0; v < network.size(); ++v) {
      if (network[v].noisy_max || std::ranges::max(found.counts[v]) == 0) continue;
      std::vector<VariableId> family(network.parents(v).begin(), network.parents(v).end());
      family.push_back(v);
      std::vector<double> expected(network[v].table.size());
      for (std::size_t row = 0; row < cases.rows; ++row) {
        const std::vector<double> table = enumerate_joint(network, with_row({}, network, cases, row), family);
        const double weight = std::accumulate(table.begin(), table.end(), 0.0);
        EXPECT_THAT(found.log10_evidence[row], DoubleNear(std::log10(weight), 1e-12));
        for (std::size_t i = 0; i < table.size() && weight > 0; ++i) expected[i] += weights[row] * table[i] / weight;
      }
      EXPECT_THAT(found.counts[v], Pointwise(DoubleNear(1e-10), expected));
    }
  }
}

TEST(ScoreDraws, AnswersEachDrawWithItsOwnTables) {
  const Network network = NetworkBuilder()
                              .add({.name = "A", .states = {"a", "b"}, .table = {0.5, 0.5}})
                              .add({.name = "B", .states = {"a", "b"}, .parents = {"A"}, .counts = {1, 1, 1, 1}})
                              .build();
  const auto chance = [](std::size_t draw) { return static_cast<double>(draw + 1) / 100; };
  const auto draw = [&](std::size_t index, VariableId /*variable*/, std::span<double> table) {
    std::ranges::copy(std::array{1 - chance(index), chance(index), 0.75, 0.25}, table.begin());
  };
  const Scores scores =
      detail::score_draws(detail::resolve(network, {{"B", "b"}}), std::vector<VariableId>{0}, 50, draw, {});
  for (std::size_t i = 0; i < 50; ++i) EXPECT_NEAR(scores.probabilities[2 * i], chance(i) / (chance(i) + 0.25), 1e-14);
}

}  // namespace
}  // namespace credence::testing
