#include <fmt/core.h>

#include <cmath>
#include <numeric>

#include "credence/error.hpp"
#include "stats/learning/estimators.hpp"
#include "stats/learning/labels.hpp"

namespace credence::detail {
namespace {

constexpr std::size_t batches = 20;
/// In effective draws of the worst row: what a run aims for, and the least that shows it has mixed. A chain that only
/// drifts scores about one per batch.
constexpr double wanted_draws = 200, settled_draws = 2.5 * batches;
/// In modelled nanoseconds: what a run may spend without thought, and on reaching its aim.
constexpr double free_time = 1e7, budget = 1e10;

/// The moments of the doubtful rows. Given the gaps a row is Dirichlet, so each draw adds that distribution's mean and
/// variance rather than a sample of it (Gelfand and Smith 1990).
class Moments {
 public:
  Moments(const Prior& prior, std::span<const VariableId> doubtful)
      : first_(prior.entries()), sums_(first_), squares_(first_), batch_(first_), batch_squares_(first_) {
    for (const VariableId v : doubtful) {
      for (std::size_t at = prior.starts[v]; at < prior.starts[v + 1]; at += prior.graph.sizes[v]) {
        rows_.push_back({at, at + prior.graph.sizes[v]});
      }
    }
  }

  void add(const Entries& counts) {
    for (Row& row : rows_) {
      const double strength = std::accumulate(&counts[row.begin], counts.data() + row.end, 0.0);
      double spread = 0;
      for (std::size_t i = row.begin; i < row.end; ++i) {
        const double mean = counts[i] / strength;
        if (draws_ == 0) first_[i] = mean;
        batch_[i] += mean - first_[i];
        squares_[i] += (mean - first_[i]) * (mean - first_[i]);
        spread += mean * (1 - mean);
      }
      row.strengths += strength;
      row.variances += spread / (strength + 1);
    }
    ++draws_;
  }

  void end_batch() {
    for (std::size_t i = 0; i < batch_.size(); ++i) {
      sums_[i] += batch_[i];
      batch_squares_[i] += batch_[i] * batch_[i];
      batch_[i] = 0;
    }
  }

  /// Writes the matched counts over the known ones, and returns the effective draws of the worst row.
  double match(Entries& counts) const {
    double worst = draws_;
    for (const Row& row : rows_) {
      double spread = 0, between = 0, squared_error = 0;
      for (std::size_t i = row.begin; i < row.end; ++i) {
        const double shift = sums_[i] / draws_;
        spread += mean(i) * (1 - mean(i));
        between += squares_[i] / draws_ - shift * shift;
        squared_error += (batch_squares_[i] * batches / (draws_ * draws_) - shift * shift) / (batches - 1);
      }
      // The draws scatter around their own mean, which is itself off by the Monte Carlo error.
      const double variance = row.variances / draws_ + between + squared_error;
      double strength = row.strengths / draws_;
      if (between > 0) {
        strength = std::max(spread / variance - 1, 1e-3 * std::min(1.0, strength));
        if (squared_error > 0) worst = std::min(worst, variance / squared_error);
      } else if (strength <= std::accumulate(&counts[row.begin], counts.data() + row.end, 0.0) + 0.5 / draws_) {
        continue;  // no draw came here
      }
      for (std::size_t i = row.begin; i < row.end; ++i) counts[i] = strength * mean(i);
    }
    return worst;
  }

 private:
  struct Row {
    std::size_t begin, end;
    double strengths = 0, variances = 0;
  };

  double mean(std::size_t i) const { return std::max(0.0, first_[i] + sums_[i] / draws_); }

  std::vector<Row> rows_;
  /// The sums are of differences from the first draw, which keeps a small variance exact.
  Entries first_, sums_, squares_, batch_, batch_squares_;
  double draws_ = 0;
};

class Chain {
 public:
  Chain(const Prior& prior, Gaps& gaps, const Entries& known, Entries start, std::uint64_t seed, Job& job)
      : prior_(prior),
        gaps_(gaps),
        known_(known),
        job_(job),
        labels_(prior, gaps),
        tables_(std::move(start)),
        random_(seed, {}),
        sweep_time_(200 + gaps.time() + 3 * static_cast<double>(prior.entries())) {
    labels_.set_reference(tables_);
    for (const VariableId v : gaps.doubtful) sweep_time_ += 25 * static_cast<double>(prior.graph.entries(v));
  }

  double sweep_time() const { return sweep_time_; }

  /// Discards `warm_up` sweeps and keeps at least `draws`.
  MatchedCounts run(std::size_t warm_up, std::size_t draws) {
    const std::size_t per_batch = (draws + batches - 1) / batches;
    const double time = static_cast<double>(warm_up + per_batch * batches) * sweep_time_;
    if (time > 1e9 * job_.max_seconds) {
      throw TooCostly(
          fmt::format("{} Gibbs draws of the empty cells would take about {:.3g} s on one core; allow that "
                      "with --max-seconds, or ask for fewer with --draws",
                      draws, time / 1e9));
    }
    job_.expect(time);
    for (std::size_t i = 0; i < warm_up; ++i) sweep();
    Moments moments(prior_, gaps_.doubtful);
    for (std::size_t batch = 0; batch < batches; ++batch) {
      for (std::size_t i = 0; i < per_batch; ++i) moments.add(sweep());
      moments.end_batch();
    }
    MatchedCounts result{known_, per_batch * batches};
    result.effective_draws = moments.match(result.counts);
    result.converged = result.effective_draws >= settled_draws;
    return result;
  }

 private:
  const Entries& sweep() {
    gaps_.draw(tables_, random_.next(), counts_, job_);
    labels_.align(counts_);
    std::ranges::transform(counts_, known_, counts_.begin(), std::plus());
    for (const VariableId v : gaps_.doubtful) {
      random_.dirichlet(prior_.part(counts_, v), prior_.graph.sizes[v], prior_.part(tables_, v));
    }
    job_.advance(sweep_time_);
    return counts_;
  }

  const Prior& prior_;
  Gaps& gaps_;
  const Entries& known_;
  Job& job_;
  Labels labels_;
  Entries tables_, counts_;
  Random random_;
  double sweep_time_;
};

}  // namespace

MatchedCounts augment(const Prior& prior, Gaps& gaps, const Entries& known, Entries start, const LearnOptions& learning,
                      Job& job) {
  Chain chain(prior, gaps, known, std::move(start), learning.seed, job);
  if (learning.draws > 0) return chain.run(learning.draws / 2, learning.draws);

  double affordable = std::min(budget, 5e8 * job.max_seconds) / chain.sweep_time();
  double draws = std::clamp(std::max(free_time / chain.sweep_time(), std::min(affordable / 4, 600.0)), 200.0, 2e4);
  // A run too short to trust is the warm-up of a longer one.
  for (double warm_up = draws / 4;; warm_up = 0) {
    MatchedCounts result = chain.run(static_cast<std::size_t>(warm_up), static_cast<std::size_t>(draws));
    affordable -= warm_up + draws;
    if (result.effective_draws >= wanted_draws || affordable < 1.5 * draws) return result;
    const double wanted = draws * std::max(2.0, 1.5 * wanted_draws / result.effective_draws);
    draws = 3 * wanted > affordable ? std::min(affordable, 2 * wanted) : wanted;
  }
}

}  // namespace credence::detail
