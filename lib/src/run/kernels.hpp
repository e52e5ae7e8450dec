#pragma once

#include <array>

#include "plan/contraction.hpp"
#include "run/wide.hpp"

namespace credence::detail {

/// Runs one block. With `accumulate` the results are added to c, otherwise they replace it.
template <class Number>
using Kernel = void (*)(const Block& block, const Offset* offsets, const Number* a, const Number* b, Number* c,
                        bool accumulate);

/// By [maximise][Block::Form]. Wide has the scalar forms only.
template <class Number>
using KernelTable = std::array<std::array<Kernel<Number>, 4>, 2>;

struct Kernels {
  const char* target;
  /// Doubles in a vector.
  std::size_t width;
  KernelTable<double> fast;
  KernelTable<Wide> wide;
};

/// Those for the best instruction set that this machine has.
const Kernels& kernels();

}  // namespace credence::detail
