#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace credence::detail {

/// Numbers lists of integers in the order in which they first come, and stores each once, end to end.
template <class T>
class Distinct {
 public:
  std::size_t size() const { return ends_.size() - 1; }
  std::span<const T> operator[](std::size_t id) const { return {items_.data() + ends_[id], ends_[id + 1] - ends_[id]}; }
  const std::vector<T>& items() const { return items_; }
  double bytes() const { return sizeof(T) * items_.capacity() + 8.0 * (ends_.capacity() + slots_.size()); }

  /// The list's number, which is the former size() if it is new.
  std::uint32_t add(std::span<const T> list) {
    if (2 * size() >= slots_.size()) grow();
    const auto hash = static_cast<std::uint32_t>(
        std::hash<std::string_view>()({reinterpret_cast<const char*>(list.data()), list.size_bytes()}));
    Slot& slot = probe(hash, [&](const Slot& s) { return s.hash == hash && std::ranges::equal((*this)[s.id], list); });
    if (slot.id == vacant) {
      slot = {hash, static_cast<std::uint32_t>(size())};
      items_.insert(items_.end(), list.begin(), list.end());
      ends_.push_back(items_.size());
    }
    return slot.id;
  }

 private:
  static constexpr std::uint32_t vacant = ~std::uint32_t{0};
  struct Slot {
    std::uint32_t hash = 0, id = vacant;
  };

  template <class Matches>
  Slot& probe(std::uint32_t hash, Matches matches) {
    for (std::size_t at = hash;; ++at) {
      Slot& slot = slots_[at & (slots_.size() - 1)];
      if (slot.id == vacant || matches(slot)) return slot;
    }
  }

  void grow() {
    std::vector<Slot> old(std::max<std::size_t>(16, 2 * slots_.size()));
    old.swap(slots_);
    for (const Slot& slot : old) {
      if (slot.id != vacant) probe(slot.hash, [](const Slot& /*other*/) { return false; }) = slot;
    }
  }

  std::vector<T> items_;
  std::vector<std::size_t> ends_{0};
  std::vector<Slot> slots_;
};

}  // namespace credence::detail
