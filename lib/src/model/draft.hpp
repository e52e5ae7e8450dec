#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "credence/network.hpp"
#include "model/problems.hpp"

// A network as a file states it, before anything is checked. Every reader makes a draft, and build() alone decides
// whether it is valid. The text behind its views must outlive it.

namespace credence::detail {

/// The most entries that one table, and all the tables of a network together, may have.
inline constexpr std::size_t most_table_entries = std::size_t{1} << 28;
inline constexpr std::size_t most_network_entries = std::size_t{1} << 29;

/// Numbers in the groups, and on the lines, where the file has them.
class TableDraft {
 public:
  enum class Layout {
    listed,              ///< A group is a row; the last parent changes fastest.
    keyed,               ///< A group is a row, and its keys are the parents' states.
    indexed,             ///< As `keyed`, with the states' places for keys.
    flat,                ///< Row after row; groups only tell the lines.
    flat_child_slowest,  ///< As `flat`, but all rows' numbers for the first state come first.
    flat_last_optional,  ///< As `flat`, but every row may leave out its last number.
  };

  struct Row {
    Line line;
    std::span<const std::string_view> keys;
    /// The state that each number is for; none if they come in order.
    std::span<const std::string_view> labels;
    std::span<const double> numbers;
  };

  Layout layout = Layout::listed;
  Line line = 0;
  std::vector<std::string_view> keys{}, labels{};
  std::vector<double> numbers{};

  /// What is added to `keys`, `labels` and `numbers` from now on belongs to a new group.
  void begin_row(Line at) { starts_.push_back(here(at)); }
  std::size_t size() const { return starts_.size(); }
  Row operator[](std::size_t row) const;
  Line line_of_number(std::size_t index) const;

 private:
  struct Start {
    Line line;
    std::uint32_t key, label, number;
  };
  Start here(Line at) const {
    return {at, static_cast<std::uint32_t>(keys.size()), static_cast<std::uint32_t>(labels.size()),
            static_cast<std::uint32_t>(numbers.size())};
  }

  std::vector<Start> starts_{};
};

struct NoisyDraft {
  /// A noisy-OR: each row is one number, the probability of `effect`.
  bool is_or = false;
  /// Empty if the states' names are to tell.
  std::string_view effect{};
  /// The states of a noisy-MAX, the weakest first.
  std::vector<std::string_view> ranking{};
  /// For each parent, rows keyed by its states; a state with no row has no effect. In a noisy-OR, a row with no key is
  /// for the state in which the cause is present.
  std::vector<TableDraft> causes{};
  /// One row, or none.
  TableDraft leak{};
};

struct VariableDraft {
  Variable variable{};
  Line line = 0, states_line = 0, parents_line = 0, values_line = 0, bins_line = 0;
  /// Where the table, or what stands in its place, begins.
  Line table_line = 0;

  std::optional<TableDraft> table{};
  /// The numbers are pseudo-counts.
  bool counts = false;
  /// One row, for every combination of the parents' states that `table` leaves out.
  std::unique_ptr<TableDraft> default_row{};
  std::unique_ptr<NoisyDraft> noisy{};
  /// The reader has reported a problem here, so what follows from it is not worth reporting.
  bool broken = false;
};

struct NetworkDraft {
  NetworkInfo info{};
  std::vector<VariableDraft> variables{};
};

/// Whether each number is above the one before, as the edges of bins must be.
bool is_increasing(std::span<const double> numbers);

/// Checks the draft and fills in its tables. Throws InputError with the reader's problems and its own.
Network build(NetworkDraft draft, Problems& problems, bool default_counts = false);

}  // namespace credence::detail
