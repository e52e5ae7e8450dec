#include <fmt/core.h>

#include <cmath>

#include "credence/error.hpp"
#include "stats/learning/estimators.hpp"

namespace credence::detail {
namespace {

class Climber {
 public:
  Climber(const Prior& prior, Gaps& gaps, const Entries& known, Job& job)
      : prior_(prior), gaps_(gaps), known_(known), job_(job) {}

  /// Moves the tables uphill until a pass gains no more than `least_gain`, and returns the last height measured.
  double climb(Mode& mode, std::size_t most_passes, double least_gain) {
    Entries &tables = mode.tables, once, twice, beyond;
    const std::size_t last = passes + most_passes;
    double longest = 4;
    while (true) {
      double height = step(tables, once);
      mode.converged = false;
      if (passes == last) {
        tables.swap(once);
        return height;
      }
      const double gain = step(once, twice) - height;
      height += gain;
      mode.converged = gain <= least_gain;
      if (mode.converged || passes == last) {
        tables.swap(twice);
        return height;
      }
      const double length = extrapolate(tables, once, twice, longest);
      if (step(tables, beyond) >= height) {
        tables.swap(beyond);
        if (length == longest) longest *= 4;
      } else {
        tables.swap(twice);
        longest = std::max(2.0, longest / 4);
      }
      if (passes == last) return height;
    }
  }

  std::size_t passes = 0;

 private:
  /// One E step and one M step. Returns the logarithm, up to a constant, of the posterior density before them.
  double step(const Entries& from, Entries& to) {
    double height = gaps_.expect(from, counts_, job_);
    std::ranges::transform(counts_, known_, counts_.begin(), std::plus());
    to = from;
    for (const VariableId v : gaps_.doubtful) {
      height += log_likelihood(prior_.part(known_, v), prior_.part(from, v));
      prior_.normalise(v, counts_, to);
    }
    ++passes;
    job_.advance(gaps_.time());
    return height;
  }

  /// Leaps along the curve through three iterates (SQUAREM: Varadhan and Roland 2008), and returns how far.
  double extrapolate(Entries& tables, const Entries& once, const Entries& twice, double longest) const {
    double speed = 0, bend = 0;
    for (std::size_t i = 0; i < tables.size(); ++i) {
      speed += std::pow(once[i] - tables[i], 2);
      bend += std::pow(twice[i] - 2 * once[i] + tables[i], 2);
    }
    const double length = bend > 0 ? std::clamp(std::sqrt(speed / bend), 1.0, longest) : 1;
    for (const VariableId v : gaps_.doubtful) {
      for (std::size_t i = prior_.starts[v]; i < prior_.starts[v + 1]; ++i) {
        const double leap = 2 * length * (once[i] - tables[i]) + length * length * (twice[i] - 2 * once[i] + tables[i]);
        // EM never leaves 0, so a leap stops short of it.
        tables[i] = twice[i] == 0 ? 0 : std::max(tables[i] + leap, twice[i] / 4);
      }
      prior_.normalise(v, tables, tables);
    }
    return length;
  }

  const Prior& prior_;
  Gaps& gaps_;
  const Entries& known_;
  Job& job_;
  Entries counts_;
};

/// EM cannot tell apart states of a hidden variable that start alike. The first guess keeps near `guide`'s tables.
Entries uneven_guess(const Prior& prior, const Gaps& gaps, Entries tables, const Network& guide, std::uint64_t seed,
                     std::size_t attempt) {
  const auto is_hidden = [&](VariableId v) { return std::ranges::binary_search(gaps.hidden, v); };
  for (const VariableId v : gaps.doubtful) {
    if (std::ranges::none_of(prior.graph.families[v].scope, is_hidden)) continue;
    std::vector<double> counts = prior.network[v].counts;
    for (double& count : counts) count += count > 0;
    const auto table = prior.part(tables, v);
    Random(seed, {attempt, v}).dirichlet(counts, prior.graph.sizes[v], table);
    for (std::size_t i = 0; attempt == 0 && i < table.size(); ++i) table[i] = 0.9 * guide[v].table[i] + 0.1 * table[i];
  }
  return tables;
}

}  // namespace

Mode maximise(const Prior& prior, Gaps& gaps, const Entries& known, const LearnOptions& learning, Job& job) {
  constexpr double usual_passes = 20, rough_tolerance = 1e-5, clear_lead = 1e-4;
  const auto rows = static_cast<double>(gaps.incomplete_rows);
  const std::size_t starts = gaps.hidden.empty() ? 0 : learning.starts;
  const double climbs = static_cast<double>(starts) + (learning.method != LearnOptions::Method::gibbs);
  const double time = climbs * std::min(usual_passes, static_cast<double>(learning.most_iterations)) * gaps.time();
  if (time > 1e9 * job.max_seconds) {
    throw TooCostly(
        fmt::format("EM would take about {:.3g} s on one core; allow that with --max-seconds, or ask for fewer "
                    "--starts or --iterations",
                    time / 1e9));
  }
  job.expect(time);

  Entries even = prior.tables(), counts = prior.counts();
  std::ranges::transform(counts, gaps.exact, counts.begin(), std::plus());
  for (const VariableId v : gaps.doubtful) prior.normalise(v, counts, even);

  Climber climber(prior, gaps, known, job);
  Mode best{even};
  double best_height = -std::numeric_limits<double>::infinity();
  const Network& guide = learning.afresh ? prior.network : prior.original;
  for (std::size_t attempt = 0; attempt < starts; ++attempt) {
    Mode mode{uneven_guess(prior, gaps, even, guide, learning.seed, attempt)};
    const double height = climber.climb(mode, learning.most_iterations, rough_tolerance * rows);
    if (height <= best_height + clear_lead * rows) continue;
    best = std::move(mode);
    best_height = height;
  }
  // Gibbs sampling needs only a place to start.
  if (learning.method != LearnOptions::Method::gibbs) {
    climber.climb(best, learning.most_iterations, learning.tolerance * rows);
  }
  best.iterations = climber.passes;
  return best;
}

}  // namespace credence::detail
