#include "run/runner.hpp"

#include <algorithm>
#include <utility>

#include "model/log.hpp"
#include "system/threads.hpp"

namespace credence::detail {
namespace {

std::size_t output_entries(const Problem& problem, std::size_t output) {
  return static_cast<std::size_t>(volume(problem.output_axes(output), problem.sizes));
}

std::size_t all_output_entries(const Problem& problem) {
  std::size_t entries = 0;
  for (std::size_t i = 0; i < problem.wanted.size(); ++i) entries += output_entries(problem, i);
  return entries;
}

/// Dividing by the sum, which is 1 up to rounding, makes a certain state exactly 1.
template <std::size_t Lanes>
void normalise(const double* __restrict from, std::size_t entries, double* __restrict to) {
  std::array<double, Lanes> sums{};
  for (std::size_t i = 0; i < entries; ++i) {
    for (std::size_t lane = 0; lane < Lanes; ++lane) sums[lane] += from[i * Lanes + lane];
  }
  for (double& sum : sums) sum = sum > 0 ? sum : 1;
  for (std::size_t i = 0; i < entries; ++i) {
    for (std::size_t lane = 0; lane < Lanes; ++lane) to[i * Lanes + lane] = from[i * Lanes + lane] / sums[lane];
  }
}

void copy_posteriors(const Problem& problem, const SliceRun& run, Solution& solution) {
  const Program& program = run.version.program;
  const std::size_t lanes = program.mode.lanes;
  const auto copy = lanes == 1    ? normalise<1>
                    : lanes == 8  ? normalise<8>
                    : lanes == 16 ? normalise<16>
                                  : normalise<most_lanes>;
  double* to = solution.posteriors.data();
  for (std::size_t i = 0; i < problem.wanted.size(); ++i) {
    const std::size_t entries = output_entries(problem, i);
    copy(run.machine.numbers() + program.output_at[i], entries, to);
    to += entries * lanes;
  }
}

/// Turns the sums over slices, which wait in `gradients`, into posteriors.
void normalise_sums(const Problem& problem, std::size_t lanes, Solution& solution) {
  for (std::size_t i = 0, first = 0; i < problem.wanted.size(); ++i) {
    const std::size_t last = first + output_entries(problem, i) * lanes;
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      Wide sum;
      for (std::size_t k = first + lane; k < last; k += lanes) sum += solution.gradients[k];
      for (std::size_t k = first + lane; k < last; k += lanes)
        solution.posteriors[k] = (solution.gradients[k] / sum).value();
    }
    first = last;
  }
}

}  // namespace

void Runner::reserve(const Executable& executable, Job& job) {
  const Problem& problem = executable.problem;
  const std::size_t lanes = executable.fast().plan.mode.lanes, entries = all_output_entries(problem);
  slots_[0].machine.reserve(executable.wide(job).program);
  slots_[0].machine.reserve(executable.fast().program);
  slots_[0].tables.reserve(problem.leaves.size() * lanes);
  slots_[0].states.reserve(problem.sizes.size());
  solution_.posteriors.reserve(entries * lanes);
  solution_.gradients.reserve(entries * lanes);
  places_.reserve(entries);
}

