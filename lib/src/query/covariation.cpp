#include "query/covariation.hpp"

#include <algorithm>
#include <cmath>

namespace credence::detail {
namespace {

/// Terms stop here, so that sums of them stay finite; a slope that comes near counts as infinite.
constexpr double ceiling = 1e298, out_of_range = 1e288;

Odds operator+(const Odds& a, const Odds& b) { return {a.yes + b.yes, a.no + b.no}; }
Odds operator*(const Odds& odds, Wide factor) { return {odds.yes * factor, odds.no * factor}; }

Odds derivative(const Rows& rows, std::size_t entry) { return {rows.yes[entry], rows.no[entry]}; }

/// For each i below `count`, the sum of `term(j)` over every other j, without subtracting.
template <class Term>
auto all_but_one(std::size_t count, Term term) {
  using Value = decltype(term(0));
  std::vector<Value> terms(count), sums(count);
  Value before{}, after{};
  for (std::size_t i = 0; i < count; ++i) {
    sums[i] = before;
    terms[i] = term(i);
    before = before + terms[i];
  }
  for (std::size_t i = count; i-- > 0;) {
    sums[i] = sums[i] + after;
    after = after + terms[i];
  }
  return sums;
}

}  // namespace

bool Slopes::all_below(const Rows& row, std::int64_t exponent) const {
  std::int64_t yes = Wide().exponent(), no = yes;
  for (std::size_t i = 0; i < row.width; ++i) {
    yes = std::max(yes, row.yes[i].exponent());
    no = std::max(no, row.no[i].exponent());
  }
  // Two mantissas are each below 2, and a slope is the difference of two terms.
  return std::max(yes + of_yes_.exponent(), no + of_no_.exponent()) + 3 < exponent;
}

Slopes::Term Slopes::term(Wide yes, Wide no) const {
  yes *= of_yes_;
  no *= of_no_;
  if (const Wide larger = std::max(yes, no); Wide(ceiling) < larger) {
    yes *= ceiling / larger;
    no *= ceiling / larger;
  }
  const double plus = yes.value(), minus = no.value();
  return {plus - minus, plus + minus};
}

std::span<const double> Slopes::along(const Rows& row) {
  const std::size_t largest = std::ranges::max_element(row.values) - row.values.begin();
  terms_.resize(row.width);
  slopes_.resize(row.width);
  // Sums without the largest entry: taking it out of a total would cancel what the small ones add.
  Term weighted, plain;
  double mass = 0;
  for (std::size_t i = 0; i < row.width; ++i) {
    const Term own = terms_[i] = term(row.yes[i], row.no[i]);
    if (i == largest) continue;
    weighted = {weighted.net + row.values[i] * own.net, weighted.gross + row.values[i] * own.gross};
    plain = {plain.net + own.net, plain.gross + own.gross};
    mass += row.values[i];
  }
  for (std::size_t i = 0; i < row.width; ++i) {
    const Term own = terms_[i], top = terms_[largest];
    const double in = row.values[largest], out = row.values[i];
    Term others = mass == 0 ? plain : weighted;
    double total = mass == 0 ? static_cast<double>(row.width - 1) : mass;
    if (i != largest) {
      others = {weighted.net - out * own.net + in * top.net, weighted.gross - out * own.gross + in * top.gross};
      total = mass - out + in;
    }
    const double slope = own.net - others.net / total;
    const bool noise = std::abs(slope) <= rounding * (own.gross + others.gross / total);
    slopes_[i] = noise ? 0 : std::abs(slope) > out_of_range ? slope * HUGE_VAL : slope;
  }
  return slopes_;
}

Responses::Responses(const Rows& table) : table_(table), row_(table.count()) {
  other_rows_ = all_but_one(table.count(), [&](std::size_t r) {
    const Rows row = table.row(r);
    Odds sum;
    for (std::size_t i = 0; i < row.width; ++i) {
      if (row.values[i] > 0) sum = sum + derivative(row, i) * row.values[i];
    }
    return sum;
  });
}

void Responses::enter(std::size_t r) {
  row_ = r;
  const Rows row = table_.row(r);
  const auto masses = all_but_one(row.width, [&](std::size_t i) { return row.values[i]; });
  const auto plain = all_but_one(row.width, [&](std::size_t i) { return derivative(row, i); });
  other_entries_ = all_but_one(row.width, [&](std::size_t i) { return derivative(row, i) * row.values[i]; });
  for (std::size_t i = 0; i < row.width; ++i) {
    other_entries_[i] =
        masses[i] > 0 ? other_entries_[i] * (Wide(1) / masses[i]) : plain[i] * (1 / static_cast<double>(row.width - 1));
  }
}

Odds Responses::at(std::size_t entry, double value) {
  if (entry / table_.width != row_) enter(entry / table_.width);
  return other_rows_[row_] + derivative(table_, entry) * value + other_entries_[entry % table_.width] * (1 - value);
}

}  // namespace credence::detail
