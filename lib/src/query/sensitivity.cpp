#include "credence/sensitivity.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "credence/error.hpp"
#include "query/covariation.hpp"
#include "query/solver.hpp"

namespace credence {
namespace {

using detail::Odds;
using detail::Rows;
using detail::Wide;
using Kind = TableEntry::Kind;

/// A variable's table, or one part of a noisy-MAX variable.
struct Table {
  Kind kind;
  VariableId variable;
  std::span<const VariableId> parents;
  Rows rows;
  /// The state that stands for a row of two.
  std::size_t listed;
};

void add_tables(const Network& network, VariableId v, const Wide* yes, const Wide* no, std::vector<Table>& tables) {
  const Variable& variable = network[v];
  const auto add = [&](Kind kind, std::span<const VariableId> parents, const std::vector<double>& values) {
    const std::size_t listed = variable.noisy_max ? variable.noisy_max->ranking.back() : 0;
    tables.push_back({kind, v, parents, {values, yes, no, variable.states.size()}, listed});
    yes += values.size();
    no += values.size();
  };
  if (!variable.noisy_max) return add(Kind::table, network.parents(v), variable.table);
  for (std::size_t p = 0; p < variable.parents.size(); ++p) {
    add(Kind::effect, network.parents(v).subspan(p, 1), variable.noisy_max->effects[p]);
  }
  add(Kind::leak, {}, variable.noisy_max->leak);
}

/// Whether each variable was asked about. An intervention replaces its variable's table, which then has no effect.
std::vector<bool> chosen_variables(const Network& network, const Evidence& evidence,
                                   const SensitivityRequest& request) {
  std::vector<bool> chosen(network.size());
  for (const VariableId v : detail::targets_or_all(network, request.variables))
    chosen[v] = network[v].states.size() > 1;
  for (const Finding& finding : evidence.findings()) {
    if (finding.kind == Finding::Kind::intervention) chosen[network.id(finding.variable)] = false;
  }
  return chosen;
}

struct Candidate {
  /// The larger, the better.
  double score;
  std::size_t table, entry;
  double slope, change;

  bool operator<(const Candidate& other) const {
    return score != other.score ? score > other.score : std::tie(table, entry) < std::tie(other.table, other.entry);
  }
};

/// Keeps the best entries of the rows that it is shown. Slopes are those of the log odds, which order the entries as
/// the probability's do but stay in range; where the target is certain, they are the probability's.
class Ranking {
 public:
  Ranking(const Odds& odds, const SensitivityRequest& request)
      : count_(request.count),
        certain_(odds.yes.is_zero() || odds.no.is_zero()),
        scale_(certain_ ? 1 : odds.yes / odds.total() * (odds.no / odds.total())),
        slopes_(odds.no / (odds.total() * odds.total() * scale_), odds.yes / (odds.total() * odds.total() * scale_)) {
    if (!request.wanted) return;
    // (1 - wanted) yes - wanted no is linear in an entry, and 0 at the value sought.
    const Wide of_yes = (1 - *request.wanted) / odds.total(), of_no = *request.wanted / odds.total();
    const Wide size = of_yes * odds.yes + of_no * odds.no, unit = size.is_zero() ? 1 : size;
    toward_wanted_.emplace(of_yes / unit, of_no / unit);
    gap_ = (of_no * odds.no / unit).value() - (of_yes * odds.yes / unit).value();
    if (std::abs(gap_) <= detail::rounding) gap_ = 0;
  }

  void offer(const Table& table, std::size_t index) {
    for (std::size_t r = 0; r < table.rows.count(); ++r) {
      const Rows row = table.rows.row(r);
      if ((toward_wanted_ ? *toward_wanted_ : slopes_).all_below(row, floor_exponent_)) continue;
      const auto slopes = slopes_.along(row), scores = toward_wanted_ ? toward_wanted_->along(row) : slopes;
      for (std::size_t s = 0; s < row.width; ++s) {
        if (slopes[s] == 0 || std::abs(scores[s]) <= floor_ || (row.width == 2 && s != table.listed)) continue;
        const double value = row.values[s], change = gap_ / scores[s];
        if (toward_wanted_ && !reachable(value, change)) continue;
        add({std::abs(scores[s]), index, r * row.width + s, slopes[s], std::clamp(change, -value, 1 - value) + 0.0});
      }
    }
  }

  /// In the order of the tables and their entries.
  std::vector<Candidate> finish() {
    if (best_.size() > count_) cut();
    std::ranges::sort(best_, {}, [](const Candidate& c) { return std::pair(c.table, c.entry); });
    return std::move(best_);
  }

  void set_derivatives(EntryEffect& effect, double slope) const {
    if (std::isfinite(slope)) effect.derivative = std::copysign((scale_ * std::abs(slope)).value(), slope);
    effect.log_odds_derivative = certain_ ? NAN : slope;
  }

 private:
  bool reachable(double value, double change) const {
    constexpr double slack = 1 + detail::rounding;
    return (change != 0 || gap_ == 0) && -change <= value * slack && change <= (1 - value) * slack;
  }

  void add(const Candidate& candidate) {
    best_.push_back(candidate);
    if (best_.size() / 2 > count_) cut();
  }

