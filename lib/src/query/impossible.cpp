#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <numeric>

#include "credence/error.hpp"
#include "credence/explain.hpp"
#include "plan/reduce.hpp"
#include "query/engine.hpp"

namespace credence {
namespace {

/// Places in the list of findings.
using Subset = std::vector<std::size_t>;

/// Shrinks impossible evidence. A finding is dropped only once the rest are shown to be impossible, so what is kept
/// is a contradiction even where a check is given up.
class Shrinker {
 public:
  Shrinker(const Network& network, const Evidence& evidence, const Options& options)
      : network_(network), findings_(evidence.findings()), options_(options) {}

  Contradiction run() {
    Subset observed, set;
    for (std::size_t i = 0; i < findings_.size(); ++i) {
      (findings_[i].kind == Finding::Kind::intervention ? set : observed).push_back(i);
    }
    // Zeros alone show most contradictions, for much less than a run; runs then have few findings left to try.
    if (impossible(joined(set, observed))) observed = needed(set, observed, true);
    exact_ = true;
    // An intervention can make findings possible as well as impossible, so dropping one may free others.
    do {
      observed = needed(set, observed, true);
    } while (drop_interventions(set, observed));

    Subset kept = joined(set, observed);
    std::ranges::sort(kept);
    return {select(kept).findings(), minimal_};
  }

 private:
  static Subset joined(Subset first, std::span<const std::size_t> second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
  }

  /// QuickXplain (Junker 2004): a minimal part of `open` that is impossible beside `given`, as all of it is.
  Subset needed(const Subset& given, std::span<const std::size_t> open, bool given_is_possible) {
    if (open.empty() || (!given_is_possible && impossible(given))) return {};
    if (open.size() == 1 || seconds_left() <= 0) {
      minimal_ = minimal_ && open.size() == 1;
      return {open.begin(), open.end()};
    }
    const auto front = open.first(open.size() / 2), back = open.subspan(front.size());
    const Subset from_back = needed(joined(given, front), back, false);
    return joined(needed(joined(given, from_back), front, from_back.empty()), from_back);
  }

  bool drop_interventions(Subset& set, const Subset& observed) {
    const std::size_t before = set.size();
    for (std::size_t i = before; i-- > 0;) {
      Subset fewer = set;
      std::erase(fewer, set[i]);
      if (impossible(joined(fewer, observed))) set = fewer;
    }
    return set.size() < before;
  }

  /// False if that cannot be shown in the time left.
  bool impossible(const Subset& subset) {
    if (options_.progress && !options_.progress(0)) throw Cancelled();
    Options limited = options_;
    limited.max_seconds = seconds_left() / 4;
    if (limited.max_seconds <= 0) return minimal_ = false;
    const detail::Context context = detail::resolve(network_, select(subset));
    if (!exact_) {
      return !detail::Reducer(detail::factor_graph(context.network))
                  .reduce({.observed = observations(context), .likelihoods = context.likelihoods, .prune = true});
    }
    try {
      return detail::evidence_weight(context, limited).is_zero();
    } catch (const TooCostly&) {
      return minimal_ = false;
    }
  }

  Evidence select(const Subset& subset) const {
    Evidence evidence;
    for (const std::size_t i : subset) evidence.add(findings_[i]);
    return evidence;
  }

  double seconds_left() const {
    return options_.max_seconds - std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

  const Network& network_;
  const std::vector<Finding>& findings_;
  const Options& options_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  bool exact_ = false, minimal_ = true;
};

std::string describe(const Contradiction& contradiction) {
  constexpr std::size_t most_named = 30;
  const std::vector<Finding>& findings = contradiction.findings;
  if (findings.empty()) return "its probability is 0";
  if (findings.size() == 1) return to_string(findings[0]) + " has probability 0";
  std::string text;
  for (std::size_t i = 0; i < std::min(findings.size(), most_named); ++i) {
    text += (i == 0 ? "" : i + 1 < findings.size() ? ", " : " and ") + to_string(findings[i]);
  }
  if (findings.size() > most_named) text += fmt::format(" and {} more", findings.size() - most_named);
  return text + " cannot hold together" + (contradiction.minimal ? "" : " (a smaller set was too costly to look for)");
}

}  // namespace

Contradiction find_contradiction(const Network& network, const Evidence& evidence, const Options& options) {
  if (!detail::evidence_weight(detail::resolve(network, evidence), options).is_zero()) return {};
  return Shrinker(network, evidence, options).run();
}

void detail::throw_impossible(const Network& network, const Evidence& evidence, const Options& options) {
  constexpr double longest_search = 10;  // seconds; the caller is waiting for an error
  Options limited = options;
  limited.max_seconds = std::min(options.max_seconds, longest_search);
  throw ImpossibleEvidence("the evidence is impossible: " + describe(Shrinker(network, evidence, limited).run()));
}

}  // namespace credence
