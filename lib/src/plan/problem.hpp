#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace credence::detail {

/// A variable that is still free after reduction, numbered from 0 within its problem.
using Axis = std::uint32_t;
inline constexpr std::uint32_t none = ~std::uint32_t{0};

/// What the backward pass gives.
enum class Output : std::uint8_t {
  /// The posterior of each wanted axis.
  marginals,
  /// The posterior over the axes of each wanted leaf.
  beliefs,
  /// The derivative of the total by each entry of each wanted leaf.
  gradients,
};

/// A sum, over all axes, of a product of tables: their shapes without their numbers.
struct Problem {
  /// One of the tables. It is read in place, so its strides are free.
  struct Leaf {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    /// Whether each case has numbers of its own.
    bool varies = false;
  };

  std::span<const Axis> axes_of(std::size_t leaf) const {
    return {axes.data() + leaves[leaf].first, leaves[leaf].count};
  }
  std::span<const std::uint32_t> strides_of(std::size_t leaf) const {
    return {strides.data() + leaves[leaf].first, leaves[leaf].count};
  }
  /// The axes of the output for wanted[index].
  std::span<const Axis> output_axes(std::size_t index) const {
    return output == Output::marginals ? std::span(&wanted[index], 1) : axes_of(wanted[index]);
  }
  bool maximises(Axis axis) const { return !maximised.empty() && maximised[axis]; }

  std::vector<std::uint32_t> sizes;
  std::vector<Leaf> leaves;
  std::vector<Axis> axes;
  std::vector<std::uint32_t> strides;

  /// Axes that take the maximum once all others are summed out; empty if there are none.
  std::vector<bool> maximised;
  Output output = Output::marginals;
  std::vector<std::uint32_t> wanted;
  /// Keep every table of the forward pass, to walk back through them.
  bool traceback = false;
};

/// The number of entries of a table over these axes; a double, since it may be astronomical.
inline double volume(std::span<const Axis> axes, std::span<const std::uint32_t> sizes) {
  double product = 1;
  for (const Axis axis : axes) product *= sizes[axis];
  return product;
}

/// Turns each offset into `count` of them, `step(0)` to `step(count - 1)` further on. Repeated from the first axis of a
/// table to its last, this lists the table's entries in row order: {0} -> {0, 6} -> {0, 1, 6, 7}.
template <class T, class Step>
void expand(std::vector<T>& offsets, std::size_t count, Step step) {
  const std::size_t before = offsets.size();
  offsets.resize(before * count);
  for (std::size_t i = before; i-- > 0;) {
    const T base = offsets[i];
    for (std::size_t j = 0; j < count; ++j) offsets[i * count + j] = base + step(j);
  }
}

}  // namespace credence::detail
