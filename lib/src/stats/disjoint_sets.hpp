#pragma once

#include <cstdint>
#include <numeric>
#include <vector>

namespace credence::detail {

/// Groups of the numbers below a size, each known by one member: its leader.
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t size) : leaders_(size) { reset(); }

  void reset() { std::iota(leaders_.begin(), leaders_.end(), 0); }
  std::uint32_t leader(std::uint32_t member) {
    while (leaders_[member] != member) member = leaders_[member] = leaders_[leaders_[member]];
    return member;
  }
  /// The leader of `kept` leads both groups.
  void join(std::uint32_t kept, std::uint32_t other) { leaders_[leader(other)] = leader(kept); }

 private:
  std::vector<std::uint32_t> leaders_;
};

}  // namespace credence::detail
