#pragma once

#include <span>
#include <vector>

#include "query/analysis.hpp"

// One entry of a row moves, and the others keep their proportions, or share alike if they are all 0. The weight of any
// evidence is then linear in that entry (Castillo, Gutiérrez and Hadi 1997).

namespace credence::detail {

/// Rows of probabilities, with the derivatives of a target's Odds by each entry taken alone.
struct Rows {
  std::span<const double> values;
  const Wide *yes, *no;
  std::size_t width;

  std::size_t count() const { return values.size() / width; }
  Rows row(std::size_t r) const { return {values.subspan(r * width, width), yes + r * width, no + r * width, width}; }
};

/// The slopes of `of_yes * yes - of_no * no` along the entries of a row. In doubles, since every row needs them.
class Slopes {
 public:
  Slopes(Wide of_yes, Wide of_no) : of_yes_(of_yes), of_no_(of_no) {}

  /// Quickly tells most rows in which every slope is smaller than 2^exponent.
  bool all_below(const Rows& row, std::int64_t exponent) const;
  /// One per entry, until the next call. Exactly 0 where there is only rounding, and infinite beyond a double's range.
  std::span<const double> along(const Rows& row);

 private:
  /// A difference, and the size of its two terms.
  struct Term {
    double net = 0, gross = 0;
  };
  Term term(Wide yes, Wide no) const;

  Wide of_yes_, of_no_;
  std::vector<Term> terms_;
  std::vector<double> slopes_;
};

/// The exact Odds at any value of one entry, from sums alone, so that an outcome that becomes impossible has weight 0.
/// Entries of the same row are best asked about one after another.
class Responses {
 public:
  /// The rows are a whole table: every term of the Odds has exactly one of their entries as a factor.
  explicit Responses(const Rows& table);

  Odds at(std::size_t entry, double value);

 private:
  void enter(std::size_t row);

  Rows table_;
  std::vector<Odds> other_rows_;
  std::size_t row_;
  /// Per entry of the current row: the mean derivative by the others.
  std::vector<Odds> other_entries_;
};

}  // namespace credence::detail
