#include <fmt/core.h>

#include <numbers>

#include "credence/error.hpp"
#include "model/names.hpp"
#include "stats/disjoint_sets.hpp"
#include "stats/learning/gaps.hpp"

namespace credence::detail {

/// Takes incomplete rows apart, one at a time.
class Gaps::Finder {
 public:
  Finder(const Prior& prior, Gaps& gaps, Job& job)
      : prior_(prior),
        graph_(prior.graph),
        gaps_(gaps),
        job_(job),
        tables_(prior.tables()),
        row_(graph_.size(), unobserved),
        needed_(graph_.size()),
        seen_(graph_.size()),
        families_(graph_.size()),
        axes_(graph_.size()),
        groups_(graph_.size()) {}

  void add(std::span<const StateId> row, double repeats, std::uint64_t line) {
    std::ranges::copy(row, row_.begin());
    group_empty_cells();
    if (const std::string reason = take_apart(); !reason.empty()) {
      return gaps_.impossible.add(line, reason, static_cast<std::uint64_t>(repeats));
    }
    for (const std::uint32_t entry : entries_) gaps_.exact[entry] += repeats;
    for (const std::uint32_t gap : found_) repeats_[gap] += repeats;
    for (VariableId v = 0; v < row.size(); ++v) seen_[v] |= row[v] != unobserved;
    gaps_.incomplete_rows += static_cast<std::uint64_t>(repeats);
    if (bytes_ + 2 * distinct_gaps_.bytes() > job_.bytes) {
      throw TooCostly(
          fmt::format("the empty cells need more than {:.4g} MiB of memory; give more with --memory, or "
                      "learn from the file in parts, one after another",
                      job_.bytes / (1 << 20)));
    }
  }

  void finish(const Counter& counter) {
    std::vector<bool> held(graph_.size());
    for (std::uint32_t gap = 0; gap < repeats_.size(); ++gap) {
      if (repeats_[gap] > 0) file(gap, held);
    }
    std::erase_if(gaps_.patterns_, [](const Pattern& pattern) { return pattern.repeats.empty(); });
    for (VariableId v = 0; v < prior_.network.size(); ++v) {
      if (gaps_.touched[v] && prior_.learns(v)) gaps_.doubtful.push_back(v);
      const bool counted = std::ranges::any_of(prior_.part(counter.counts, v), [](double n) { return n > 0; });
      if (held[v] && !seen_[v] && !counted && !prior_.network[v].noisy_max) gaps_.hidden.push_back(v);
    }
  }

 private:
  /// A family with an empty cell: its anchor.
  struct Family {
    VariableId variable, anchor;
    /// With the empty cells at their first states.
    std::uint32_t entry;
  };

  bool is_empty(VariableId v) const { return row_[v] == unobserved; }

  /// Joins the empty cells that share a family, leaving out those with nothing observed below them.
  void group_empty_cells() {
    groups_.reset();
    std::ranges::fill(needed_, false);
    anchored_.clear();
    entries_.clear();
    ruled_out_ = none;
    for (std::size_t i = graph_.size(); i-- > 0;) {
      const VariableId v = graph_.order[i];
      if (!needed_[v] && is_empty(v)) continue;
      std::uint32_t anchor = none, entry = 0;
      for (const VariableId member : graph_.families[v].scope) {
        entry = entry * graph_.sizes[member] + std::max(row_[member], 0);
        if (!is_empty(member)) continue;
        needed_[member] = true;
        if (anchor != none) groups_.join(anchor, member);
        anchor = member;
      }
      entry += prior_.starts[v];
      if (anchor != none) {
        anchored_.push_back({v, anchor, entry});
      } else {
        entries_.push_back(entry);
        if (tables_[entry] == 0) ruled_out_ = v;
      }
    }
  }

  /// Fills `found_` with the row's gaps. Returns why the row is impossible, if it is.
  std::string take_apart() {
    if (ruled_out_ != none) return why_impossible(prior_.network, ruled_out_, row_);
    leaders_.clear();
    for (const Family& family : anchored_) {
      const std::uint32_t leader = groups_.leader(family.anchor);
      if (families_[leader].empty()) leaders_.push_back(leader);
      families_[leader].push_back(family);
    }
    found_.clear();
    std::string reason;
    for (const std::uint32_t leader : leaders_) {
      found_.push_back(find_gap(families_[leader]));
      if (!possible_[found_.back()]) {
        reason = fmt::format("the cells of {} cannot occur together, whatever the empty ones hold",
                             names(families_[leader], false));
      }
      families_[leader].clear();
    }
    return reason;
  }

