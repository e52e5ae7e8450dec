#include "cases/spellings.hpp"

#include <utility>

namespace credence::detail {

StateId Spellings::find(std::string_view long_cell) const {
  const auto found = long_cells_.find(long_cell);
  return found == long_cells_.end() ? unknown : found->second;
}

void Spellings::add(std::string_view long_cell, StateId state) {
  constexpr std::size_t longest = 1000;
  if (long_cells_.size() < most_ && long_cell.size() <= longest) long_cells_.emplace(long_cell, state);
}

/// A small table is rebuilt until no two keys collide: a second probe is a mispredicted branch.
void Spellings::add(const CellKey& key, StateId state) {
  constexpr std::size_t small = 16, most_tries = 20;
  if (count_ == most_) return;
  bool clean = place({key, state});
  if (4 * ++count_ > slots_.size()) {
    --shift_;
    clean = rebuild();
  }
  for (std::size_t tries = 0; !clean && count_ <= small && tries < most_tries; ++tries) {
    multiplier_ *= 0xD1342543DE82EF95;
    clean = rebuild();
  }
}

/// False if the key's own slot was taken.
bool Spellings::place(const Slot& slot) {
  std::size_t at = home(slot.key);
  while (slots_[at].state != unknown) at = (at + 1) & (slots_.size() - 1);
  slots_[at] = slot;
  return at == home(slot.key);
}

bool Spellings::rebuild() {
  bool clean = true;
  for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(std::size_t{1} << (64 - shift_)))) {
    if (slot.state != unknown) clean = place(slot) && clean;
  }
  return clean;
}

}  // namespace credence::detail
