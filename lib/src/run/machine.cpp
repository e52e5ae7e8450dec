#include "run/machine.hpp"

#include <algorithm>
#include <utility>

#include "run/blocked.hpp"
#include "run/range_watch.hpp"

namespace credence::detail {
namespace {

using Kind = Schedule::Step::Kind;

/// Progress is counted, and the flags are read, after this many modelled nanoseconds.
constexpr double report_time = 1e6;

/// The power of two to take out of a table: 0 as soon as one entry of a fair size shows that none need be.
std::int64_t excess_exponent(const double* table, std::size_t entries, std::size_t stride) {
  double largest = 0;
  for (std::size_t i = 0; i < entries; i += stride) {
    largest = std::max(largest, table[i]);
    if (largest >= 0x1p-100 && largest <= 0x1p100) return 0;
  }
  return largest == 0 ? 0 : std::clamp<std::int64_t>(Wide(largest).exponent(), -1000, 1000);
}

template <class Number>
Number table_entry(double stored) {
  if constexpr (std::is_same_v<Number, Wide>) {
    if (stored < 0) return Wide::exp(stored);
  }
  return stored;
}

std::size_t scratch_offset(const Program& program) { return (program.arena_entries + 7) / 8 * 8; }

}  // namespace

void Machine::reserve(const Program& program) {
  arena_.reserve((scratch_offset(program) + program.scratch_entries + 1) *
                 (program.mode.wide ? sizeof(Wide) : sizeof(double)));
}

bool Machine::run(const Program& program, std::span<const double* const> tables, unsigned threads, Job& job) {
  reserve(program);
  tables_ = tables;
  std::fill_n(exponents_.begin(), program.mode.lanes, 0);
  RangeWatch::start();
  if (program.mode.wide) return execute(program, kernels().wide, threads, job);
  return execute(program, kernels().fast, threads, job);
}

template <class Number>
bool Machine::execute(const Program& program, const KernelTable<Number>& table, unsigned threads, Job& job) {
  Number* const arena = arena_.as<Number>();
  const Offset* const offsets = program.contractions.offsets.data();
  const std::size_t lanes = program.mode.lanes;
  double unreported = 0, reported = 0;
  for (const Program::Instruction& instruction : program.instructions) {
    if (instruction.kind == Kind::contract) [[likely]] {
      const Block& block = instruction.contraction.block;
      const bool maximise = instruction.maximise && may_maximise_;
      const Kernel<Number> kernel = table[maximise][static_cast<std::size_t>(block.form)];
      const Number *const a = address<Number>(instruction.a, lanes), *const b = address<Number>(instruction.b, lanes);
      if (instruction.contraction.blocking < 0) {
        kernel(block, offsets, a, b, arena + instruction.out, false);
        continue;
      }
      const Blocking& blocking = program.contractions.blockings[instruction.contraction.blocking];
      const BlockedStep<Number> step{kernel, block, blocking, offsets, maximise, a, b, arena + instruction.out};
      if (!run_blocked(step, arena + scratch_offset(program), threads, job)) return false;
      unreported += blocking.work * program.time / program.work;
      if (unreported > report_time) {
        if (RangeWatch::left_range()) return false;
        reported += unreported;
        job.advance(std::exchange(unreported, 0));
      }
    } else if (instruction.kind == Kind::load) {
      load<Number>(program, instruction);
    } else if (instruction.kind == Kind::turn) {
      turn<Number>(program);
    } else if (instruction.kind == Kind::rescale) {
      rescale(program, instruction);
    } else {
      apply_scale(instruction);
    }
  }
  job.advance(program.time - reported);
  return !RangeWatch::left_range();
}

template <class Number>
void Machine::load(const Program& program, const Program::Instruction& instruction) {
  const double* const* const sources = &tables_[instruction.a.leaf * program.mode.lanes];
  const Block& block = instruction.contraction.block;
  const std::span offsets(program.contractions.offsets.data(), program.contractions.offsets.size());
  const std::size_t lanes = instruction.lanes;
  Number* out = arena_.as<Number>() + instruction.out;
  for (const Offset& row : offsets.subspan(block.columns.first, block.columns.count)) {
    for (const Offset& entry : offsets.subspan(block.points.first, block.points.count)) {
      const std::size_t offset = row.a + entry.a;
#pragma GCC unroll 4
      for (std::size_t lane = 0; lane < lanes; ++lane) *out++ = table_entry<Number>(sources[lane][offset]);
    }
  }
}

void Machine::rescale(const Program& program, const Program::Instruction& instruction) {
  const double* const table = arena_.as<double>() + instruction.out;
  double* const factors = arena_.as<double>() + instruction.a.offset;
  const std::size_t lanes = instruction.lanes;
  std::int64_t exponent = 0;
  for (std::size_t lane = 0; lane < program.mode.lanes; ++lane) {
    if (lane < lanes) exponent = excess_exponent(table + lane, instruction.entries, lanes);
    exponents_[lane] += exponent;
    factors[lane] = Wide::power_of_two(-exponent);
  }
  apply_scale(instruction);
}

/// Gradients take the same factors as values, so each table times its gradient still sums to the scaled total.
void Machine::apply_scale(const Program::Instruction& instruction) {
  double* const table = arena_.as<double>() + instruction.out;
  const double* const factors = arena_.as<double>() + instruction.a.offset;
  const std::size_t lanes = instruction.lanes;
  if (std::all_of(factors, factors + lanes, [](double factor) { return factor == 1; })) return;
  if (lanes == 1) {
    const double factor = *factors;
    for (std::size_t i = 0; i < instruction.entries; ++i) table[i] *= factor;
    return;
  }
  for (std::size_t i = 0; i < instruction.entries; i += lanes) {
    for (std::size_t lane = 0; lane < lanes; ++lane) table[i + lane] *= factors[lane];
  }
}

/// The total is the product of the components' totals. Each component's gradient starts at 1 over its own, which
/// makes its outputs posteriors. If one total is 0, only that component has a gradient; if two are, none has.
template <class Number>
void Machine::turn(const Program& program) {
  const std::size_t lanes = program.mode.lanes;
  std::array<std::uint32_t, most_lanes> zeros;
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    Wide product(1, exponents_[lane]);
    zeros[lane] = 0;
    for (const Program::Root& root : program.roots) {
      const Number total = address<Number>(root.value, lanes)[root.varies ? lane : 0];
      total == Number() ? void(++zeros[lane]) : void(product *= total);
    }
    output_scales_[lane] = product;
    weights_[lane] = zeros[lane] ? Wide() : product;
  }
  for (const Program::Root& root : program.roots) {
    if (root.gradient == Schedule::in_place) continue;
    const Number* const totals = address<Number>(root.value, lanes);
    Number* const seeds = arena_.as<Number>() + root.gradient;
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      const Number total = totals[root.varies ? lane : 0];
      seeds[lane] = zeros[lane] == 0 ? Number(1) / total : Number(zeros[lane] == 1 && total == Number());
    }
  }
}

}  // namespace credence::detail
