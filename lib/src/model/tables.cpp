#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>

#include "model/family.hpp"
#include "model/names.hpp"

namespace credence::detail {
namespace {

using Layout = TableDraft::Layout;

std::optional<std::string> check_counts(std::span<double> row) {
  double sum = 0;
  for (double& count : row) {
    if (!(count >= 0)) return fmt::format("holds {}; a count is 0 or more", count);
    count = std::abs(count);  // -0
    sum += count;
  }
  if (sum > 0 && std::isfinite(sum)) return std::nullopt;
  return fmt::format("has counts that sum to {}; expected a finite sum above 0", sum);
}

/// Puts a drafted table, in any layout, into row order, and checks each row where its line is known.
class TableBuilder {
 public:
  TableBuilder(const Family& family, std::size_t rows, VariableDraft& draft)
      : family_(family),
        problems_(family.problems),
        draft_(draft),
        rows_(rows),
        width_(family.child.size()),
        out_(draft.counts ? draft.variable.counts : draft.variable.table) {}

  void build() {
    TableDraft& table = *draft_.table;
    if (table.layout == Layout::keyed || table.layout == Layout::indexed) return keyed(table);
    if (table.layout == Layout::listed) return listed(table);
    flat(table);
  }

 private:
  std::span<double> row(std::size_t index) { return std::span(out_).subspan(index * width_, width_); }

  /// "the row for Rain=yes, Season=dry"
  std::string describe(std::size_t index) const {
    std::vector<std::string> states(family_.parents.size());
    for (std::size_t i = states.size(); i-- > 0; index /= family_.parents[i]->size()) {
      const Variable& parent = family_.parents[i]->variable();
      states[i] = parent.name + "=" + parent.states[index % parent.states.size()];
    }
    return states.empty() ? "the row" : "the row for " + list_names(states);
  }

  std::string rows_expected() const {
    if (family_.parents.empty()) return "one row, as it has no parents";
    return fmt::format("{}, one for each combination of the states of {}", counted(rows_, "row"),
                       list_names(draft_.variable.parents));
  }

  std::optional<std::string> settle(std::span<double> numbers) const {
    return draft_.counts ? check_counts(numbers) : settle_probabilities(numbers);
  }

  void put(const TableDraft::Row& given, std::size_t index, std::span<double> target) {
    if (!place_row(family_, given, draft_.counts, target)) return;
    if (const auto fault = settle(target)) {
      problems_.add(given.line, "{}: {} {}", family_.name(), describe(index), *fault);
    }
  }

  void listed(const TableDraft& table) {
    if (table.size() != rows_) {
      return problems_.add(table.line, "{}: the table has {}; expected {}", family_.name(),
                           counted(table.size(), "row"), rows_expected());
    }
    out_.resize(rows_ * width_);
    for (std::size_t r = 0; r < rows_; ++r) put(table[r], r, row(r));
  }

  void flat(TableDraft& table) {
    const std::size_t given = table.numbers.size();
    std::size_t stride = width_;  // from one row's first number in the file to the next's
    if (table.layout == Layout::flat_last_optional && given == rows_ * (width_ - 1)) {
      stride = width_ - 1;
      complete_rows(table.numbers);
    } else if (given != rows_ * width_) {
      return problems_.add(table.line, "{}: the table has {}; expected {}: {} in {}", family_.name(),
                           counted(given, "number"), rows_ * width_, counted(width_, "state"), rows_expected());
    } else if (table.layout == Layout::flat_child_slowest) {
      stride = 1;
      out_.resize(given);
      for (std::size_t i = 0; i < given; ++i) out_[i % rows_ * width_ + i / rows_] = table.numbers[i];
    } else {
      out_ = std::move(table.numbers);
    }
    for (std::size_t r = 0; r < rows_; ++r) {
      if (const auto fault = settle(row(r))) {
        problems_.add(table.line_of_number(r * stride), "{}: {} {}", family_.name(), describe(r), *fault);
      }
    }
  }

  void complete_rows(std::span<const double> numbers) {
    out_.resize(rows_ * width_);
    for (std::size_t r = 0; r < rows_; ++r) {
      const auto given = numbers.subspan(r * (width_ - 1), width_ - 1);
      std::ranges::copy(given, row(r).begin());
      const double rest = 1 - std::accumulate(given.begin(), given.end(), 0.0);
      constexpr double rounding = 1e-15;  // a state that the file rules out must stay impossible
      row(r).back() = rest > rounding ? rest : 0;
    }
  }

