#include "plan/program.hpp"

#include <algorithm>

namespace credence::detail {
namespace {

using Kind = Schedule::Step::Kind;
using Role = Schedule::Table::Role;

/// Chooses each table's order of axes, as dense strides beside Tree::axes.
///
/// Kernels are fastest when the innermost axes of a step's large tables are the same. So a table inherits them from its
/// larger operand while they last, and otherwise takes those of that operand's axes that are summed out latest.
class Layouts {
 public:
  Layouts(const Tree& tree, std::span<const std::uint32_t> sizes)
      : tree_(tree), sizes_(sizes), strides_(tree.axes.size()) {}

  std::vector<std::uint32_t> choose() {
    for (std::uint32_t node = 0; node < tree_.nodes.size(); ++node) {
      tree_.nodes[node].is_leaf() || tree_.nodes[node].size < worth_choosing ? as_listed(node) : by_operand(node);
    }
    return std::move(strides_);
  }

 private:
  static constexpr double worth_choosing = 24;
  static constexpr std::uint32_t inner_entries = 16;

  void as_listed(std::uint32_t node) {
    std::uint32_t stride = 1;
    for (std::size_t i = tree_.nodes[node].first + tree_.nodes[node].count; i-- > tree_.nodes[node].first;) {
      strides_[i] = stride;
      stride *= sizes_[tree_.axes[i]];
    }
  }

  void by_operand(std::uint32_t i) {
    if (last_use_.empty()) {
      last_use_.resize(sizes_.size());
      rank_.resize(sizes_.size());
      for (std::uint32_t node = 0; node < tree_.nodes.size(); ++node) {
        for (const Axis axis : tree_.axes_of(node)) last_use_[axis] = node;
      }
    }
    const Tree::Node& node = tree_.nodes[i];
    const std::uint32_t operand = tree_.nodes[node.left].size >= tree_.nodes[node.right].size ? node.left : node.right;
    const auto operand_axes = tree_.axes_of(operand);
    const std::uint32_t* const operand_strides = &strides_[tree_.nodes[operand].first];

    // Lower ranks lie further in.
    constexpr std::uint64_t tier = std::uint64_t{1} << 40;
    const auto lateness = [&](Axis axis) { return std::uint64_t{none - last_use_[axis]}; };
    for (const Axis axis : tree_.axes_of(i)) rank_[axis] = 2 * tier + lateness(axis);
    bool inherit = true;
    for (std::size_t k = 0; k < operand_axes.size(); ++k) {
      const Axis axis = operand_axes[k];
      inherit &= operand_strides[k] >= inner_entries || last_use_[axis] >= i || sizes_[axis] == 1;
    }
    for (std::size_t k = 0; k < operand_axes.size(); ++k) {
      rank_[operand_axes[k]] = inherit ? operand_strides[k] : tier + lateness(operand_axes[k]);
    }

    places_.resize(node.count);
    for (std::uint32_t k = 0; k < node.count; ++k) places_[k] = {rank_[tree_.axes[node.first + k]], node.first + k};
    std::sort(places_.begin(), places_.end());
    std::uint32_t stride = 1;
    for (const auto& [rank, place] : places_) {
      strides_[place] = stride;
      stride *= sizes_[tree_.axes[place]];
    }
  }

  const Tree& tree_;
  std::span<const std::uint32_t> sizes_;
  std::vector<std::uint32_t> strides_, last_use_;
  std::vector<std::uint64_t> rank_;
  std::vector<std::pair<std::uint64_t, std::uint32_t>> places_;
};

class Compiler {
 public:
  Compiler(const Problem& problem, const Tree& tree, std::span<const std::uint32_t> sizes, const Schedule& schedule,
           std::size_t width, Program& program)
      : problem_(problem),
        tree_(tree),
        sizes_(sizes),
        schedule_(schedule),
        width_(program.mode.wide ? 1 : width),
        program_(program),
        dense_(Layouts(tree, sizes).choose()),
        slots_(sizes.size()) {
    program.value_strides = dense_;
    for (std::size_t leaf = 0; leaf < problem.leaves.size(); ++leaf) {
      if (schedule.value_at[leaf] != Schedule::in_place) continue;
      std::ranges::copy(problem.strides_of(leaf), program.value_strides.begin() + tree.nodes[leaf].first);
    }
  }

  static Program::Address address(std::uint32_t node, std::size_t offset) {
    return offset == Schedule::in_place ? Program::Address{0, node} : Program::Address{offset, none};
  }

