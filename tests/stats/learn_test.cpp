#include "credence/learn.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <numeric>

#include "credence/builder.hpp"
#include "credence/error.hpp"
#include "credence/io.hpp"
#include "credence/sample.hpp"
#include "query/engine.hpp"
#include "support/enumeration.hpp"

namespace credence {
namespace {

using ::testing::AllOf;
using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Pointwise;
using ::testing::ThrowsMessage;
using Method = LearnOptions::Method;

Network prior(const std::string& variables) {
  return parse("variables:\n" + variables, "yaml", {.default_counts = true});
}

Network pair() { return prior(" A: {states: [0, 1]}\n B: {states: [0, 1], parents: [A]}"); }

/// Each row so many times, over the first variables.
Cases repeated(const std::vector<std::pair<std::vector<StateId>, int>>& rows) {
  Cases cases{std::vector<VariableId>(rows[0].first.size())};
  std::iota(cases.columns.begin(), cases.columns.end(), 0);
  for (const auto& [row, times] : rows) {
    for (int i = 0; i < times; ++i, ++cases.rows) cases.states.insert(cases.states.end(), row.begin(), row.end());
  }
  return cases;
}

Cases rows_of(const Cases& cases, std::size_t first, std::size_t last) {
  const std::size_t width = cases.columns.size();
  return {cases.columns, last - first, {cases.states.data() + first * width, cases.states.data() + last * width}};
}

double log10_by_enumeration(const Network& network, const Cases& cases) {
  double total = 0;
  for (std::size_t row = 0; row < cases.rows; ++row) {
    Evidence evidence;
    for (std::size_t c = 0; c < cases.columns.size(); ++c) {
      const Variable& variable = network[cases.columns[c]];
      if (cases.row(row)[c] != unobserved) evidence.observe(variable.name, variable.states[cases.row(row)[c]]);
    }
    total += std::log10(testing::enumerate_joint(network, evidence, {})[0]);
  }
  return total;
}

/// Zeros, noisy-MAX variables and a table that stays fixed, beside a root with counts.
Network random_prior(std::mt19937_64& random) {
  const Network tables = testing::random_network(random, {.variables = 6});
  NetworkBuilder builder;
  builder.add({.name = "Root", .states = {"a", "b"}, .counts = {1, 2}});
  for (VariableId v = 0; v < tables.size(); ++v) {
    Variable variable = tables[v];
    for (std::size_t i = 0; v != 2 && i < variable.table.size(); ++i) variable.counts.push_back(5 * variable.table[i]);
    builder.add(variable);
  }
  return builder.build();
}

TEST(Learn, AddsCasesToCountsAndGivesTheMarginalLikelihood) {
  const Learned learned = learn(prior(" Coin: {states: [heads, tails]}"), repeated({{{0}, 8}, {{1}, 2}}));
  EXPECT_THAT(learned.network["Coin"].counts, ElementsAre(9, 3));
  EXPECT_THAT(learned.network["Coin"].table, ElementsAre(0.75, 0.25));
  EXPECT_NEAR(*learned.log10_marginal_likelihood, std::log10(1.0 / (11 * 45)), 1e-12);
}

TEST(Learn, AHugePriorKeepsTheMarginalLikelihoodExact) {
  const Learned learned = learn(prior(" Coin: {states: [h, t], counts: [3e14, 1e14]}"), repeated({{{0}, 8}, {{1}, 2}}));
  EXPECT_NEAR(*learned.log10_marginal_likelihood, 8 * std::log10(0.75) + 2 * std::log10(0.25), 1e-11);
}

TEST(Learn, OneCaseAtATimeGivesWhatAllGiveAtOnce) {
  std::mt19937_64 random(1);
  for (std::uint64_t seed = 0; seed < 15; ++seed) {
    const Network network = random_prior(random);
    const Cases cases = sample(network, {}, {.rows = 12, .seed = seed});
    Network stepwise = network;
    double predicted = 0;
    for (std::size_t row = 0; row < cases.rows; ++row) {
      predicted += log10_by_enumeration(stepwise, rows_of(cases, row, row + 1));
      stepwise = parse(serialize(learn(stepwise, rows_of(cases, row, row + 1)).network));
    }
    const Learned learned = learn(network, cases);
    EXPECT_NEAR(*learned.log10_marginal_likelihood, predicted, 1e-9);
    for (VariableId v = 0; v < network.size(); ++v) {
      EXPECT_THAT(learned.network[v].counts, Pointwise(DoubleNear(1e-12), stepwise[v].counts));
    }
    EXPECT_EQ(learned.network[3], network[3]);
  }
}

TEST(Learn, EmptyCellsWithNothingObservedBelowLeaveCountsExact) {
  const Learned learned = learn(pair(), repeated({{{1, 1}, 1}, {{0, 0}, 2}, {{1, -1}, 2}, {{-1, -1}, 3}}));
  EXPECT_THAT(learned.network["A"].counts, ElementsAre(3, 4));
  EXPECT_THAT(learned.network["B"].counts, ElementsAre(3, 1, 1, 2));
  EXPECT_TRUE(learned.estimated.empty());
  EXPECT_FALSE(learned.network["B"].approximate_counts);
}

TEST(Learn, FamiliesObservedInEveryRowKeepExactCounts) {
  const Network chain =
      prior(" A: {states: [0, 1]}\n B: {states: [0, 1], parents: [A]}\n C: {states: [0, 1], parents: [B]}");
  for (const Method method : {Method::gibbs, Method::em}) {
    const Learned learned = learn(chain, repeated({{{0, 0, 1}, 2}, {{-1, 1, 0}, 3}}), {.method = method, .draws = 100});
    EXPECT_THAT(learned.network["C"].counts, ElementsAre(1, 3, 4, 1));
    EXPECT_FALSE(learned.network["C"].approximate_counts);
    EXPECT_THAT(learned.estimated, ElementsAre(0, 1));
    EXPECT_EQ(learned.network["B"].approximate_counts, method == Method::gibbs);
    EXPECT_EQ(learned.network["B"].counts.empty(), method == Method::em);
    EXPECT_FALSE(learned.log10_marginal_likelihood);
  }
}

TEST(Learn, EmEndsWhereTheEnginesExpectedCountsLeadBackTo) {
  std::mt19937_64 random(2);
  for (std::uint64_t seed = 0; seed < 25; ++seed) {
    const Network network = random_prior(random);
    const Cases cases = sample(network, {}, {.rows = 30, .seed = seed, .missing = 0.4});
    const Learned learned = learn(network, cases, {.method = Method::em, .tolerance = 1e-15});
    EXPECT_NEAR(learned.log10_likelihood, log10_by_enumeration(learned.network, cases), 1e-9);
    const auto expected = detail::Expectation(learned.network, cases, std::vector<double>(cases.rows, 1), {})
                              .run(std::vector<std::vector<double>>(network.size()));
    for (const VariableId v : learned.updated) {
      Variable next = network[v];
      std::ranges::transform(next.counts, expected.counts[v], next.counts.begin(), std::plus());
      for (std::size_t i = 0, width = next.states.size(); i < next.counts.size(); ++i) {
        const double* const row = &next.counts[i / width * width];
        EXPECT_NEAR(learned.network[v].table[i], next.counts[i] / std::accumulate(row, row + width, 0.0), 1e-6);
      }
    }
  }
}

// With A empty in n0 rows of B=0 and n1 of B=1, the posterior is a mixture over how many of each had A=0.
TEST(Learn, GibbsCountsHaveTheExactPosteriorsMeanAndVariance) {
  const auto log_beta = [](double a, double b) { return std::lgamma(a) + std::lgamma(b) - std::lgamma(a + b); };
  for (const int n0 : {1, 4, 9, 60}) {
    const int n1 = n0 / 2 + 1;
    double total = 0, first = 0, second = 0;
    for (int i = 0; i <= n0; ++i) {
      for (int j = 0; j <= n1; ++j) {
        const double a = 4 + i, b = 2 + j, c = 2 + n0 - i, d = 3 + n1 - j;
        const double weight = std::exp(log_beta(a + b - 1, c + d - 1) + log_beta(a, b) + log_beta(c, d) -
                                       log_beta(i + 1, n0 - i + 1) - log_beta(j + 1, n1 - j + 1));
        total += weight;
        first += weight * a / (a + b);
        second += weight * a * (a + 1) / ((a + b) * (a + b + 1));
      }
    }
    const double mean = first / total, strength = mean * (1 - mean) / (second / total - mean * mean) - 1;
    const Cases cases = repeated({{{0, 0}, 3}, {{0, 1}, 1}, {{1, 0}, 1}, {{1, 1}, 2}, {{-1, 0}, n0}, {{-1, 1}, n1}});
    const Learned learned = learn(pair(), cases, {.draws = 40'000});
    const std::vector<double>& counts = learned.network["B"].counts;
    EXPECT_NEAR(learned.network["B"].table[0], mean, 0.006) << n0;
    EXPECT_NEAR((counts[0] + counts[1]) / strength, 1, 0.04) << n0;
  }
}

TEST(Learn, PartsAndThreadsChangeNothing) {
  const Network network = load(CREDENCE_SOURCE_DIR "/networks/student.yaml");
  const Cases cases = sample(network, {}, {.rows = 3000, .missing = 0.3});
  const LearnOptions learning{.strength = 4, .draws = 40};
  Learner whole(network, learning);
  for (const std::size_t first : {0, 1000, 2000}) {
    Learner part(network, learning);
    part.add(rows_of(cases, first, first + 1000));
    whole.add(part.tally());
  }
  EXPECT_LT(whole.tally().incomplete.rows, 1000);
  const Learned added = whole.finish({.threads = 2}), direct = learn(network, cases, learning, {.threads = 1});
  EXPECT_EQ(serialize(added.network), serialize(direct.network));
  EXPECT_EQ(to_json(added), to_json(direct));
  EXPECT_THAT([&] { Learner(pair()).add(whole.tally()); }, ThrowsMessage<InputError>(HasSubstr("does not fit")));
}

Network latent_class(int children) {
  NetworkBuilder builder;
  builder.add({.name = "H", .states = {"a", "b"}, .table = {0.3, 0.7}});
  for (int i = 0; i < children; ++i) {
    builder.add({.name = "X" + std::to_string(i), .states = {"y", "n"}, .parents = {"H"}, .table = {.9, .1, .2, .8}});
  }
  return builder.build();
}

Cases without_the_first(const Network& network, std::size_t rows) {
  SampleOptions sampling{.rows = rows};
  for (VariableId v = 1; v < network.size(); ++v) sampling.columns.push_back(network[v].name);
  return sample(network, {}, sampling);
}

TEST(Learn, FindsAHiddenVariableFromAnEvenPrior) {
  const Network truth = latent_class(4);
  const Cases cases = without_the_first(truth, 4000);
  for (const Method method : {Method::gibbs, Method::em, Method::maximum_likelihood}) {
    const Learned learned = learn(truth, cases, {.method = method, .afresh = true});
    const std::size_t rare = learned.network["H"].table[0] < 0.5 ? 0 : 1;
    EXPECT_NEAR(learned.network["H"].table[rare], 0.3, 0.04);
    EXPECT_NEAR(learned.network["X1"].table[2 * rare], 0.9, 0.04);
    EXPECT_THAT(learned.hidden, ElementsAre(0));
    EXPECT_THAT(learned.notes, ElementsAre(HasSubstr("which of them is which is arbitrary")));
  }
  EXPECT_TRUE(learn(truth, cases, {.strength = 10}).notes.empty());
}

// With so few cases the chain swaps labels every few sweeps; averaged as drawn, both rows would be the same.
TEST(Learn, LabelSwitchingDoesNotAverageHiddenStatesTogether) {
  const Network truth = latent_class(3);
  const Cases cases{{1, 2, 3}, 4, {0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1}};
  const Learned learned = learn(truth, cases, {.afresh = true, .draws = 10'000});
  EXPECT_GT(std::abs(learned.network["X0"].table[0] - learned.network["X0"].table[2]), 0.3);
}

TEST(Learn, ThousandsOfFindingsDoNotUnderflow) {
  const Network truth = latent_class(3000);
  const Cases cases = without_the_first(truth, 10);
  const Cases classes = sample(truth, {}, {.rows = 10});
  const auto rare = static_cast<double>(std::ranges::count_if(std::array{0, 1, 2, 3, 4, 5, 6, 7, 8, 9},
                                                              [&](int row) { return classes.row(row)[0] == 0; }));
  const Learned learned = learn(truth, cases, {.strength = 100, .draws = 20, .starts = 1});
  EXPECT_THAT(learned.network["H"].counts, Pointwise(DoubleNear(1e-9), {30 + rare, 80 - rare}));
  EXPECT_LT(learned.log10_likelihood, -4000);
}

TEST(Learn, SaysWhenTheDrawsHaveNotSettled) {
  const Learned learned = learn(pair(), {{1}, 100'000, std::vector<StateId>(100'000)}, {.draws = 200});
  EXPECT_FALSE(learned.converged);
  EXPECT_THAT(learned.notes.back(), HasSubstr("had not settled"));
}

TEST(Learn, OptionsTurnTablesIntoSomethingToLearn) {
  const Network network =
      prior(" A: {states: [0, 1], table: [0.25, 0.75]}\n B: {states: [0, 1], parents: [A], table: [[1, 0], [.4, .6]]}");
  const Cases cases = repeated({{{0, 0}, 3}});
  EXPECT_THAT([&] { learn(network, cases); },
              ThrowsMessage<InputError>(
                  AllOf(HasSubstr("--strength"), HasSubstr("--afresh"), HasSubstr("--maximum-likelihood"))));
  EXPECT_THAT(learn(network, cases, {.strength = 8}).network["A"].counts, ElementsAre(5, 6));
  EXPECT_THAT(learn(network, cases, {.afresh = true}).network["B"].counts, ElementsAre(4, 1, 1, 1));
  EXPECT_THAT(learn(network, cases, {.strength = 2, .afresh = true}).network["B"].counts, ElementsAre(3.5, .5, .5, .5));
  EXPECT_EQ(learn(network, cases, {.afresh = true, .fixed = {"A"}}).network["A"], network["A"]);

  const Learned best = learn(network, repeated({{{0, 0}, 3}, {{0, 1}, 1}}), {.method = Method::maximum_likelihood});
  EXPECT_THAT(best.network["B"].table, ElementsAre(0.75, 0.25, 0.4, 0.6));
  EXPECT_TRUE(best.network["B"].counts.empty());
  EXPECT_THAT(best.notes, ElementsAre(HasSubstr("1 table row that no case reaches")));
}

TEST(Learn, ReportsImpossibleRowsByLine) {
  const Network network = prior(
      " A: {states: [0, 1]}\n B: {states: [0, 1], parents: [A], table: [[1, 0], [0, 1]]}\n"
      " C: {states: [0, 1], parents: [B], counts: [[1, 0], [1, 1]]}");
  const Cases cases = repeated({{{0, -1, 1}, 2}, {{1, 1, 1}, 1}, {{1, 0, 0}, 1}});
  Learner learner(network, {}, "cases.csv");
  learner.add(cases, std::array<std::size_t, 4>{2, 3, 5, 6});
  EXPECT_THAT([&] { learner.finish(); },
              ThrowsMessage<ImpossibleEvidence>(
                  AllOf(::testing::StartsWith("cases.csv:2: the case is impossible: the cells of A, C cannot occur"),
                        HasSubstr("cases.csv:6: the case is impossible: B=0 cannot occur with A=1"),
                        HasSubstr("rules out 3 cases"))));
  const Learned learned = learn(network, cases, {.skip_impossible = true});
  EXPECT_EQ(learned.skipped_rows, 3);
  EXPECT_THAT(learned.network["A"].counts, ElementsAre(1, 2));
  EXPECT_TRUE(learned.estimated.empty());
}

TEST(Learn, ComparesNetworksByTheirVariablesNames) {
  const Cases cases = repeated({{{0, 0}, 2}, {{1, 1}, 1}});
  const LearnOptions learning{
      .rivals = {{"apart", prior(" B: {states: [1, 0], counts: [1, 3]}\n A: {states: [0, 1]}")},
                 {"never", prior(" A: {states: [0, 1], table: [1, 0]}\n B: {states: [0, 1]}")}}};
  const Learned learned = learn(pair(), cases, learning);
  // Given A, the values of B have probability 1/3 * 1/2 with the arc and 3/4 * 4/5 * 1/6 without it.
  EXPECT_NEAR(learned.comparisons[0].log10_bayes_factor, std::log10(10.0 / 6), 1e-12);
  EXPECT_EQ(learned.comparisons[1].log10_bayes_factor, INFINITY);
  EXPECT_THAT(
      [&] {
        learn(pair(), repeated({{{-1, 0}, 1}}), learning);
      },
      ThrowsMessage<InputError>(HasSubstr("needs complete cases")));
  EXPECT_THAT(
      [&] {
        learn(pair(), cases, {.rivals = {{"small", prior(" A: {states: [0, 1]}")}}});
      },
      ThrowsMessage<InputError>(HasSubstr("small lacks the variable B")));
}

TEST(Learn, CanBeCancelled) {
  const Options stop{.progress = [](double) { return false; }};
  EXPECT_THROW(learn(pair(), repeated({{{-1, 0}, 5}}), {}, stop), Cancelled);
}

}  // namespace
}  // namespace credence