  std::optional<std::size_t> state_at(const StateIndex& parent, std::string_view key, Line line) {
    std::size_t place = 0;
    const auto [end, error] = std::from_chars(key.data(), key.data() + key.size(), place);
    if (error == std::errc() && end == key.data() + key.size() && place < parent.size()) return place;
    problems_.add(line, "{}: '{}' is not the number of a state of {}; expected 0 to {}", family_.name(), excerpt(key),
                  parent.variable().name, parent.size() - 1);
    return std::nullopt;
  }

  std::optional<std::size_t> index_of(const TableDraft::Row& given, Layout layout) {
    if (given.keys.size() != family_.parents.size()) {
      problems_.add(given.line, "{}: a row is listed under {}; expected {}", family_.name(),
                    counted(given.keys.size(), "state"),
                    family_.parents.empty() ? "none, as it has no parents"
                                            : "one for each of " + list_names(draft_.variable.parents));
      return std::nullopt;
    }
    std::size_t index = 0;
    for (std::size_t i = 0; i < given.keys.size(); ++i) {
      const StateIndex& parent = *family_.parents[i];
      const auto state = layout == Layout::indexed
                             ? state_at(parent, given.keys[i], given.line)
                             : parent.require(given.keys[i], given.line, draft_.variable, problems_);
      if (!state) return std::nullopt;
      index = index * parent.size() + *state;
    }
    return index;
  }

  void keyed(const TableDraft& table) {
    // A table that cannot be whole is still checked, but takes no memory.
    const bool whole = draft_.default_row || table.size() >= rows_;
    out_.resize(whole ? rows_ * width_ : width_);
    std::vector<bool> seen(rows_);
    bool keys_known = true;
    for (std::size_t r = 0; r < table.size(); ++r) {
      const TableDraft::Row given = table[r];
      const auto index = index_of(given, table.layout);
      if (!index) {
        keys_known = false;
      } else if (seen[*index]) {
        problems_.add(given.line, "{}: {} is given twice", family_.name(), describe(*index));
      } else {
        seen[*index] = true;
        put(given, *index, row(whole ? *index : 0));
      }
    }
    if (draft_.default_row) return fill_in((*draft_.default_row)[0], seen);
    if (keys_known) report_missing(table.line, seen);
  }

  void fill_in(const TableDraft::Row& given, const std::vector<bool>& seen) {
    std::vector<double> numbers(width_);
    if (!place_row(family_, given, draft_.counts, numbers)) return;
    if (const auto fault = settle(numbers)) problems_.add(given.line, "{}: the default row {}", family_.name(), *fault);
    for (std::size_t r = 0; r < rows_; ++r) {
      if (!seen[r]) std::ranges::copy(numbers, row(r).begin());
    }
  }

  void report_missing(Line line, const std::vector<bool>& seen) {
    const auto first = std::find(seen.begin(), seen.end(), false);
    if (first == seen.end()) return;
    const auto more = static_cast<std::size_t>(std::count(first + 1, seen.end(), false));
    problems_.add(line, "{}: {} is missing{}", family_.name(), describe(first - seen.begin()),
                  more ? fmt::format(", and {} more of its {} rows", more, rows_) : "");
  }

  const Family& family_;
  Problems& problems_;
  VariableDraft& draft_;
  std::size_t rows_, width_;
  std::vector<double>& out_;
};

std::vector<double> means(std::vector<double> counts, std::size_t width) {
  for (std::size_t at = 0; at < counts.size(); at += width) {
    const auto row = std::span(counts).subspan(at, width);
    const double sum = std::accumulate(row.begin(), row.end(), 0.0);
    for (double& count : row) count /= sum;
  }
  return counts;
}

}  // namespace

void build_table(const Family& family, std::size_t rows, VariableDraft& draft) {
  Variable& variable = draft.variable;
  if (!draft.table) {  // built in code
    draft.counts = !variable.counts.empty();
    draft.table.emplace();
    draft.table->layout = Layout::flat;
    draft.table->numbers = std::move(draft.counts ? variable.counts : variable.table);
  }
  const std::size_t before = family.problems.count();
  TableBuilder(family, rows, draft).build();
  draft.table.reset();
  if (draft.counts && family.problems.count() == before) variable.table = means(variable.counts, family.child.size());
}

}  // namespace credence::detail
