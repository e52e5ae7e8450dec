#include "query/engine.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <numeric>

#include "credence/builder.hpp"
#include "credence/error.hpp"
#include "credence/query.hpp"
#include "support/enumeration.hpp"
#include "support/vector_targets.hpp"

namespace credence::testing {
namespace {

using ::testing::DoubleNear;
using ::testing::Pointwise;

double sum(const std::vector<double>& numbers) { return std::accumulate(numbers.begin(), numbers.end(), 0.0); }

std::vector<double> values(const std::vector<detail::Wide>& weights) {
  std::vector<double> result;
  result.reserve(weights.size());
  for (const detail::Wide weight : weights) result.push_back(weight.value());
  return result;
}

std::vector<VariableId> some_variables(std::mt19937_64& random, const Network& network, std::size_t count) {
  std::vector<VariableId> variables(network.size());
  std::iota(variables.begin(), variables.end(), 0);
  std::ranges::shuffle(variables, random);
  variables.resize(count);
  return variables;
}

/// Many small variables with zeros, or a few with many states, whose steps fill vectors.
Network varied_network(std::mt19937_64& random, int seed) {
  if (seed % 4 == 0)
    return random_network(random, {.variables = 5, .most_states = 11, .most_parents = 4, .zeros = 0.02});
  return random_network(random, {.variables = 8, .most_parents = 2 + seed % 4, .zeros = seed % 3 * 0.2});
}

void expect_marginals(const Network& network, const Evidence& evidence) {
  const double weight = sum(enumerate_joint(network, evidence, {}));
  if (weight == 0) {
    EXPECT_THROW(posterior(network, evidence), ImpossibleEvidence);
    return;
  }
  const Posterior all = posterior(network, evidence);
  EXPECT_NEAR(all.log10_evidence, std::log10(weight), 1e-12);
  for (VariableId v = 0; v < network.size(); ++v) {
    std::vector<double> expected = enumerate_joint(network, evidence, {v});
    for (double& p : expected) p /= weight;
    EXPECT_THAT(all.marginals[v].probabilities, Pointwise(DoubleNear(1e-12), expected));
    const Posterior one = posterior(network, evidence, {network[v].name});
    EXPECT_THAT(one.marginals[0].probabilities, Pointwise(DoubleNear(1e-12), expected));
    EXPECT_NEAR(one.log10_evidence, all.log10_evidence, 1e-12);
  }
}

TEST(Engine, MarginalsAgreeWithEnumerationOnEveryVectorTarget) {
  for_each_vector_target([] {
    for (int seed = 0; seed < 150; ++seed) {
      SCOPED_TRACE(seed);
      std::mt19937_64 random(seed);
      const Network network = varied_network(random, seed);
      expect_marginals(network, random_evidence(random, network));
    }
  });
}

TEST(Engine, JointTablesAgreeWithEnumeration) {
  for_each_vector_target([] {
    for (int seed = 0; seed < 200; ++seed) {
      SCOPED_TRACE(seed);
      std::mt19937_64 random(seed);
      const Network network = varied_network(random, seed);
      const Evidence evidence = random_evidence(random, network);
      const std::vector<VariableId> variables = some_variables(random, network, seed % 5);
      EXPECT_THAT(values(detail::joint_weights(detail::resolve(network, evidence), variables, {})),
                  Pointwise(DoubleNear(1e-14), enumerate_joint(network, evidence, variables)));
    }
  });
}

TEST(Engine, BestAssignmentsAgreeWithEnumeration) {
  for_each_vector_target([] {
    for (int seed = 0; seed < 200; ++seed) {
      SCOPED_TRACE(seed);
      std::mt19937_64 random(seed);
      const Network network = varied_network(random, seed);
      const Evidence evidence = random_evidence(random, network);
      const auto variables = some_variables(random, network, seed % 2 ? network.size() : seed % 5);
      const std::vector<double> table = enumerate_joint(network, evidence, variables);
      std::vector<double> expected = table;
      std::erase(expected, 0);
      std::ranges::sort(expected, std::greater());
      expected.resize(std::min<std::size_t>(expected.size(), 7));

      const auto best = detail::best_assignments(detail::resolve(network, evidence), variables, 7, {}).best;
      ASSERT_EQ(best.size(), expected.size());
      std::set<std::size_t> entries;
      for (std::size_t k = 0; k < best.size(); ++k) {
        std::size_t entry = 0;
        for (std::size_t i = 0; i < variables.size(); ++i)
          entry = entry * network[variables[i]].states.size() + best[k].states[i];
        EXPECT_NEAR(best[k].weight.value() / expected[k], 1, 1e-12);
        EXPECT_NEAR(table[entry] / expected[k], 1, 1e-12);
        EXPECT_TRUE(entries.insert(entry).second);
      }
    }
  });
}

/// P(evidence) is linear in each row, so putting all of a row's mass on one entry shows that entry's derivative.
TEST(Engine, DerivativesPredictTheEffectOfReplacingARow) {
  for (int seed = 0; seed < 300; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937_64 random(seed);
    const Network network = random_network(random, {.variables = 6, .zeros = 0.3, .noisy = 0.3});
    const Evidence evidence = random_evidence(random, network);
    const detail::Context context = detail::resolve(network, evidence);
    const detail::Derivatives found = detail::derivatives(context, {});
    const VariableId v = random() % network.size();
    if (found.tables[v].empty() || &context.network[v] != &network[v]) continue;  // barren, or set from outside

    Variable changed = network[v];
    std::vector<double*> entries;
    const auto list = [&](std::vector<double>& numbers) {
      for (double& number : numbers) entries.push_back(&number);
    };
    list(changed.table);
    if (changed.noisy_max) {
      for (auto& effect : changed.noisy_max->effects) list(effect);
      list(changed.noisy_max->leak);
    }
    ASSERT_EQ(found.tables[v].size(), entries.size());
    const std::size_t width = changed.states.size(), chosen = random() % entries.size();
    double predicted = found.evidence.value();
    for (std::size_t k = chosen / width * width; k < (chosen / width + 1) * width; ++k) {
      predicted += found.tables[v][k].value() * ((k == chosen) - *entries[k]);
      *entries[k] = k == chosen;
    }
    NetworkBuilder builder;
    for (VariableId u = 0; u < network.size(); ++u) builder.add(u == v ? changed : network[u]);
    EXPECT_NEAR(predicted, sum(enumerate_joint(builder.build(), evidence, {})), 1e-13);
  }
}

TEST(Engine, DrawsFollowThePosteriorOfTheEvidencesAncestors) {
  constexpr int draws = 4000;
  for (int seed = 0; seed < 30; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937_64 random(seed);
    const Network network = random_network(random, {.variables = 7});
    const Evidence evidence = random_evidence(random, network);
    const detail::EvidenceSampler sampler(detail::resolve(network, evidence), {});
    const double weight = sum(enumerate_joint(network, evidence, {}));
    ASSERT_NEAR(sampler.evidence().value(), weight, 1e-13);
    if (weight == 0) continue;

    std::vector<StateId> states(network.size());
    sampler.draw(random, states);
    std::vector<VariableId> drawn;
    for (VariableId v = 0; v < network.size(); ++v) {
      if (states[v] != unobserved) drawn.push_back(v);
    }
    const std::vector<double> expected = enumerate_joint(network, evidence, drawn);
    std::vector<double> counts(expected.size());
    for (int i = 0; i < draws; ++i) {
      sampler.draw(random, states);
      std::size_t entry = 0;
      for (const VariableId v : drawn) entry = entry * network[v].states.size() + states[v];
      ++counts[entry];
    }
    for (std::size_t i = 0; i < counts.size(); ++i) {
      const double mean = draws * expected[i] / weight;
      EXPECT_NEAR(counts[i], mean, mean == 0 ? 0 : 5 * std::sqrt(mean) + 3);
    }
  }
}

}  // namespace
}  // namespace credence::testing
