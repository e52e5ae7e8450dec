#pragma once

#include <vector>

#include "plan/tree.hpp"

namespace credence::detail {

/// How a tree is to be run.
struct RunMode {
  /// Cases side by side: the innermost axis of every table that differs between cases.
  std::uint32_t lanes = 1;
  /// In Wide rather than double.
  bool wide = false;
  /// 0 keeps every table that the backward pass needs. Otherwise a table is kept only if it stands for this many
  /// times its size in others, and those are made again when they are needed (Griewank 1992).
  double checkpoint_ratio = 0;
};

/// The steps of both passes in order, with each table's place in one arena.
struct Schedule {
  /// A node's table, its gradient, or an output.
  struct Table {
    enum class Role : std::uint8_t { value, gradient, output };
    /// A node, or an index into Problem::wanted.
    std::uint32_t index = 0;
    Role role = Role::value;
    /// In entries; `in_place` for a leaf that is read where it is.
    std::size_t offset = 0;
  };
  static constexpr std::size_t in_place = ~std::size_t{0};

  struct Step {
    enum class Kind : std::uint8_t {
      /// Copies a leaf into `out`.
      load,
      /// out = the sum of a * b over the axes that out lacks.
      contract,
      /// Brings `out` near 1 by a power of two, which it leaves in `a`.
      rescale,
      /// Multiplies `out` by the power of two in `a`.
      apply_scale,
      /// Reads the roots, and sets their gradients.
      turn,
    };
    Kind kind;
    Table out{}, a{}, b{};
  };

  std::vector<Step> steps;
  /// Per node: whether its value has the axis of cases. Gradients and outputs always do.
  std::vector<std::uint8_t> varies;
  /// Per node: where its value was last put, and its gradient.
  std::vector<std::size_t> value_at, gradient_at;
  /// Per wanted output.
  std::vector<std::size_t> output_at;
  /// The size of the arena.
  std::size_t entries = 0;
  /// Multiply-adds and modelled nanoseconds, for all lanes.
  double work = 0, time = 0;
};

/// Sizes must be below 2^53 in all.
Schedule make_schedule(const Problem& problem, const Tree& tree, std::span<const std::uint32_t> sizes,
                       const RunMode& mode);

}  // namespace credence::detail
