#include "plan/greedy.hpp"

#include <algorithm>
#include <cmath>
#include <queue>
#include <unordered_set>

#include "plan/random.hpp"

namespace credence::detail {
namespace {

/// A bit matrix while that is small, a hash set beyond.
class EdgeSet {
 public:
  explicit EdgeSet(std::size_t axes) : words_(axes <= 4096 ? (axes + 63) / 64 : 0), bits_(words_ * axes) {}

  bool has(Axis a, Axis b) const {
    return words_ ? bits_[a * words_ + b / 64] >> b % 64 & 1 : keys_.contains(key(a, b));
  }
  void add(Axis a, Axis b) {
    if (words_) {
      bits_[a * words_ + b / 64] |= std::uint64_t{1} << b % 64;
      bits_[b * words_ + a / 64] |= std::uint64_t{1} << a % 64;
    } else {
      keys_.insert(key(a, b));
    }
  }

 private:
  static std::uint64_t key(Axis a, Axis b) { return std::uint64_t{std::min(a, b)} << 32 | std::max(a, b); }

  std::size_t words_;
  std::vector<std::uint64_t> bits_;
  std::unordered_set<std::uint64_t> keys_;
};

/// Scores are kept up to date edge by edge, so a hub's many neighbours are never walked.
class Eliminator {
 public:
  Eliminator(const Problem& problem, const GreedyRule& rule)
      : problem_(problem), rule_(rule), vertices_(problem.sizes.size()), edges_(problem.sizes.size()) {
    SearchRandom random(rule.seed);
    for (Axis axis = 0; axis < vertices_.size(); ++axis) {
      Vertex& vertex = vertices_[axis];
      vertex.weight = rule.score == GreedyRule::Score::fill ? 1 : problem.sizes[axis];
      vertex.clique_bits = vertex.bits = std::log2(static_cast<float>(problem.sizes[axis]));
      if (rule.seed) vertex.noise = 1 + random.uniform() * (rule.score == GreedyRule::Score::size ? 0.15 : 0.7);
    }
    for (std::size_t leaf = 0; leaf < problem.leaves.size(); ++leaf) {
      for (const Axis axis : problem.axes_of(leaf)) vertices_[axis].room += problem.leaves[leaf].count - 1;
    }
    std::size_t used = 0;
    for (Vertex& vertex : vertices_) {
      vertex.first = used;
      used += vertex.room += 2;
    }
    neighbours_.resize(used);
    for (std::size_t leaf = 0; leaf < problem.leaves.size(); ++leaf) join(problem.axes_of(leaf));
    order_.reserve(vertices_.size());
  }

  std::vector<Axis> run() {
    for (const bool maximised : {false, true}) {
      phase_ = maximised;
      for (Axis axis = vertices_.size(); axis-- > 0;) touch(axis);
      for (Axis axis = pick(); axis != none; axis = pick()) {
        if (vertices_[axis].clique_bits > hopeless_bits) return std::move(order_);
        eliminate(axis);
      }
      if (problem_.maximised.empty()) break;
    }
    return std::move(order_);
  }

  double effort() const { return 60.0 * static_cast<double>(vertices_.size()) + 3.0 * static_cast<double>(probes_); }

 private:
  struct Vertex {
    double weight = 0;
    /// The sum of the neighbours' weights, and of the products of weights over pairs of them with no edge.
    double around = 0, fill = 0;
    double bits = 0, clique_bits = 0, noise = 1, score = -1;
    std::size_t first = 0;
    std::uint32_t count = 0, room = 0;
    bool gone = false, touched = false;
  };
  using Candidate = std::pair<double, Axis>;

  std::span<Axis> neighbours(Axis axis) { return {&neighbours_[vertices_[axis].first], vertices_[axis].count}; }

  /// Lists keep eliminated neighbours until they are next needed.
  void compact(Axis axis) {
    const auto list = neighbours(axis);
    std::uint32_t kept = 0;
    for (const Axis other : list) {
      list[kept] = other;
      kept += !vertices_[other].gone;
    }
    vertices_[axis].count = kept;
  }

