#include <algorithm>
#include <array>
#include <numeric>

#include "model/family.hpp"
#include "model/names.hpp"
#include "model/parametric.hpp"

namespace credence::detail {
namespace {

/// Of two states such as yes and no, the one that says that something is so.
std::optional<std::size_t> affirmative_state(const Variable& variable) {
  if (variable.states.size() != 2) return std::nullopt;
  const std::optional<bool> first = to_truth(variable.states[0]), second = to_truth(variable.states[1]);
  if (!first || !second || first == second) return std::nullopt;
  return *first ? 0 : 1;
}

bool check_ranking(const Family& family, std::vector<StateId> ranking, Line line) {
  std::vector<StateId> all(family.child.size());
  std::iota(all.begin(), all.end(), 0);
  std::ranges::sort(ranking);
  if (ranking == all) return true;
  family.problems.add(line, "{}: the ranking must list each of {} once, from the weakest (no effect) to the strongest",
                      family.name(), list_names(family.child.variable().states));
  return false;
}

/// Turns a noisy-OR or noisy-MAX, as a file states it, into rows in the order of the states.
class NoisyBuilder {
 public:
  NoisyBuilder(const Family& family, const VariableDraft& draft)
      : family_(family), problems_(family.problems), draft_(*draft.noisy), line_(draft.table_line) {}

  NoisyMax build() {
    if (!(draft_.is_or ? rank_by_effect() : rank_by_list())) return {};
    for (std::size_t i = 0; i < family_.parents.size(); ++i) add_cause(*family_.parents[i], draft_.causes[i]);
    noisy_.leak = no_effect(1);
    if (draft_.leak.size() > 0) put(draft_.leak[0], "the leak", noisy_.leak);
    return std::move(noisy_);
  }

 private:
  const Variable& child() const { return family_.child.variable(); }

  bool rank_by_effect() {
    if (family_.child.size() != 2) {
      problems_.add(line_, "{}: a noisy-OR has 2 states, not {}; use noisy_max", child().name, family_.child.size());
      return false;
    }
    const auto effect = draft_.effect.empty() ? affirmative_state(child())
                                              : family_.child.require(draft_.effect, line_, child(), problems_);
    if (!effect && draft_.effect.empty()) {
      problems_.add(line_, "{}: say which state the causes bring about, as in 'effect: {}'", child().name,
                    child().states[0]);
    }
    if (effect) noisy_.ranking = {static_cast<StateId>(1 - *effect), static_cast<StateId>(*effect)};
    return effect.has_value();
  }

  bool rank_by_list() {
    for (const std::string_view name : draft_.ranking) {
      const auto state = family_.child.require(name, line_, child(), problems_);
      if (!state) return false;
      noisy_.ranking.push_back(static_cast<StateId>(*state));
    }
    return check_ranking(family_, noisy_.ranking, line_);
  }

  std::vector<double> no_effect(std::size_t rows) const {
    std::vector<double> numbers(rows * family_.child.size());
    for (std::size_t r = 0; r < rows; ++r) numbers[r * family_.child.size() + noisy_.ranking[0]] = 1;
    return numbers;
  }

  void put(const TableDraft::Row& given, std::string_view what, std::span<double> row) {
    if (draft_.is_or) {
      const double p = given.numbers[0];
      if (p < 0 || p > 1) return problems_.add(given.line, "{}: {} is {}; expected 0 to 1", child().name, what, p);
      row[noisy_.ranking[0]] = 1 - p;
      row[noisy_.ranking[1]] = p;
    } else if (!place_row(family_, given, false, row)) {
      return;
    }
    if (const auto fault = settle_probabilities(row))
      problems_.add(given.line, "{}: {} {}", child().name, what, *fault);
  }

  std::optional<std::size_t> active_state(const StateIndex& cause, const TableDraft::Row& given) {
    if (!given.keys.empty()) return cause.require(given.keys[0], given.line, child(), problems_);
    const auto state = affirmative_state(cause.variable());
    if (!state) {
      problems_.add(given.line, "{}: say in which state {} acts, as in '{}: {{{}: {}}}'", child().name,
                    cause.variable().name, cause.variable().name, cause.variable().states[0], given.numbers[0]);
    }
    return state;
  }

  void add_cause(const StateIndex& cause, const TableDraft& rows) {
    std::vector<double>& effects = noisy_.effects.emplace_back(no_effect(cause.size()));
    std::vector<bool> seen(cause.size());
    for (std::size_t r = 0; r < rows.size(); ++r) {
      const auto state = active_state(cause, rows[r]);
      if (!state) continue;
      const std::string what =
          fmt::format("the effect of {}={}", cause.variable().name, cause.variable().states[*state]);
      if (seen[*state]) problems_.add(rows[r].line, "{}: {} is given twice", child().name, what);
      seen[*state] = true;
      put(rows[r], what, std::span(effects).subspan(*state * family_.child.size(), family_.child.size()));
    }
  }

  const Family& family_;
  Problems& problems_;
  const NoisyDraft& draft_;
  Line line_;
  NoisyMax noisy_;
};

void check_rows(const Family& family, std::span<double> numbers, std::size_t rows, const std::string& what) {
  const std::size_t width = family.child.size();
  if (numbers.size() != rows * width) {
    return family.problems.add(0, "{}: {} has {}; expected {}", family.name(), what, counted(numbers.size(), "number"),
                               rows * width);
  }
  for (std::size_t r = 0; r < rows; ++r) {
    if (const auto fault = settle_probabilities(numbers.subspan(r * width, width))) {
      family.problems.add(0, "{}: a row of {} {}", family.name(), what, *fault);
    }
  }
}

/// For one that was built in code.
void check(const Family& family, NoisyMax& noisy) {
  check_ranking(family, noisy.ranking, 0);
  check_rows(family, noisy.leak, 1, "the leak");
  if (noisy.effects.size() != family.parents.size()) {
    return family.problems.add(0, "{}: the noisy-MAX has {}; expected {}, one for each parent", family.name(),
                               counted(noisy.effects.size(), "effect"), family.parents.size());
  }
  for (std::size_t i = 0; i < family.parents.size(); ++i) {
    check_rows(family, noisy.effects[i], family.parents[i]->size(),
               "the effect of " + family.parents[i]->variable().name);
  }
}

}  // namespace

void build_noisy_max(const Family& family, VariableDraft& draft) {
  if (draft.noisy) {
    draft.variable.noisy_max = NoisyBuilder(family, draft).build();
  } else {
    check(family, *draft.variable.noisy_max);
  }
}

}  // namespace credence::detail
