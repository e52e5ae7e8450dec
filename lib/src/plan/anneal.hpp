#pragma once

#include "plan/tree.hpp"
#include "system/job.hpp"

namespace credence::detail {

struct Cooling {
  std::size_t sweeps = 0;
  /// Inverse temperatures: a move that makes two steps r times dearer passes with probability r^-beta.
  double first_beta = 0, last_beta = 0;
  std::uint64_t seed = 0;
};

/// Local search by rotations, ((A B) C) -> ((A C) B), under simulated annealing (Kalachev, Panteleev and Yung 2021).
/// The chains run side by side. Returns the best tree seen, which may be the given one.
Tree anneal(const Tree& tree, std::span<const std::uint32_t> sizes, const Cooling& cooling, std::size_t chains,
            Job& job);

/// The modelled nanoseconds of one sweep.
double sweep_effort(const Tree& tree);

}  // namespace credence::detail
