#include "stats/learning/counter.hpp"

#include <fmt/core.h>

#include <cmath>
#include <numeric>

#include "credence/error.hpp"
#include "model/names.hpp"
#include "query/shared_plan.hpp"

namespace credence::detail {
namespace {

/// Loops over a whole run have a fixed length, which lets the compiler vectorise them.
constexpr std::size_t run_rows = 128;
constexpr StateId usable = -1, gapped = -2;

/// The chance that the strongest proposal is `state`. `cause(i)` is the state of parent i.
template <class Cause>
Wide noisy_probability(const NoisyMax& noisy, StateId state, Cause cause) {
  Wide all_weaker = 1, reached = 0;
  for (std::size_t i = 0; i <= noisy.effects.size(); ++i) {
    const double* const row =
        i < noisy.effects.size() ? &noisy.effects[i][cause(i) * noisy.leak.size()] : noisy.leak.data();
    double weaker = 0;
    for (std::size_t rank = 0; noisy.ranking[rank] != state; ++rank) weaker += row[noisy.ranking[rank]];
    reached = reached * (weaker + row[state]) + all_weaker * row[state];
    all_weaker *= weaker;
  }
  return reached;
}

void check_shape(const Tally& tally, const Network& network) {
  const auto is_count = [](double count) { return count >= 0 && count < 0x1p53 && count == std::floor(count); };
  bool fits = tally.counts.size() == network.size() && tally.repeats.size() == tally.incomplete.rows &&
              tally.lines.size() == tally.incomplete.rows && std::ranges::all_of(tally.repeats, is_count);
  for (VariableId v = 0; fits && v < network.size(); ++v) {
    fits = tally.counts[v].size() == network[v].table.size() && std::ranges::all_of(tally.counts[v], is_count);
  }
  if (!fits) throw InputError("the tally does not fit the network; expected one made with the same network");
  survey(network, tally.incomplete);
}

}  // namespace

void ImpossibleRows::add(std::uint64_t line, std::string reason, std::uint64_t repeats) {
  constexpr std::size_t most_listed = 10;
  count += repeats;
  first.insert(std::ranges::upper_bound(first, line, {}, &Tally::ImpossibleRow::line), {line, std::move(reason)});
  if (first.size() > most_listed) first.pop_back();
}

std::string why_impossible(const Network& network, VariableId v, std::span<const StateId> row) {
  const auto cell = [&](VariableId u) { return network[u].name + "=" + network[u].states[row[u]]; };
  std::vector<std::string> given;
  for (const VariableId parent : network.parents(v)) given.push_back(cell(parent));
  return fmt::format("{} cannot occur{}{}", cell(v), given.empty() ? "" : " with ", list_names(given));
}

Counter::Counter(const Prior& prior)
    : counts(prior.entries()), prior_(prior), marks_(run_rows), entries_(run_rows), noisy_logs_(run_rows) {}

const StateId* Counter::column(VariableId v) const { return &columns_[v * run_rows]; }

std::span<const StateId> Counter::row_of(const Cases& cases, std::size_t index) {
  row_.assign(prior_.network.size(), unobserved);
  const auto cells = cases.row(index);
  for (std::size_t c = 0; c < cells.size(); ++c) row_[cases.columns[c]] = cells[c];
  return row_;
}

/// An empty cell with nothing observed below it sums out, and leaves the rest of its row exact.
void Counter::mark_incomplete(std::size_t size) {
  std::array<StateId, run_rows> gaps{};
  for (VariableId v = 0; v < prior_.network.size(); ++v) {
    for (const VariableId parent : prior_.network.parents(v)) {
      const StateId *const above = column(parent), *const below = column(v);
      for (std::size_t r = 0; r < run_rows; ++r) gaps[r] |= above[r] & ~below[r];
    }
  }
  for (std::size_t r = 0; r < size; ++r) marks_[r] = gaps[r] < 0 ? gapped : usable;
}

void Counter::find_entries(VariableId v, std::size_t size) {
  std::array<std::uint32_t, run_rows> entries{};
  for (const VariableId member : prior_.graph.families[v].scope) {
    const StateId* const states = column(member);
    const std::uint32_t width = prior_.graph.sizes[member];
    for (std::size_t r = 0; r < run_rows; ++r) entries[r] = entries[r] * width + states[r];
  }
  std::copy_n(entries.begin(), size, entries_.begin());
}

void Counter::mark_impossible(std::size_t size) {
  std::ranges::fill(noisy_logs_, 0);
  for (VariableId v = 0; v < prior_.network.size(); ++v) {
    const std::optional<NoisyMax>& noisy = prior_.network[v].noisy_max;
    if (!noisy && !prior_.graph.families[v].support) continue;
    if (!noisy) find_entries(v, size);
    const auto parents = prior_.network.parents(v);
    for (std::size_t r = 0; r < size; ++r) {
      if (marks_[r] != usable || column(v)[r] == unobserved) continue;
      const Wide chance = noisy ? noisy_probability(*noisy, column(v)[r], [&](auto i) { return column(parents[i])[r]; })
                                : prior_.graph.families[v].table[entries_[r]];
      if (chance.is_zero()) marks_[r] = static_cast<StateId>(v);
      if (noisy) noisy_logs_[r] += chance.log10();
    }
  }
}

void Counter::count_marked(std::size_t size) {
  for (VariableId v = 0; v < prior_.network.size(); ++v) {
    if (prior_.network[v].noisy_max) continue;
    find_entries(v, size);
    double* const table = &counts[prior_.starts[v]];
    const StateId* const states = column(v);
    for (std::size_t r = 0; r < size; ++r) {
      if (marks_[r] == usable && states[r] != unobserved) ++table[entries_[r]];
    }
  }
}

void Counter::keep(std::span<const StateId> row, double times, std::uint64_t line) {
  const std::uint32_t id = incomplete.add(row);
  if (id == repeats.size()) {
    repeats.push_back(0);
    lines.push_back(line);
  }
  repeats[id] += times;
}

void Counter::add(const Cases& cases, std::span<const std::size_t> case_lines) {
  survey(prior_.network, cases);
  if (!case_lines.empty() && case_lines.size() != cases.rows) {
    throw InputError(
        fmt::format("there are {} line numbers; expected {}, one per case", case_lines.size(), cases.rows));
  }
  columns_.assign(prior_.network.size() * run_rows, unobserved);
  const std::size_t width = cases.columns.size();
  for (std::size_t first = 0; first < cases.rows; first += run_rows) {
    const std::size_t size = std::min(run_rows, cases.rows - first);
    for (std::size_t c = 0; c < width; ++c) {
      StateId* const states = &columns_[cases.columns[c] * run_rows];
      for (std::size_t r = 0; r < size; ++r) states[r] = cases.states[(first + r) * width + c];
    }
    mark_incomplete(size);
    mark_impossible(size);
    count_marked(size);
    for (std::size_t r = 0; r < size; ++r) {
      const std::uint64_t line = case_lines.empty() ? rows + first + r + 1 : case_lines[first + r];
      if (marks_[r] == usable) {
        log10_noisy_likelihood += noisy_logs_[r];
      } else if (marks_[r] == gapped) {
        keep(row_of(cases, first + r), 1, line);
      } else {
        impossible.add(line, why_impossible(prior_.network, marks_[r], row_of(cases, first + r)));
      }
    }
  }
  rows += cases.rows;
}

void Counter::add(const Tally& tally) {
  check_shape(tally, prior_.network);
  for (VariableId v = 0; v < tally.counts.size(); ++v) {
    double* const table = &counts[prior_.starts[v]];
    std::transform(tally.counts[v].begin(), tally.counts[v].end(), table, table, std::plus());
  }
  log10_noisy_likelihood += tally.log10_noisy_likelihood;
  for (std::size_t i = 0; i < tally.incomplete.rows; ++i)
    keep(row_of(tally.incomplete, i), tally.repeats[i], rows + tally.lines[i]);
  for (const Tally::ImpossibleRow& row : tally.impossible) impossible.add(rows + row.line, row.reason, 0);
  impossible.count += tally.impossible_rows;
  rows += tally.rows;
}

Tally Counter::tally() const {
  Tally result{.rows = rows,
               .log10_noisy_likelihood = log10_noisy_likelihood,
               .incomplete = {std::vector<VariableId>(prior_.network.size()), incomplete.size(), incomplete.items()},
               .repeats = repeats,
               .lines = lines,
               .impossible_rows = impossible.count,
               .impossible = impossible.first};
  std::iota(result.incomplete.columns.begin(), result.incomplete.columns.end(), 0);
  for (VariableId v = 0; v < prior_.network.size(); ++v) {
    const auto table = prior_.part(counts, v).first(prior_.network[v].table.size());
    result.counts.emplace_back(table.begin(), table.end());
  }
  return result;
}

}  // namespace credence::detail
