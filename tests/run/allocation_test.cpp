#include <gtest/gtest.h>

#include <cstdlib>

#include "credence/prepared.hpp"
#include "support/shapes.hpp"

namespace {
thread_local std::size_t allocations = 0;
}

void* operator new(std::size_t bytes) {
  ++allocations;
  if (void* memory = std::malloc(bytes)) return memory;
  throw std::bad_alloc();
}
void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept { return std::malloc(bytes); }
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*bytes*/) noexcept { std::free(memory); }

namespace credence::testing {
namespace {

TEST(PreparedQuery, AnswersWithoutAllocating) {
  std::mt19937_64 random(1);
  const Network network = grid(random, 11, 11);
  for (const std::size_t memory : {std::size_t{0}, std::size_t{100'000}}) {
    const std::size_t at_start = allocations;
    PreparedQuery::Workspace workspace(PreparedQuery(network, {"V120", "V60"}, {}, {.memory = memory}));
    const std::size_t prepared = allocations;
    ASSERT_GT(prepared, at_start);
    for (const auto states : {std::array{0, 1}, std::array{1, unobserved}})
      EXPECT_LT(workspace.answer(states).log10_evidence, 0);
    EXPECT_EQ(allocations, prepared);
  }
}

}  // namespace
}  // namespace credence::testing