  /// A pattern's key is its families' variables, each doubled, plus 1 if it is empty. A gap's is its pattern and
  /// starts.
  std::uint32_t find_gap(std::span<const Family> families) {
    key_.clear();
    for (const Family& family : families) key_.push_back(2 * family.variable + is_empty(family.variable));
    const std::uint32_t pattern = distinct_patterns_.add(key_);
    if (pattern == gaps_.patterns_.size()) add_pattern(families);

    key_.assign(1, pattern);
    for (const Family& family : families) key_.push_back(family.entry);
    const std::uint32_t gap = distinct_gaps_.add(key_);
    if (gap == repeats_.size()) {
      const auto has_zero = [&](const Family& family) { return graph_.families[family.variable].support != nullptr; };
      repeats_.push_back(0);
      possible_.push_back(std::ranges::none_of(families, has_zero) || !weigh(gap).is_zero());
    }
    return gap;
  }

  void add_pattern(std::span<const Family> families) {
    Problem& problem = problem_;
    problem.sizes.clear();
    problem.leaves.clear();
    problem.axes.clear();
    problem.strides.clear();
    for (const Family& family : families) {
      if (!is_empty(family.variable)) continue;
      axes_[family.variable] = problem.sizes.size();
      problem.sizes.push_back(graph_.sizes[family.variable]);
    }
    for (const Family& family : families) {
      problem.leaves.push_back({.first = static_cast<std::uint32_t>(problem.axes.size())});
      std::uint32_t stride = graph_.entries(family.variable);
      for (const VariableId member : graph_.families[family.variable].scope) {
        stride /= graph_.sizes[member];
        if (!is_empty(member)) continue;
        problem.axes.push_back(axes_[member]);
        problem.strides.push_back(stride);
        ++problem.leaves.back().count;
      }
    }
    std::optional<Block> block = Block::plan(problem, job_.bytes / 16);
    if (!block) {
      throw TooCostly(
          fmt::format("{} are unobserved together, and too densely connected to sum out within {:.4g} MiB; "
                      "observe more of them, or give more with --memory",
                      names(families, true), job_.bytes / (1 << 20)));
    }
    bytes_ += block->bytes() + sizeof(Pattern);
    gaps_.patterns_.push_back({std::move(*block), static_cast<std::uint32_t>(families.size())});
  }

  Wide weigh(std::uint32_t gap) {
    const auto key = distinct_gaps_[gap];
    return gaps_.patterns_[key[0]].block.weigh(tables_.data(), &key[1], scratch_);
  }

  /// Hands a gap to its pattern, unless no table that it touches is to be learned.
  void file(std::uint32_t gap, std::vector<bool>& held) {
    const auto key = distinct_gaps_[gap];
    const auto members = distinct_patterns_[key[0]];
    Pattern& pattern = gaps_.patterns_[key[0]];
    if (pattern.repeats.empty()) {
      if (std::ranges::none_of(members, [&](std::uint32_t member) { return prior_.learns(member / 2); })) {
        gaps_.constant_log_likelihood_ += repeats_[gap] * weigh(gap).log10() * std::numbers::ln10;
        return;
      }
      for (const std::uint32_t member : members) {
        gaps_.touched[member / 2] = true;
        if (member % 2 == 1) held[member / 2] = true;
      }
    }
    pattern.starts.insert(pattern.starts.end(), key.begin() + 1, key.end());
    pattern.repeats.push_back(repeats_[gap]);
  }

  /// The families' empty cells, or their observed ones.
  std::string names(std::span<const Family> families, bool empty) const {
    std::vector<bool> chosen(graph_.size());
    for (const Family& family : families) {
      for (const VariableId member : graph_.families[family.variable].scope) chosen[member] = is_empty(member) == empty;
    }
    std::vector<std::string> found;
    for (VariableId v = 0; v < prior_.network.size(); ++v) {
      if (chosen[v]) found.push_back(prior_.network[v].name);
    }
    return list_names(found);
  }

  const Prior& prior_;
  const FactorGraph& graph_;
  Gaps& gaps_;
  Job& job_;
  const Entries tables_;

  Distinct<std::uint32_t> distinct_patterns_, distinct_gaps_;
  std::vector<double> repeats_;
  std::vector<bool> possible_;
  double bytes_ = 0;

  // The row in hand.
  std::vector<StateId> row_;
  std::vector<std::uint8_t> needed_, seen_;
  std::vector<Family> anchored_;
  std::vector<std::vector<Family>> families_;
  std::vector<std::uint32_t> entries_, leaders_, found_, key_, axes_;
  DisjointSets groups_;
  std::uint32_t ruled_out_ = none;
  Problem problem_;
  Block::Scratch scratch_;
};

Gaps::Gaps(const Prior& prior, const Counter& counter, Job& job)
    : exact(counter.counts), touched(prior.graph.size()), impossible(counter.impossible) {
  if (counter.incomplete.size() > 0) {
    Finder finder(prior, *this, job);
    for (std::size_t i = 0; i < counter.incomplete.size(); ++i) {
      finder.add(counter.incomplete[i], counter.repeats[i], counter.lines[i]);
      if (i % 256 == 0) job.poll();
    }
    finder.finish(counter);
  }
  share_out();
}

}  // namespace credence::detail
