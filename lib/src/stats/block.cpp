#include "stats/block.hpp"

#include <algorithm>

#include "plan/greedy.hpp"

namespace credence::detail {

/// Bucket elimination (Dechter 1999): each table waits for the first of its axes to go.
class Block::Planner {
 public:
  Planner(const Problem& problem, std::vector<Axis> order)
      : problem_(problem), order_(std::move(order)), turn_(order_.size()), buckets_(order_.size()) {
    for (std::uint32_t i = 0; i < order_.size(); ++i) turn_[order_[i]] = i;
    for (std::uint32_t leaf = 0; leaf < problem.leaves.size(); ++leaf) {
      queue({leaf, true, problem.axes_of(leaf), problem.strides_of(leaf)});
    }
  }

  std::optional<Block> run(double most_work) {
    rests_.resize(order_.size());
    strides_.resize(order_.size());
    for (std::uint32_t i = 0; i < order_.size(); ++i) {
      if (!shape_step(i, most_work)) return std::nullopt;
    }
    for (std::uint32_t i = 0; i < order_.size(); ++i) list_offsets(i);
    block_.code_.shrink_to_fit();
    return std::move(block_);
  }

 private:
  struct Input {
    std::uint32_t source;
    bool leaf;
    std::span<const Axis> axes;
    std::span<const std::uint32_t> strides;

    std::uint32_t stride(Axis axis) const {
      const auto found = std::ranges::find(axes, axis);
      return found == axes.end() ? 0 : strides[found - axes.begin()];
    }
  };

  void queue(const Input& input) {
    buckets_[turn_[std::ranges::min(input.axes, {}, [&](Axis axis) { return turn_[axis]; })]].push_back(input);
  }

  bool shape_step(std::uint32_t i, double most_work) {
    std::vector<Axis>& rest = rests_[i];
    for (const Input& input : buckets_[i]) {
      for (const Axis axis : input.axes) {
        if (axis != order_[i] && std::ranges::find(rest, axis) == rest.end()) rest.push_back(axis);
      }
    }
    const std::uint32_t size = problem_.sizes[order_[i]];
    block_.work_ += volume(rest, problem_.sizes) * size * static_cast<double>(buckets_[i].size() + 1);
    if (block_.work_ > most_work) return false;

    std::uint32_t rows = 1;
    strides_[i].resize(rest.size());
    for (std::size_t k = rest.size(); k-- > 0; rows *= problem_.sizes[rest[k]]) strides_[i][k] = rows;
    const auto leaves = static_cast<std::uint32_t>(std::ranges::count(buckets_[i], true, &Input::leaf));
    const auto messages = static_cast<std::uint32_t>(buckets_[i].size()) - leaves;
    block_.steps_.push_back({order_[i], size, rows, leaves, messages, 0, block_.weights_, block_.sums_, rest.empty()});
    block_.weights_ += rows * size;
    block_.sums_ += rows;
    if (!rest.empty()) queue({i, false, rest, strides_[i]});
    return true;
  }

  void list_offsets(std::uint32_t i) {
    std::vector<std::uint32_t>& code = block_.code_;
    block_.steps_[i].code = code.size();
    for (const Input& input : buckets_[i]) {
      offsets_.assign(1, input.leaf ? 0 : block_.steps_[input.source].sums);
      for (const Axis axis : rests_[i]) {
        expand(offsets_, problem_.sizes[axis], [stride = input.stride(axis)](std::uint32_t s) { return s * stride; });
      }
      code.push_back(input.source);
      code.push_back(input.stride(order_[i]));
      code.insert(code.end(), offsets_.begin(), offsets_.end());
    }
  }

