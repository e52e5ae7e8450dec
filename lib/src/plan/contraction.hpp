#pragma once

#include <array>
#include <boost/container/vector.hpp>
#include <cstdint>
#include <span>
#include <vector>

namespace credence::detail {

/// The three tables of a step, c = sum of a * b, as indices.
enum Operand : std::uint8_t { a_side, b_side, c_side };

/// One axis of a step, with its stride in each table: 0 where the table lacks it.
struct Loop {
  std::size_t count;
  std::array<std::size_t, 3> stride;
};

struct Offset {
  std::uint32_t a, b, c;
};

/// Part of Contractions::offsets.
struct OffsetList {
  std::uint32_t first = 0, count = 0;
};

/// The innermost part of a step, which a kernel runs from lists of offsets:
///
///     for each point, column, and v below `run`:  c[point + column + v] = the sum over `sums` of
///                                                 a[point + sum + v] * b[point + column + sum (+ v)]
///
/// Columns share their entries of a, and v runs through vector lanes.
struct Block {
  enum class Form : std::uint8_t {
    /// No columns and no run.
    plain,
    scalar,
    /// b does not move with v.
    broadcast,
    vector,
  };
  OffsetList points, columns, sums;
  std::uint32_t run = 1;
  Form form = Form::plain;
};

/// How one block of a table is copied. Each offset has the place in the table as `a` and that in the copy as `b`.
struct Packing {
  static constexpr std::size_t chunk = 4;

  OffsetList outer{}, inner{};
  /// Each entry of c is the sum of these entries of its copy.
  OffsetList summed{};
  /// Whether each offset stands for `chunk` entries side by side.
  bool chunked = false;
  /// Of the copy; 0 if the table is used in place.
  std::size_t entries = 0;
};

/// The loops around the block of a large step.
struct Blocking {
  /// Innermost first. Those that sum run inside the others, which write separate parts of c.
  std::vector<Loop> summing, separate;
  std::size_t summing_count = 1, separate_count = 1;
  std::array<Packing, 3> packing;
  /// A long sum into a small c is made in this many parts, whatever the threads, and these are then added.
  std::size_t parts = 1;
  std::size_t c_entries = 0;
  double work = 0;

  std::size_t packed_entries() const { return packing[0].entries + packing[1].entries + packing[2].entries; }
  std::size_t scratch_entries() const { return packed_entries() + (parts > 1 ? parts * c_entries : 0); }
};

struct Contraction {
  Block block;
  /// Whether a and b have changed places.
  bool swapped = false;
  /// An index into Contractions::blockings; negative if the block is the whole step.
  std::int32_t blocking = -1;
};

/// Lays out the loops of steps, and holds their lists.
class Contractions {
 public:
  /// `width` is the number of lanes in a vector. Reorders `loops`.
  Contraction add(std::span<Loop> loops, std::size_t width, bool has_cases);
  /// Every combination of the loops, the first changing fastest.
  OffsetList add_list(std::span<const Loop> loops);

  /// Longer than its lists, and not cleared first.
  boost::container::vector<Offset> offsets;
  std::vector<Blocking> blockings;

 private:
  Contraction add_blocked(std::span<Loop> loops, std::size_t width);

  std::size_t used_ = 0;
};

}  // namespace credence::detail