  void append(Axis axis, Axis other, double shared) {
    Vertex& vertex = vertices_[axis];
    if (vertex.count == vertex.room) {
      compact(axis);
      if (vertex.count * 2 > vertex.room) {
        const std::size_t moved = neighbours_.size();
        neighbours_.resize(moved + (vertex.room *= 2));
        std::copy_n(&neighbours_[vertex.first], vertex.count, &neighbours_[moved]);
        vertex.first = moved;
      }
    }
    neighbours_[vertex.first + vertex.count++] = other;
    vertex.fill += vertices_[other].weight * (vertex.around - shared);
    vertex.around += vertices_[other].weight;
    vertex.clique_bits += vertices_[other].bits;
  }

  void connect(Axis a, Axis b) {
    if (vertices_[a].count > vertices_[b].count) std::swap(a, b);
    const double closed = vertices_[a].weight * vertices_[b].weight;
    double shared = 0;
    for (const Axis other : neighbours(a)) {
      if (!edges_.has(b, other) || vertices_[other].gone) continue;
      shared += vertices_[other].weight;
      vertices_[other].fill -= closed;
      if (!order_.empty()) touch(other);
    }
    probes_ += vertices_[a].count + 8;
    edges_.add(a, b);
    append(a, b, shared);
    append(b, a, shared);
  }

  void join(std::span<const Axis> clique) {
    for (std::size_t i = 1; i < clique.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        if (!edges_.has(clique[i], clique[j])) connect(clique[i], clique[j]);
      }
      probes_ += i;
    }
  }

  void eliminate(Axis axis) {
    order_.push_back(axis);
    compact(axis);
    clique_.assign(neighbours(axis).begin(), neighbours(axis).end());
    Vertex& vertex = vertices_[axis];
    if (vertex.fill > 0) join(clique_);
    vertex.gone = true;
    for (const Axis other : clique_) {
      Vertex& neighbour = vertices_[other];
      neighbour.around -= vertex.weight;
      neighbour.fill -= vertex.weight * (neighbour.around - (vertex.around - neighbour.weight));
      neighbour.clique_bits -= vertex.bits;
      touch(other);
    }
  }

  void touch(Axis axis) {
    Vertex& vertex = vertices_[axis];
    if (vertex.gone || problem_.maximises(axis) != phase_) return;
    if (vertex.fill <= 0) {
      simplicial_.push_back(axis);
    } else if (!vertex.touched) {
      vertex.touched = true;
      touched_.push_back(axis);
    }
  }

  /// An axis whose neighbours are all joined already costs nothing extra, so it goes first, past the heap.
  Axis pick() {
    while (next_simplicial_ < simplicial_.size()) {
      const Axis axis = simplicial_[next_simplicial_++];
      if (!vertices_[axis].gone) return axis;
    }
    for (const Axis axis : touched_) {
      Vertex& vertex = vertices_[axis];
      vertex.touched = false;
      if (vertex.gone) continue;
      const bool by_size = rule_.score == GreedyRule::Score::size;
      vertex.score = vertex.noise * (by_size ? vertex.clique_bits : vertex.fill + vertex.clique_bits / 64);
      heap_.emplace(vertex.score, axis);
      probes_ += 10;
    }
    touched_.clear();
    for (; !heap_.empty(); heap_.pop()) {
      const Vertex& vertex = vertices_[heap_.top().second];
      if (!vertex.gone && vertex.score == heap_.top().first) return heap_.top().second;
    }
    return none;
  }

  const Problem& problem_;
  GreedyRule rule_;
  std::vector<Vertex> vertices_;
  EdgeSet edges_;
  std::vector<Axis> neighbours_, clique_, touched_, simplicial_, order_;
  std::size_t next_simplicial_ = 0, probes_ = 0;
  std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> heap_;
  bool phase_ = false;
};

}  // namespace

std::vector<Axis> greedy_order(const Problem& problem, const GreedyRule& rule, double& effort) {
  Eliminator eliminator(problem, rule);
  std::vector<Axis> order = eliminator.run();
  effort += eliminator.effort();
  return order;
}

}  // namespace credence::detail
