#pragma once

#include <atomic>
#include <chrono>
#include <exception>
#include <thread>

#include "credence/options.hpp"

namespace credence::detail {

struct NeedsWholeJob : std::exception {};

/// The resources of one question, and its progress. Shared by the threads that work on it.
class Job {
 public:
  explicit Job(const Options& options);
  /// One of `parts` that run at once, each with its share of the threads and memory. It stops with the whole, and
  /// counts no progress.
  Job(Job& whole, unsigned parts);

  /// Adds to the work that there is to do, and to the work done, in any one unit. Advancing polls.
  void expect(double work);
  void advance(double work);
  /// Reports progress if it is time to. Throws Cancelled once the caller has asked to stop.
  void poll();

  const unsigned threads;
  /// Plans are made for `bytes` however many parts there are, so that answers do not depend on the threads.
  /// A plan that needs more than this part's `share` of them throws NeedsWholeJob.
  const double bytes, share;
  const double max_seconds;

 private:
  Job* whole_ = nullptr;
  std::function<bool(double)> progress_;
  std::thread::id owner_ = std::this_thread::get_id();
  std::chrono::steady_clock::time_point next_report_{};
  std::atomic<double> expected_ = 0, done_ = 0;
  std::atomic<bool> stopped_ = false;
};

}  // namespace credence::detail
