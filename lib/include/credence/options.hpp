#pragma once

#include <cstddef>
#include <functional>

namespace credence {

/// The resources that a question may use. The number of threads never changes an answer.
struct Options {
  /// 0: the cores that the process may use.
  unsigned threads = 0;
  /// Bytes for the engine's tables; 0: half of what the process may use. A tight budget costs time, not exactness.
  std::size_t memory = 0;
  /// A run estimated to take longer than this on one core is refused with TooCostly. Infinity allows any.
  double max_seconds = 1800;
  /// Called now and then during long work with the share done, from 0 to 1, on the thread that asked the question.
  /// Return false to stop: the question then throws Cancelled.
  std::function<bool(double done)> progress{};
};

/// Options::threads and Options::memory with their defaults filled in.
unsigned thread_count(const Options& options);
std::size_t memory_budget(const Options& options);

}  // namespace credence