bool Runner::run_version(const Problem& problem, const Executable::Version& version,
                         std::span<const double* const> tables, Job& job,
                         const std::function<void(const SliceRun&)>& visit) {
  const Plan& plan = version.plan;
  // A long run belongs on the thread that asked, which alone can report progress and be told to stop.
  constexpr double long_run = 1e9;
  if (job.share < job.bytes && (plan.bytes() > job.share || plan.time() > long_run)) throw NeedsWholeJob();
  job.expect(plan.slices * version.program.time);
  // Whole slices share out best; where memory is too short for that, threads share the large steps of one.
  const double room = std::min({job.share / plan.bytes(), plan.slices, job.threads + 1.0});
  const std::size_t slots = job.threads > 1 && room >= job.threads ? static_cast<std::size_t>(room) : 1;
  slots_.resize(slots);

  const auto work = [&](std::size_t index) {
    Slot& slot = slots_[index % slots];
    slot.states.clear();
    if (plan.sliced.empty()) return slot.machine.run(version.program, tables, job.threads, job);
    slot.states.resize(problem.sizes.size());
    for (const Axis axis : plan.sliced) {
      slot.states[axis] = index % problem.sizes[axis];
      index /= problem.sizes[axis];
    }
    slot.tables.assign(tables.begin(), tables.end());
    for (std::size_t leaf = 0; leaf < problem.leaves.size(); ++leaf) {
      const Problem::Leaf& shape = problem.leaves[leaf];
      std::size_t shift = 0;
      for (std::size_t i = shape.first; i < shape.first + shape.count; ++i)
        shift += std::size_t{slot.states[problem.axes[i]]} * problem.strides[i];
      for (std::size_t lane = 0; lane < (shape.varies ? plan.mode.lanes : 1); ++lane)
        slot.tables[leaf * plan.mode.lanes + lane] += shift;
    }
    return slot.machine.run(version.program, slot.tables, slots > 1 ? 1 : job.threads, job);
  };
  const auto merge = [&](std::size_t index) {
    visit({version, slots_[index % slots].machine, index, slots_[index % slots].states});
  };
  return parallel_in_order(job.threads, slots, static_cast<std::size_t>(plan.slices), std::cref(work),
                           std::cref(merge));
}

void Runner::run(const Executable& executable, std::span<const double* const> tables, Job& job,
                 const std::function<void(const SliceRun&)>& visit, bool wide) {
  if (!wide && run_version(executable.problem, executable.fast(), tables, job, visit)) return;
  log(LogLevel::info, "a number left the range of a double: running with wide exponents");
  run_version(executable.problem, executable.wide(job), tables, job, visit);
}

/// Adds a slice's outputs to their places in the full ones.
void Runner::add(const Problem& problem, const SliceRun& slice) {
  const Program& program = slice.version.program;
  const std::size_t lanes = program.mode.lanes;
  for (std::size_t i = 0, first = 0; i < problem.wanted.size(); ++i) {
    std::size_t stride = output_entries(problem, i);
    places_.assign(1, std::exchange(first, first + stride));
    for (const Axis axis : problem.output_axes(i)) {
      stride /= problem.sizes[axis];
      const std::size_t state = slice.states.empty() ? 0 : slice.states[axis];
      expand(places_, slice.version.plan.sizes[axis], [&](std::size_t s) { return (state + s) * stride; });
    }
    for (std::size_t k = 0; k < places_.size(); ++k) {
      for (std::size_t lane = 0; lane < lanes; ++lane) {
        solution_.gradients[places_[k] * lanes + lane] +=
            slice.machine.entry(program, {program.output_at[i]}, k * lanes + lane) * slice.machine.output_scale(lane);
      }
    }
  }
}

Solution& Runner::solve(const Executable& executable, std::span<const double* const> tables, Job& job, bool wide) {
  const Problem& problem = executable.problem;
  const std::size_t lanes = executable.fast().plan.mode.lanes, entries = all_output_entries(problem) * lanes;
  const bool posteriors = problem.output != Output::gradients;
  if (posteriors) solution_.posteriors.resize(entries);
  bool summed = false;
  const auto visit = [&](const SliceRun& slice) {
    summed = !posteriors || slice.version.plan.slices > 1 || slice.version.plan.mode.wide;
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      solution_.weights[lane] =
          slice.index ? solution_.weights[lane] + slice.machine.weight(lane) : slice.machine.weight(lane);
    }
    if (!summed) return copy_posteriors(problem, slice, solution_);
    if (slice.index == 0) solution_.gradients.assign(entries, Wide());
    add(problem, slice);
  };
  run(executable, tables, job, std::cref(visit), wide);
  if (summed && posteriors) normalise_sums(problem, lanes, solution_);
  return solution_;
}

}  // namespace credence::detail
