#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

namespace credence::detail {

/// Gives tables their places in an arena, first fit, before the arena exists.
class ArenaLayout {
 public:
  std::size_t take(std::size_t entries) {
    if (entries < small) return take_small(entries);
    entries = padded(entries);
    const auto gap = std::ranges::find_if(gaps_, [&](const Gap& g) { return g.end - g.begin >= entries; });
    if (gap == gaps_.end()) {
      end_ += entries;
      peak_ = std::max(peak_, end_);
      return end_ - entries;
    }
    const std::size_t offset = gap->begin;
    gap->begin += entries;
    if (gap->begin == gap->end) gaps_.erase(gap);
    return offset;
  }

  void release(std::size_t offset, std::size_t entries) {
    if (entries < small) return;
    Gap freed{offset, offset + padded(entries)};
    auto next = std::ranges::find_if(gaps_, [&](const Gap& g) { return g.end >= offset; });
    while (next != gaps_.end() && next->begin <= freed.end) {
      freed = {std::min(freed.begin, next->begin), std::max(freed.end, next->end)};
      next = gaps_.erase(next);
    }
    if (freed.end == end_) {
      end_ = freed.begin;
    } else {
      gaps_.insert(next, freed);
    }
  }

  std::size_t peak() const { return peak_; }

 private:
  struct Gap {
    std::size_t begin, end;
  };
  /// Tables below this size are not worth taking back; they share pages.
  static constexpr std::size_t small = 32, page = 512;

  /// To whole cache lines.
  static std::size_t padded(std::size_t entries) { return (entries + 7) / 8 * 8; }

  std::size_t take_small(std::size_t entries) {
    if (page_.end - page_.begin < entries) {
      page_.begin = take(page);
      page_.end = page_.begin + page;
    }
    page_.begin += entries;
    return page_.begin - entries;
  }

  std::vector<Gap> gaps_;
  Gap page_{0, 0};
  std::size_t end_ = 0, peak_ = 0;
};

}  // namespace credence::detail
