#include "system/threads.hpp"

#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <map>

#include "credence/options.hpp"

namespace credence::detail {
namespace {

/// Isolation keeps a waiting thread from taking up an outer item while it is in the middle of another.
void within(unsigned threads, const std::function<void()>& loop) {
  thread_local std::map<unsigned, tbb::task_arena> arenas;
  threads = usable_threads(threads);
  arenas.try_emplace(threads, static_cast<int>(threads)).first->second.execute([&] {
    tbb::this_task_arena::isolate(loop);
  });
}

}  // namespace

unsigned usable_threads(unsigned threads) { return threads <= 1 ? 1 : std::min(threads, thread_count({})); }

void parallel_ranges(unsigned threads, std::size_t count, const std::function<void(std::size_t, std::size_t)>& work) {
  if (threads <= 1 || count <= 1) return work(0, count);
  within(threads, [&] {
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, count),
                      [&](const auto& range) { work(range.begin(), range.end()); });
  });
}

bool parallel_in_order(unsigned threads, std::size_t slots, std::size_t count,
                       const std::function<bool(std::size_t)>& work, const std::function<void(std::size_t)>& merge) {
  if (threads <= 1 || slots <= 1 || count <= 1) {
    for (std::size_t i = 0; i < count; ++i) {
      if (!work(i)) return false;
      merge(i);
    }
    return true;
  }
  std::atomic<bool> going = true;
  std::size_t next = 0;
  const auto deal = [&](tbb::flow_control& control) {
    if (next == count || !going) control.stop();
    return next++;
  };
  const auto run = [&](std::size_t i) {
    if (!work(i)) going = false;
    return i;
  };
  const auto collect = [&](std::size_t i) {
    if (going) merge(i);
  };
  within(threads, [&] {
    using Mode = tbb::filter_mode;
    tbb::parallel_pipeline(slots, tbb::make_filter<void, std::size_t>(Mode::serial_in_order, deal) &
                                      tbb::make_filter<std::size_t, std::size_t>(Mode::parallel, run) &
                                      tbb::make_filter<std::size_t, void>(Mode::serial_in_order, collect));
  });
  return going;
}

}  // namespace credence::detail