  void compile(const Schedule::Step& step) {
    Program::Instruction& instruction = program_.instructions.emplace_back();
    instruction.kind = step.kind;
    if (step.kind == Kind::turn) return;
    instruction.out = step.out.offset;
    instruction.lanes = lanes_of(step.out);
    instruction.a = address(step.a.index, step.a.offset);
    count_ = 0;
    ++stamp_;
    if (step.kind == Kind::contract) {
      instruction.b = address(step.b.index, step.b.offset);
      instruction.maximise = step.out.role == Role::value && tree_.nodes[step.out.index].maximise;
      instruction.contraction = contraction(step);
      if (instruction.contraction.swapped) std::swap(instruction.a, instruction.b);
    } else if (step.kind == Kind::load) {
      instruction.a.leaf = step.out.index;
      add_loops(a_side, problem_.axes_of(step.out.index), problem_.strides_of(step.out.index).data(), 1);
      std::reverse(loops_.begin(), loops_.begin() + count_);
      std::size_t inner = 0;
      for (std::size_t listed = 1; inner < count_ && listed < 1024; ++inner) listed *= loops_[inner].count;
      instruction.contraction.block.points = program_.contractions.add_list({loops_.data(), inner});
      instruction.contraction.block.columns = program_.contractions.add_list({loops_.data() + inner, count_ - inner});
    } else {
      instruction.entries = static_cast<std::size_t>(tree_.nodes[step.out.index].size) * instruction.lanes;
    }
  }

 private:
  struct Slot {
    std::uint32_t stamp = 0, loop = 0;
  };

  std::uint32_t lanes_of(const Schedule::Table& table) const {
    return table.role != Role::value || schedule_.varies[table.index] ? program_.mode.lanes : 1;
  }

  void add_loops(Operand side, std::span<const Axis> axes, const std::uint32_t* strides, std::size_t lanes) {
    for (std::size_t i = 0; i < axes.size(); ++i) {
      if (sizes_[axes[i]] == 1) continue;
      Slot& slot = slots_[axes[i]];
      if (slot.stamp != stamp_) {
        slot = {stamp_, count_++};
        loops_[slot.loop] = {sizes_[axes[i]], {}};
      }
      loops_[slot.loop].stride[side] = strides[i] * lanes;
    }
  }

  void add_table(Operand side, const Schedule::Table& table) {
    std::uint32_t node = table.index;
    if (table.role == Role::output) {
      constexpr std::uint32_t unit = 1;
      if (problem_.output == Output::marginals)
        return add_loops(side, problem_.output_axes(node), &unit, lanes_of(table));
      node = problem_.wanted[node];
    }
    const auto& strides = table.role == Role::value ? program_.value_strides : dense_;
    add_loops(side, tree_.axes_of(node), strides.data() + tree_.nodes[node].first, lanes_of(table));
  }

  Contraction contraction(const Schedule::Step& step) {
    if (lanes_of(step.out) > 1)
      loops_[count_++] = {program_.mode.lanes, {lanes_of(step.a) > 1, lanes_of(step.b) > 1, 1}};
    add_table(a_side, step.a);
    add_table(b_side, step.b);
    add_table(c_side, step.out);
    return program_.contractions.add({loops_.data(), count_}, width_, lanes_of(step.out) > 1);
  }

  const Problem& problem_;
  const Tree& tree_;
  std::span<const std::uint32_t> sizes_;
  const Schedule& schedule_;
  std::size_t width_;
  Program& program_;
  std::vector<std::uint32_t> dense_;
  std::vector<Slot> slots_;
  /// Two tables of at most 2^31 entries have no more axes than this between them.
  std::array<Loop, 64> loops_{};
  std::uint32_t count_ = 0, stamp_ = 0;
};

}  // namespace

Program::Program(const Problem& problem, const Tree& tree, std::span<const std::uint32_t> sizes,
                 const RunMode& run_mode, const Schedule& schedule, std::size_t width)
    : mode(run_mode),
      output_at(schedule.output_at),
      arena_entries(schedule.entries),
      work(schedule.work),
      time(schedule.time) {
  instructions.reserve(schedule.steps.size());
  contractions.offsets.resize(16 * schedule.steps.size(), boost::container::default_init);
  Compiler compiler(problem, tree, sizes, schedule, width, *this);
  for (const Schedule::Step& step : schedule.steps) compiler.compile(step);
  roots.reserve(tree.roots.size());
  for (const std::uint32_t root : tree.roots) {
    roots.push_back(
        {Compiler::address(root, schedule.value_at[root]), schedule.varies[root] != 0, schedule.gradient_at[root]});
  }
  if (problem.traceback) {
    for (std::uint32_t node = 0; node < tree.nodes.size(); ++node) {
      value_at.push_back(Compiler::address(node, schedule.value_at[node]));
    }
  }
  for (const Blocking& blocking : contractions.blockings)
    scratch_entries = std::max(scratch_entries, blocking.scratch_entries());
}

}  // namespace credence::detail
