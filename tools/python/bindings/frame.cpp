#include "frame.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <unordered_map>

#include "credence/error.hpp"

namespace credence::python {
namespace {

/// Remembers what the texts of one column stand for. One of up to 16 bytes costs a multiplication and a comparison.
class TextStates {
 public:
  explicit TextStates(CellReader reader) : reader_(std::move(reader)) {}

  /// `limit` is the end of the memory that holds the text.
  StateId find(const char* text, std::size_t size, const char* limit) {
    if (size > sizeof(Key) || limit - text < std::ssize(masks) / 2) return look_up({text, size});
    Key key{}, mask{};
    std::memcpy(&key, text, sizeof key);
    std::memcpy(&mask, masks.data() + sizeof mask - size, sizeof mask);
    key = {key.low & mask.low, key.high & mask.high};
    Slot& slot = slots_[((key.low ^ key.high * 31) * 0x9E3779B97F4A7C15) >> 56];
    if (slot.key != key || slot.size != static_cast<int>(size))
      slot = {key, static_cast<int>(size), look_up({text, size})};
    return slot.state;
  }

 private:
  struct Key {
    std::uint64_t low, high;
    bool operator==(const Key&) const = default;
  };
  struct Slot {
    Key key{};
    int size = -1;
    StateId state = unobserved;
  };
  struct Hash : std::hash<std::string_view> {
    using is_transparent = void;
  };
  static constexpr std::array<signed char, 2 * sizeof(Key)> masks{-1, -1, -1, -1, -1, -1, -1, -1,
                                                                  -1, -1, -1, -1, -1, -1, -1, -1};
  static constexpr std::size_t most_remembered = 1 << 16;

  StateId look_up(std::string_view text) {
    if (const auto found = known_.find(text); found != known_.end()) return found->second;
    const StateId state = reader_.text(text);
    if (known_.size() < most_remembered) known_.emplace(text, state);
    return state;
  }

  CellReader reader_;
  std::array<Slot, 256> slots_{};
  std::unordered_map<std::string, StateId, Hash, std::equal_to<>> known_;
};

/// Each cell's place in a shorter list of the objects, which may still hold repeats.
nb::object by_identity(const nb::list& cells) {
  std::array<std::pair<PyObject*, std::int64_t>, 1024> slots{};
  std::vector<std::int64_t> places;
  places.reserve(cells.size());
  nb::list objects;
  for (const nb::handle cell : cells) {
    auto& slot = slots[(reinterpret_cast<std::uintptr_t>(cell.ptr()) * 0x9E3779B97F4A7C15) >> 54];
    if (slot.first != cell.ptr()) {
      slot = {cell.ptr(), objects.size()};
      objects.append(cell);
    }
    places.push_back(slot.second);
  }
  return nb::make_tuple(array_of(std::move(places)), objects);
}

}  // namespace

template <class StateAt>
void Frame::add(VariableId variable, std::size_t cells, StateAt state_at) {
  if (cells != rows_) throw nb::value_error("a column does not fit its frame");
  if (std::ranges::count(variables_, variable) > 0) throw InputError(network_[variable].name + " has two columns");
  variables_.push_back(variable);
  columns_.emplace_back([state_at](std::size_t& row, std::size_t end, StateId* out, std::size_t stride) mutable {
    std::size_t at = row;
    try {
      for (; at < end; ++at, out += stride) *out = state_at(at);
    } catch (...) {
      row = at;
      throw;
    }
  });
}

template <class Code>
void Frame::add_codes(VariableId variable, Vector<Code> codes, const nb::list& values) {
  // A value that is no state is a fault only in a row that has it.
  constexpr StateId faulty = unobserved - 1;
  const CellReader reader(network_, variable);
  std::vector<StateId> states{unobserved};
  std::unordered_map<std::size_t, std::string> faults;
  for (const nb::handle value : values) {
    try {
      states.push_back(state_of(reader, value));
    } catch (const InputError& error) {
      faults.emplace(states.size(), error.what());
      states.push_back(faulty);
    }
  }
  add(variable, codes.size(), [codes, states, faults](std::size_t row) {
    const auto place = static_cast<std::size_t>(codes.data()[row] + 1);
    if (states.at(place) == faulty) throw InputError(faults.at(place));
    return states[place];
  });
}

void Frame::add_numbers(VariableId variable, const Vector<double>& numbers) {
  add(variable, numbers.size(), [numbers, reader = CellReader(network_, variable)](std::size_t row) {
    return reader.number(numbers.data()[row]);
  });
}

void Frame::add_text(VariableId variable, const Vector<std::int64_t>& ends, const Vector<std::uint8_t>& bytes,
                     const Vector<bool>& missing) {
  if (ends.size() != missing.size() + 1) throw nb::value_error("a column's ends do not fit its cells");
  const auto* const text = reinterpret_cast<const char*>(bytes.data());
  add(variable, missing.size(),
      [ends, bytes, missing, text, limit = text + bytes.size(),
       states = TextStates(CellReader(network_, variable))](std::size_t row) mutable {
        const std::int64_t* const cell = ends.data() + row;
        return missing.data()[row] ? unobserved : states.find(text + cell[0], cell[1] - cell[0], limit);
      });
}

void Frame::read(std::size_t first, std::size_t most, Cases& cases) {
  constexpr std::size_t tile = 256;  // rows whose cells stay in the cache from one column to the next
  const std::size_t width = columns_.size(), end = std::min(rows_, first + most);
  cases.columns = variables_;
  cases.rows = end - first;
  cases.states.resize(cases.rows * width);
  for (std::size_t top = first; top < end; top += tile) {
    for (std::size_t c = 0; c < width; ++c) {
      std::size_t row = top;
      try {
        columns_[c](row, std::min(end, top + tile), &cases.states[(top - first) * width + c], width);
      } catch (const InputError& error) {
        throw InputError("the row at position " + std::to_string(row) + ": " + error.what());
      }
    }
  }
}

void bind_frame(nb::module_& module) {
  module.def("by_identity", by_identity);
  nb::class_<Frame>(module, "Frame")
      .def(nb::init<Network, std::size_t>())
      .def("add_codes", &Frame::add_codes<std::int64_t>, nb::arg(), nb::arg(), nb::arg())
      .def("add_codes", &Frame::add_codes<std::int8_t>, nb::arg(), nb::arg().noconvert(), nb::arg())
      .def("add_numbers", &Frame::add_numbers)
      .def("add_text", &Frame::add_text);
}

}  // namespace credence::python
