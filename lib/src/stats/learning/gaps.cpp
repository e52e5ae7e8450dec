#include "stats/learning/gaps.hpp"

#include <numbers>

namespace credence::detail {

/// The shares depend on the gaps alone, and are added up in order, so the threads never change a result.
void Gaps::share_out() {
  const double share_time = 3e5 + 30 * static_cast<double>(exact.size());
  double filled = share_time;
  for (std::size_t p = 0; p < patterns_.size(); ++p) {
    for (std::size_t gap = 0; gap < patterns_[p].repeats.size(); ++gap) {
      if (filled >= share_time) {
        shares_.push_back({p, gap});
        filled = 0;
      }
      const double time = patterns_[p].block.time() * std::min(4.0, 0.7 + 0.3 * patterns_[p].repeats[gap]);
      filled += time;
      time_ += time;
    }
  }
  shares_.push_back({patterns_.size(), 0});
}

/// Weighs each gap and calls `visit(worker, share)` for a function of (block, starts, repeats, weight).
template <class Visit>
double Gaps::pass(const Entries& tables, Entries* counts, Job& job, Visit visit) {
  const auto work = [&](Worker& worker, std::size_t share, Job& /*part*/) {
    if (counts) worker.counts.assign(tables.size(), 0);
    worker.log_likelihood = 0;
    auto use = visit(worker, share);
    const Place from = shares_[share], to = shares_[share + 1];
    for (std::size_t p = from.pattern; p <= to.pattern && p < patterns_.size(); ++p) {
      const Pattern& pattern = patterns_[p];
      const std::size_t end = p == to.pattern ? to.gap : pattern.repeats.size();
      for (std::size_t gap = p == from.pattern ? from.gap : 0; gap < end; ++gap) {
        const std::uint32_t* const starts = &pattern.starts[gap * pattern.leaves];
        use(pattern.block, starts, pattern.repeats[gap], pattern.block.weigh(tables.data(), starts, worker.scratch));
      }
    }
  };
  if (counts) counts->assign(tables.size(), 0);
  double total = constant_log_likelihood_;
  Job uncounted(job, 1);
  workers_.run(shares_.size() - 1, uncounted, work, [&](const Worker& worker, std::size_t /*share*/) {
    total += worker.log_likelihood;
    if (counts) std::ranges::transform(*counts, worker.counts, counts->begin(), std::plus());
  });
  return total;
}

double Gaps::expect(const Entries& tables, Entries& counts, Job& job) {
  return pass(tables, &counts, job, [](Worker& worker, std::size_t /*share*/) {
    return [&worker](const Block& block, const std::uint32_t* starts, double repeats, Wide weight) {
      worker.log_likelihood += repeats * weight.log10() * std::numbers::ln10;
      if (!weight.is_zero()) block.add_expected(worker.scratch, repeats, starts, worker.counts.data());
    };
  });
}

void Gaps::draw(const Entries& tables, std::uint64_t seed, Entries& counts, Job& job) {
  pass(tables, &counts, job, [seed](Worker& worker, std::size_t share) {
    return [&worker, random = Random(seed, {share})](const Block& block, const std::uint32_t* starts, double repeats,
                                                     Wide /*weight*/) mutable {
      block.add_drawn(worker.scratch, random, repeats, starts, worker.counts.data());
    };
  });
}

double Gaps::log_likelihood(const Entries& tables, Job& job) {
  return pass(tables, nullptr, job, [](Worker& worker, std::size_t /*share*/) {
    return [&worker](const Block& /*block*/, const std::uint32_t* /*starts*/, double repeats, Wide weight) {
      worker.log_likelihood += repeats * weight.log10() * std::numbers::ln10;
    };
  });
}

}  // namespace credence::detail
