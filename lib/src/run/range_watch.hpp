#pragma once

#include <cfenv>

namespace credence::detail {

/// Tells whether this thread's arithmetic has left a double's range, from the flags that the processor keeps anyway.
struct RangeWatch {
  static constexpr int flags = FE_UNDERFLOW | FE_OVERFLOW | FE_INVALID;

  static bool left_range() { return std::fetestexcept(flags) != 0; }
  /// Reading the flags is far cheaper than clearing them.
  static void start() {
    if (left_range()) std::feclearexcept(flags);
  }
};

}  // namespace credence::detail
