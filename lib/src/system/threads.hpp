#pragma once

#include <cstddef>
#include <functional>

// oneTBB, behind two loops. With one thread or one item they are plain loops, and start no thread.

namespace credence::detail {

/// Calls `work(first, last)` on ranges that together cover [0, count).
void parallel_ranges(unsigned threads, std::size_t count, const std::function<void(std::size_t, std::size_t)>& work);

/// Calls `work(i)` for each i below `count`, and then `merge(i)`, one at a time and in order. No more than `slots`
/// items are between the two at once, so item i may use slot i % slots. A `work` that returns false ends the loop
/// early, and the result is false.
bool parallel_in_order(unsigned threads, std::size_t slots, std::size_t count,
                       const std::function<bool(std::size_t)>& work, const std::function<void(std::size_t)>& merge);

/// The threads that would really run when this many are asked for.
unsigned usable_threads(unsigned threads);

}  // namespace credence::detail
