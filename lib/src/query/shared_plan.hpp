#pragma once

#include "credence/batch.hpp"
#include "query/solver.hpp"

namespace credence::detail {

/// How often the cases observe a column.
enum class Seen : std::uint8_t { never, sometimes, always };

/// Throws InputError for a cell that is no state, or a variable with two columns.
std::vector<Seen> survey(const Network& network, const Cases& cases);
[[noreturn]] void throw_no_such_state(const Network& network, VariableId variable, StateId state);

/// One plan for many cases. A column that is always observed is sliced out of its tables, which each case reads at its
/// own place. One that is only sometimes observed stays an axis, with an indicator table per case (Darwiche 2003).
class SharedPlan {
 public:
  /// Asks for the targets' marginals; change `reducer.problem` before search() to ask for something else.
  /// No column that is seen may be observed in the context.
  SharedPlan(Context shared, std::span<const VariableId> columns, std::span<const Seen> seen,
             std::span<const VariableId> targets);
  SharedPlan(const SharedPlan&) = delete;
  SharedPlan& operator=(const SharedPlan&) = delete;

  /// Searches on, as is worth it for this many cases, and returns the modelled nanoseconds per case.
  double search(double cases, Job& job);
  /// Searches likewise, and compiles for as many lanes as pay. Throws TooCostly.
  void compile(double cases, std::uint32_t lane_limit, Job& job);

  bool compiled() const { return executable_.has_value(); }
  const Executable& executable() const { return *executable_; }
  std::uint32_t lanes() const { return executable_->fast().plan.mode.lanes; }
  /// Cases in one parallel item: whole groups of lanes, worth a hand-over between threads.
  std::size_t cases_per_item() const;

  /// Sets `tables` for up to lanes() rows of cells; spare lanes repeat the last. `starts` has each leaf's first entry.
  void bind(std::span<const double* const> starts, const StateId* cells, std::size_t rows,
            std::vector<const double*>& tables) const;
  /// Writes those rows' posteriors, as row_layout() has them, and the logarithms of their evidence.
  void write(const Solution& solution, const StateId* cells, std::size_t rows, double* posteriors,
             double* log10_evidence) const;

  const Context context;
  Reducer reducer;

 private:
  struct Term {
    std::uint32_t leaf, column, stride;
  };
  /// A target is an axis, is given by a column, or is certain.
  struct Target {
    std::uint32_t size, column;
    StateId state;
    bool free;
  };

  std::size_t columns_, width_ = 0;
  bool any_observed_;
  std::vector<Term> shifts_, indicators_;
  std::vector<Target> targets_;
  /// Zeros around a single 1, then ones: every indicator table is a window on this.
  std::vector<double> indicator_;
  std::optional<Search> search_;
  std::optional<Executable> executable_;
};

/// What a thread needs to run a shared plan.
struct LaneWorker {
  Runner runner;
  std::vector<const double*> tables;
};

}  // namespace credence::detail
