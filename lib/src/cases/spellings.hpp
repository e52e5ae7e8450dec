#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "credence/variable.hpp"

namespace credence::detail {

/// The bytes of a cell up to and including the next separator, if there are no more than 16. Made without a branch,
/// since the lengths of cells follow no pattern.
struct CellKey {
  std::uint64_t front = 0, back = 0;
  bool operator==(const CellKey&) const = default;
};

struct ShortCell {
  CellKey key;
  /// Without the separator; 16 if the cell is too long for a key.
  std::size_t size;

  static constexpr std::size_t too_long = 16;

  /// Reads 16 bytes.
  ShortCell(const char* text, char separator) {
    static_assert(std::endian::native == std::endian::little);
    constexpr std::uint64_t ones = 0x0101010101010101, tops = ones << 7, last = 1ULL << 63;
    std::uint64_t front = 0, back = 0;
    std::memcpy(&front, text, 8);
    std::memcpy(&back, text + 8, 8);
    // The lowest bit of each result is the top bit of the first byte that is the separator.
    const auto find = [pattern = ones * static_cast<unsigned char>(separator)](std::uint64_t word) {
      return ((word ^ pattern) - ones) & ~(word ^ pattern) & tops;
    };
    const std::uint64_t in_front = find(front), in_back = find(back), goes_on = -std::uint64_t{in_front == 0};
    key = {front & (in_front ^ (in_front - 1)), back & (in_back ^ (in_back - 1)) & goes_on};
    const std::uint64_t rest = 1 + std::countr_zero(in_back | last) / 8 + (in_back == 0);
    size = static_cast<unsigned>(std::countr_zero(in_front | last)) / 8 + (goes_on & rest);
  }
};

/// The ways in which one column has been seen to write its states, byte for byte. A spelling takes the slow road of
/// unquoting, trimming and matching once, however loose it is.
class Spellings {
 public:
  static constexpr StateId unknown = -2;

  /// `most` bounds the memory for a column of measurements, which never repeat.
  explicit Spellings(std::size_t most) : most_(most) {}

  StateId find(const CellKey& key) const {
    for (std::size_t slot = home(key);; slot = (slot + 1) & (slots_.size() - 1)) {
      if (slots_[slot].key == key || slots_[slot].state == unknown) return slots_[slot].state;
    }
  }
  StateId find(std::string_view long_cell) const;

  void add(const CellKey& key, StateId state);
  void add(std::string_view long_cell, StateId state);

 private:
  struct Slot {
    CellKey key{};
    StateId state = unknown;
  };

  std::size_t home(const CellKey& key) const { return ((key.front + key.back * 0x9E3779B1) * multiplier_) >> shift_; }
  bool place(const Slot& slot);
  bool rebuild();

  std::vector<Slot> slots_ = std::vector<Slot>(2);
  std::uint64_t multiplier_ = 0x9E3779B97F4A7C15;
  int shift_ = 63;
  std::size_t count_ = 0, most_;
  std::map<std::string, StateId, std::less<>> long_cells_;
};

}  // namespace credence::detail
