#include "model/draft.hpp"

#include <algorithm>

namespace credence::detail {

TableDraft::Row TableDraft::operator[](std::size_t row) const {
  const Start from = starts_[row];
  const Start to = row + 1 < starts_.size() ? starts_[row + 1] : here(0);
  return {from.line, std::span(keys).subspan(from.key, to.key - from.key),
          std::span(labels).subspan(from.label, to.label - from.label),
          std::span(numbers).subspan(from.number, to.number - from.number)};
}

Line TableDraft::line_of_number(std::size_t index) const {
  const auto after = std::ranges::upper_bound(starts_, index, {}, &Start::number);
  return after == starts_.begin() ? line : (after - 1)->line;
}

bool is_increasing(std::span<const double> numbers) {
  return std::ranges::adjacent_find(numbers, std::greater_equal()) == numbers.end();
}

}  // namespace credence::detail
