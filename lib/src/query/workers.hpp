#pragma once

#include <algorithm>
#include <functional>
#include <vector>

#include "system/job.hpp"
#include "system/threads.hpp"

namespace credence::detail {

/// The state that each item in progress needs, kept from one loop to the next.
template <class Worker>
class Workers {
 public:
  explicit Workers(std::function<Worker()> make) : make_(std::move(make)) {}

  /// Calls `work(worker, item, job)` for each item, several at once, and then `merge(worker, item)` in order. If an
  /// item needs more than its share of the memory, the rest run one at a time.
  template <class Work, class Merge>
  void run(std::size_t items, Job& job, Work work, Merge merge) {
    job.expect(static_cast<double>(items));
    std::size_t done = 0;
    const auto run_rest = [&](unsigned slots) {
      const std::size_t first = done;
      while (workers_.size() < slots) workers_.push_back(make_());
      const auto one = [&](std::size_t i) {
        Job part(job, slots);
        work(workers_[i % slots], first + i, part);
        job.advance(1);
        return true;
      };
      parallel_in_order(job.threads, slots, items - first, one,
                        [&](std::size_t i) { merge(workers_[i % slots], done++); });
    };
    try {
      run_rest(job.threads > 1 && items > 1 ? 2 * job.threads : 1);
    } catch (const NeedsWholeJob&) {
      workers_.clear();
      run_rest(1);
    }
  }

  template <class Work>
  void run(std::size_t items, Job& job, Work work) {
    run(items, job, work, [](Worker& /*worker*/, std::size_t /*item*/) {});
  }

 private:
  std::function<Worker()> make_;
  std::vector<Worker> workers_;
};

}  // namespace credence::detail
