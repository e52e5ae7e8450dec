#include "system/dispatch.hpp"

namespace credence::detail {
namespace {

int best_level() {
#ifdef __x86_64__
  __builtin_cpu_init();
  if (!__builtin_cpu_supports("sse4.2") || !__builtin_cpu_supports("aes") || !__builtin_cpu_supports("pclmul"))
    return 0;
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma") || !__builtin_cpu_supports("bmi2")) return 1;
  const bool wide = __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
                    __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512cd");
  return wide ? 3 : 2;
#else
  return 0;
#endif
}

}  // namespace

std::atomic<int>& vector_level() {
  static std::atomic<int> level = best_level();
  return level;
}

}  // namespace credence::detail
