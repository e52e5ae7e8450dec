#pragma once

#include "bindings.hpp"
#include "credence/batch.hpp"

namespace credence::python {

/// The columns of a DataFrame, read in place. They turn into cases block by block, without the GIL.
class Frame {
 public:
  Frame(Network network, std::size_t rows) : network_(std::move(network)), rows_(rows) {}
  Frame(const Frame&) = delete;
  Frame& operator=(const Frame&) = delete;

  /// Each code is a place in `values`, or -1 for a missing one.
  template <class Code>
  void add_codes(VariableId variable, Vector<Code> codes, const nb::list& values);
  void add_numbers(VariableId variable, const Vector<double>& numbers);
  /// Arrow's layout for text: cell i is bytes[ends[i]] up to bytes[ends[i + 1]], and is missing where `missing` says
  /// so.
  void add_text(VariableId variable, const Vector<std::int64_t>& ends, const Vector<std::uint8_t>& bytes,
                const Vector<bool>& missing);

  std::size_t rows() const { return rows_; }
  std::size_t columns() const { return columns_.size(); }
  /// Replaces `cases` with the rows from `first`, `most` at most.
  void read(std::size_t first, std::size_t most, Cases& cases);

 private:
  /// Writes the states of the rows from `row` up to `end`, `stride` apart. If it throws, `row` is the one at fault.
  using Fill = std::function<void(std::size_t& row, std::size_t end, StateId* out, std::size_t stride)>;

  template <class StateAt>
  void add(VariableId variable, std::size_t cells, StateAt state_at);

  Network network_;
  std::size_t rows_;
  std::vector<VariableId> variables_;
  std::vector<Fill> columns_;
};

void bind_frame(nb::module_& module);
void bind_learning(nb::module_& module);

}  // namespace credence::python
