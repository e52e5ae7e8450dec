#include "system/job.hpp"

#include <algorithm>
#include <cfenv>

#include "credence/error.hpp"
#include "system/threads.hpp"

namespace credence::detail {

Job::Job(const Options& options)
    : threads(usable_threads(thread_count(options))),
      bytes(static_cast<double>(memory_budget(options))),
      share(bytes),
      max_seconds(options.max_seconds),
      progress_(options.progress) {}

Job::Job(Job& whole, unsigned parts)
    : threads(std::max(1U, whole.threads / parts)),
      bytes(whole.bytes),
      share(whole.share / parts),
      max_seconds(whole.max_seconds),
      whole_(&whole) {}

void Job::expect(double work) {
  if (progress_) expected_ += work;
}

void Job::advance(double work) {
  if (progress_) done_ += work;
  poll();
}

void Job::poll() {
  if (whole_) return whole_->poll();
  if (!progress_) return;
  if (!stopped_ && std::this_thread::get_id() == owner_ && std::chrono::steady_clock::now() >= next_report_) {
    next_report_ = std::chrono::steady_clock::now() + std::chrono::milliseconds(50);
    // A run may be under way, which learns of underflow from these flags.
    std::fexcept_t flags{};
    std::fegetexceptflag(&flags, FE_ALL_EXCEPT);
    stopped_ = !progress_(expected_ > 0 ? std::min(1.0, done_ / expected_) : 0);
    std::fesetexceptflag(&flags, FE_ALL_EXCEPT);
  }
  if (stopped_) throw Cancelled();
}

}  // namespace credence::detail
