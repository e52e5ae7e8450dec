#pragma once

#include "run/kernels.hpp"
#include "system/job.hpp"

namespace credence::detail {

/// A step that is more than one block.
template <class Number>
struct BlockedStep {
  Kernel<Number> kernel;
  const Block& block;
  const Blocking& blocking;
  const Offset* offsets;
  bool maximise;
  const Number* a;
  const Number* b;
  Number* c;
};

/// `scratch` has Blocking::scratch_entries(). The result does not depend on `threads`.
/// False if a number left its range on a thread other than the caller's, or during a parallel run.
template <class Number>
bool run_blocked(const BlockedStep<Number>& step, Number* scratch, unsigned threads, Job& job);

}  // namespace credence::detail
