#pragma once

#include <functional>

namespace credence::testing {

/// Runs the test once for each instruction set that the kernels have and this machine can run.
void for_each_vector_target(const std::function<void()>& test);

}  // namespace credence::testing