  const Problem& problem_;
  std::vector<Axis> order_;
  std::vector<std::uint32_t> turn_, offsets_;
  std::vector<std::vector<Input>> buckets_;
  /// The axes and strides of each step's sums.
  std::vector<std::vector<std::uint32_t>> rests_, strides_;
  Block block_;
};

std::optional<Block> Block::plan(const Problem& problem, double most_work) {
  double effort = 0;
  std::vector<Axis> order = problem.sizes.size() == 1 ? std::vector<Axis>{0} : greedy_order(problem, {}, effort);
  if (order.size() < problem.sizes.size()) return std::nullopt;
  return Planner(problem, std::move(order)).run(std::min(most_work, 1e9));
}

/// A Size of 0 stands for any.
template <std::uint32_t Size, class Number>
void Block::run_step(const Step& step, const double* numbers, const std::uint32_t* starts, Number* weights,
                     Number* sums) const {
  const std::uint32_t size = Size > 0 ? Size : step.size, rows = step.rows;
  Number* row_weights = weights + step.weights;
  for (std::uint32_t row = 0; row < rows; ++row, row_weights += size) {
    std::array<Number, std::max(Size, 1U)> registers;
    Number* const product = Size > 0 ? registers.data() : row_weights;
    const std::uint32_t* input = &code_[step.code];
    const auto multiply = [&](const auto* table) {
      const std::size_t stride = input[1];
      table += input[2 + row];
#pragma GCC unroll 4
      for (std::uint32_t s = 0; s < size; ++s) product[s] *= table[s * stride];
      input += 2 + rows;
    };
    std::fill_n(product, size, 1);
    for (std::uint32_t k = 0; k < step.leaves; ++k) multiply(numbers + starts[input[0]]);
    for (std::uint32_t k = 0; k < step.messages; ++k) multiply(sums);
    Number sum = 0;
#pragma GCC unroll 4
    for (std::uint32_t s = 0; s < size; ++s) sum += row_weights[s] = product[s];
    sums[step.sums + row] = sum;
  }
}

Wide Block::weigh(const double* numbers, const std::uint32_t* starts, Scratch& scratch) const {
  if (scratch.weights.size() < weights_) scratch.weights.resize(weights_);
  if (scratch.sums.size() < sums_) scratch.sums.resize(sums_);
  if (scratch.rows.size() < steps_.size()) scratch.rows.resize(steps_.size());
  double *const weights = scratch.weights.data(), *const sums = scratch.sums.data();
  double total = 1;
  for (const Step& step : steps_) {
    if (step.size == 2) {
      run_step<2>(step, numbers, starts, weights, sums);
    } else if (step.size == 3) {
      run_step<3>(step, numbers, starts, weights, sums);
    } else if (step.size == 4) {
      run_step<4>(step, numbers, starts, weights, sums);
    } else {
      run_step<0>(step, numbers, starts, weights, sums);
    }
    if (step.root) total *= sums[step.sums];
  }
  // No entry is above 1, so whatever underflowed is negligible beside a total this large.
  return total > 1e-150 && total < 1e50 ? total : weigh_wide(numbers, starts, scratch);
}

/// The walk back needs each row only up to a factor, so it gets them scaled to sum to 1.
Wide Block::weigh_wide(const double* numbers, const std::uint32_t* starts, Scratch& scratch) const {
  std::vector<Wide> weights(weights_), sums(sums_);
  Wide total = 1;
  for (const Step& step : steps_) {
    run_step<0>(step, numbers, starts, weights.data(), sums.data());
    if (step.root) total *= sums[step.sums];
    for (std::uint32_t row = 0, at = step.weights; row < step.rows; ++row) {
      const Wide sum = sums[step.sums + row];
      scratch.sums[step.sums + row] = 1;
      for (std::uint32_t s = 0; s < step.size; ++s, ++at)
        scratch.weights[at] = sum.is_zero() ? 0 : (weights[at] / sum).value();
    }
  }
  return total;
}

/// Hands the draws down from the roots. `split(mass, weights, sum)` turns a row's weights into its shares of the mass.
template <class Split>
void Block::spread(Scratch& scratch, double draws, const std::uint32_t* starts, double* counts, Split split) const {
  scratch.masses.assign(sums_, 0);
  double* const masses = scratch.masses.data();
  for (std::size_t i = steps_.size(); i-- > 0;) {
    const Step step = steps_[i];
    for (std::uint32_t row = 0; row < step.rows; ++row) {
      const double mass = step.root ? draws : masses[step.sums + row];
      if (mass == 0) continue;
      double* const shares = &scratch.weights[step.weights + row * step.size];
      split(mass, std::span(shares, step.size), scratch.sums[step.sums + row]);
      const std::uint32_t* input = &code_[step.code];
      for (std::uint32_t k = 0; k < step.leaves + step.messages; ++k, input += 2 + step.rows) {
        double* const table = (k < step.leaves ? counts + starts[input[0]] : masses) + input[2 + row];
        const std::size_t stride = input[1];
        for (std::uint32_t s = 0; s < step.size; ++s) table[s * stride] += shares[s];
      }
    }
  }
}

void Block::add_drawn(Scratch& scratch, Random& random, double draws, const std::uint32_t* starts,
                      double* counts) const {
  if (draws > 4) {
    return spread(scratch, draws, starts, counts,
                  [&](double mass, std::span<double> row, double sum) { random.multinomial(mass, row, sum); });
  }
  for (auto left = static_cast<int>(draws); left > 0; --left) {
    draw(
        scratch, random, [](Axis /*axis*/, std::uint32_t /*state*/) {},
        [&](std::uint32_t leaf, std::uint32_t offset) { ++counts[starts[leaf] + offset]; });
  }
}

void Block::add_expected(Scratch& scratch, double draws, const std::uint32_t* starts, double* counts) const {
  spread(scratch, draws, starts, counts, [](double mass, std::span<double> row, double sum) {
    const double scale = mass / sum;
    for (double& weight : row) weight *= scale;
  });
}

}  // namespace credence::detail
