#pragma once

// Chooses among the copies of a function that Highway has compiled. HWY_DYNAMIC_DISPATCH would load libhwy, whose
// release 1.0 spends longer measuring the clock at start-up than a small query takes.

#include <array>
#include <atomic>

namespace credence::detail {

/// From 0 (what the compiler assumes) through SSE4 and AVX2 to 3 (AVX-512). It starts at the best that the processor
/// has; tests lower it.
std::atomic<int>& vector_level();

template <class Function>
Function* dispatch(const std::array<Function*, 4>& by_level) {
  int level = vector_level().load(std::memory_order_relaxed);
  while (by_level[level] == nullptr) --level;
  return by_level[level];
}

}  // namespace credence::detail

#define CREDENCE_DISPATCH(name)                  \
  dispatch<decltype(HWY_STATIC_DISPATCH(name))>( \
      {&HWY_STATIC_DISPATCH(name), HWY_CHOOSE_SSE4(name), HWY_CHOOSE_AVX2(name), HWY_CHOOSE_AVX3(name)})
