#pragma once

#include <span>
#include <vector>

#include "plan/program.hpp"
#include "run/kernels.hpp"
#include "system/buffer.hpp"
#include "system/job.hpp"

namespace credence::detail {

/// The most cases that run side by side.
inline constexpr std::uint32_t most_lanes = 32;

/// Runs programs in an arena of its own, which it keeps from run to run.
class Machine {
 public:
  /// With all_sum, a program that maximises gives the total instead.
  enum class Steps { as_planned, all_sum };
  Machine() = default;
  explicit Machine(Steps steps) : may_maximise_(steps == Steps::as_planned) {}

  /// Takes the memory that the program needs, so that running allocates nothing.
  void reserve(const Program& program);

  /// `tables` has the start of each leaf for each lane, [leaf][lane]; a leaf that does not vary needs lane 0 only.
  /// A wide program takes a negative entry for the logarithm of one that is too small for a double.
  /// False if a double left its range: the results are then of no use.
  bool run(const Program& program, std::span<const double* const> tables, unsigned threads, Job& job);

  /// The total: P(evidence), up to the reducer's constant.
  Wide weight(std::size_t lane) const { return weights_[lane]; }
  /// What the outputs must be multiplied by to be on the total's scale.
  Wide output_scale(std::size_t lane) const { return output_scales_[lane]; }
  /// The arena of a program that is not wide.
  const double* numbers() const { return arena_.as<double>(); }
  /// An entry of a table of the last run, which was of `program`.
  Wide entry(const Program& program, Program::Address table, std::size_t index) const {
    if (program.mode.wide) return arena_.as<Wide>()[table.offset + index];
    return address<double>(table, program.mode.lanes)[index];
  }

 private:
  template <class Number>
  const Number* address(Program::Address table, std::size_t lanes) const {
    if constexpr (std::is_same_v<Number, double>) {
      if (table.leaf != none) return tables_[table.leaf * lanes];
    }
    return arena_.as<Number>() + table.offset;
  }
  template <class Number>
  bool execute(const Program& program, const KernelTable<Number>& table, unsigned threads, Job& job);
  template <class Number>
  void load(const Program& program, const Program::Instruction& instruction);
  template <class Number>
  void turn(const Program& program);
  void rescale(const Program& program, const Program::Instruction& instruction);
  void apply_scale(const Program::Instruction& instruction);

  bool may_maximise_ = true;
  Buffer arena_;
  std::span<const double* const> tables_;
  std::array<std::int64_t, most_lanes> exponents_{};
  std::array<Wide, most_lanes> weights_{}, output_scales_{};
};

}  // namespace credence::detail