  void cut() {
    const auto first_out = best_.begin() + static_cast<std::ptrdiff_t>(count_);
    std::nth_element(best_.begin(), first_out, best_.end());
    floor_ = first_out->score;
    floor_exponent_ = std::min(std::ilogb(floor_), 900);
    best_.erase(first_out, best_.end());
  }

  std::size_t count_;
  bool certain_;
  /// From a slope to the probability's derivative.
  Wide scale_;
  detail::Slopes slopes_;
  std::optional<detail::Slopes> toward_wanted_;
  double gap_ = 0, floor_ = 0;
  std::int64_t floor_exponent_ = -1100;
  std::vector<Candidate> best_;
};

TableEntry entry_of(const Network& network, const Table& table, std::size_t index) {
  TableEntry entry{table.kind,
                   {table.variable, static_cast<StateId>(index % table.rows.width)},
                   std::vector<Target>(table.parents.size()),
                   index,
                   table.rows.values[index]};
  for (std::size_t p = table.parents.size(), row = index / table.rows.width; p-- > 0;) {
    const std::size_t states = network[table.parents[p]].states.size();
    entry.conditions[p] = {table.parents[p], static_cast<StateId>(row % states)};
    row /= states;
  }
  return entry;
}

EntryEffect::Setting setting(detail::Responses& responses, std::size_t entry, double value) {
  value = std::clamp(value, 0.0, 1.0);
  const Odds odds = responses.at(entry, value);
  return {value, odds.total().is_zero() ? NAN : odds.probability().value};
}

/// For an entry whose slope is beyond a double's range, where the probability's derivative may not be.
double steep_derivative(detail::Responses& responses, std::size_t entry, Wide total) {
  const Odds low = responses.at(entry, 0), high = responses.at(entry, 1);
  const Wide up = high.yes * low.no / (total * total), down = low.yes * high.no / (total * total);
  if (up == down) return 0;
  return down < up ? (up * (1 - (down / up).value())).value() : -(down * (1 - (up / down).value())).value();
}

std::vector<EntryEffect> rank_entries(const Network& network, const std::vector<Table>& tables, const Odds& odds,
                                      const SensitivityRequest& request) {
  Ranking ranking(odds, request);
  for (std::size_t t = 0; t < tables.size(); ++t) ranking.offer(tables[t], t);
  const std::vector<Candidate> best = ranking.finish();
  std::vector<std::size_t> order(best.size()), ranks(best.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, [&](std::size_t a, std::size_t b) { return best[a] < best[b]; });
  for (std::size_t rank = 0; rank < order.size(); ++rank) ranks[order[rank]] = rank;

  std::vector<EntryEffect> effects(best.size());
  std::optional<detail::Responses> responses;
  for (std::size_t i = 0; i < best.size(); ++i) {
    const Table& table = tables[best[i].table];
    if (i == 0 || best[i].table != best[i - 1].table) responses.emplace(table.rows);
    EntryEffect& effect = effects[ranks[i]];
    effect.entry = entry_of(network, table, best[i].entry);
    ranking.set_derivatives(effect, best[i].slope);
    if (std::isinf(best[i].slope)) effect.derivative = steep_derivative(*responses, best[i].entry, odds.total());
    effect.lowered = setting(*responses, best[i].entry, effect.entry.value - request.step);
    effect.raised = setting(*responses, best[i].entry, effect.entry.value + request.step);
    if (request.wanted) effect.change = best[i].change;
  }
  return effects;
}

void check_request(const SensitivityRequest& request) {
  if (request.wanted && !(*request.wanted >= 0 && *request.wanted <= 1)) {
    throw InputError(fmt::format("the wanted probability is {}; expected a number from 0 to 1", *request.wanted));
  }
  if (!(request.step > 0 && request.step <= 1)) {
    throw InputError(fmt::format("the step is {}; expected a number above 0 and at most 1", request.step));
  }
}

}  // namespace

std::string to_string(const Network& network, const TableEntry& entry) {
  std::string text = "P(" + EventProbability{network, {entry.outcome}}.name();
  if (!entry.conditions.empty()) text += " | " + EventProbability{network, entry.conditions}.name();
  return text + (entry.kind == Kind::effect ? " alone)" : entry.kind == Kind::leak ? " | leak)" : ")");
}

Sensitivity sensitivity(const Network& network, Target target, const Evidence& evidence,
                        const SensitivityRequest& request, const Options& options) {
  detail::check_event(network, target);
  check_request(request);
  const detail::Context context = detail::resolve(network, evidence);
  const std::vector<bool> chosen = chosen_variables(network, evidence, request);
  const detail::Derivatives yes = derivatives(narrowed(context, target, true), detail::for_run(options, 0, 2));
  const detail::Derivatives no = derivatives(narrowed(context, target, false), detail::for_run(options, 1, 2));
  const Odds odds{yes.evidence, no.evidence};
  if (odds.total().is_zero()) detail::throw_impossible(network, evidence, options);

  std::vector<Table> tables;
  for (VariableId v = 0; v < network.size(); ++v) {
    if (chosen[v] && !yes.tables[v].empty()) add_tables(network, v, yes.tables[v].data(), no.tables[v].data(), tables);
  }
  return {{network, {target}, odds.probability()},
          request,
          rank_entries(network, tables, odds, request),
          log10_of_evidence(odds.total(), context)};
}

}  // namespace credence
