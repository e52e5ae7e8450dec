#include "plan/contraction.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <random>

#include "run/blocked.hpp"
#include "support/vector_targets.hpp"

namespace credence::detail {
namespace {

/// A step over random axes, each in two or three of the tables, with each table in a random order of its axes.
struct RandomStep {
  RandomStep(std::mt19937_64& random, std::size_t work) {
    const std::size_t widest = std::array{2, 3, 7, 40}[random() % 4], shared = random() % 3;
    for (std::size_t product = 1; product < work; product *= loops.back().count) {
      Loop loop{2 + random() % std::min(widest - 1, 2 * work / product), {1, 1, 1}};
      if (random() % 8 >= shared) loop.stride[random() % 3] = 0;
      loops.push_back(loop);
    }
    const bool same_order = random() % 2 != 0;
    for (std::size_t side = 0; side < 3; ++side) {
      if (!same_order) std::ranges::shuffle(loops, random);
      std::size_t entries = 1;
      for (Loop& loop : loops) {
        if (loop.stride[side]) loop.stride[side] = std::exchange(entries, entries * loop.count);
      }
      tables[side].resize(entries);
      for (double& entry : tables[side]) entry = static_cast<double>(random() % 16);  // so that every sum is exact
    }
  }

  std::vector<double> expected(bool maximise) const {
    std::vector<double> c(tables[c_side].size());
    add_up(loops.data(), tables[a_side].data(), tables[b_side].data(), c.data(), maximise);
    return c;
  }

  void add_up(const Loop* loop, const double* a, const double* b, double* c, bool maximise) const {
    const bool last = loop + 1 == loops.data() + loops.size();
    const std::size_t* const stride = loop->stride.data();
    for (std::size_t i = 0; i < loop->count; ++i) {
      const double *x = a + i * stride[a_side], *y = b + i * stride[b_side];
      double* const z = c + i * stride[c_side];
      last ? void(*z = maximise ? std::max(*z, *x * *y) : *z + *x * *y) : add_up(loop + 1, x, y, z, maximise);
    }
  }

  std::vector<double> run(bool maximise, unsigned threads) {
    Contractions lists;
    std::vector<Loop> given = loops;
    const Contraction step = lists.add(given, kernels().width, false);
    const double *a = tables[a_side].data(), *b = tables[b_side].data();
    if (step.swapped) std::swap(a, b);
    std::vector<double> c = tables[c_side];
    const Kernel<double> kernel = kernels().fast[maximise][static_cast<std::size_t>(step.block.form)];
    if (step.blocking < 0) {
      kernel(step.block, lists.offsets.data(), a, b, c.data(), false);
      return c;
    }
    std::vector<double> scratch(lists.blockings[0].scratch_entries());
    Job job(Options{});
    const BlockedStep<double> blocked{kernel, step.block, lists.blockings[0], lists.offsets.data(), maximise, a,
                                      b,      c.data()};
    EXPECT_TRUE(run_blocked(blocked, scratch.data(), threads, job));
    return c;
  }

  std::vector<Loop> loops;
  std::array<std::vector<double>, 3> tables;
};

TEST(Contraction, EveryShapeOfStepAgreesWithPlainLoops) {
  for (int seed = 0; seed < 400; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937_64 random(seed);
    RandomStep step(random, seed % 10 == 0 ? 1'100'000 : seed % 10 == 1 ? 150'000 : 10 << seed % 11);
    const bool maximise = seed % 3 == 0;
    const std::vector<double> expected = step.expected(maximise);
    testing::for_each_vector_target([&] { EXPECT_TRUE(step.run(maximise, 1 + seed / 10 % 2) == expected); });
  }
}

}  // namespace
}  // namespace credence::detail
