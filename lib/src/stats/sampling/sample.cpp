#include "credence/sample.hpp"

#include <fmt/core.h>

#include "credence/csv.hpp"
#include "credence/error.hpp"
#include "query/engine.hpp"
#include "query/solver.hpp"
#include "query/workers.hpp"
#include "stats/sampling/forward.hpp"

namespace credence {
namespace {

using detail::Job;
using detail::Random;

/// The engine draws the evidence's ancestors; every other variable follows from its parents.
class CaseSampler {
 public:
  CaseSampler(const Network& network, const Evidence& evidence, const SampleOptions& sampling, const Options& options)
      : columns(detail::distinct_targets_or_all(network, sampling.columns)),
        sampling_(sampling),
        context_(detail::resolve(network, evidence)),
        graph_(detail::factor_graph(context_.network)),
        explained_(detail::evidence_and_ancestors(context_)),
        forward_(graph_, detail::ancestors_beyond(graph_, columns, explained_)),
        piece_rows_(std::clamp<std::size_t>((1 << 16) / graph_.size(), 1, 2048)) {
    if (!(sampling.missing >= 0 && sampling.missing <= 1)) {
      throw InputError(fmt::format("the share of empty cells is {}; expected a number from 0 to 1", sampling.missing));
    }
    if (explained_.empty()) return;
    given_.emplace(context_, options);
    if (given_->evidence().is_zero()) detail::throw_impossible(network, evidence, options);
  }

  std::size_t pieces() const { return sampling_.rows / piece_rows_ + (sampling_.rows % piece_rows_ > 0); }

  /// Calls `take(row, cells)` for each case of a piece.
  template <class Take>
  void draw(std::size_t piece, Take take) const {
    Random random(sampling_.seed, {piece, 0}), blanks(sampling_.seed, {piece, 1});
    std::mt19937_64 engine(random.next());
    std::vector<StateId> states(graph_.size()), cells(columns.size());
    const std::size_t first = piece * piece_rows_, rows = std::min(piece_rows_, sampling_.rows - first);
    for (std::size_t row = first; row < first + rows; ++row) {
      if (given_) given_->draw(engine, states);
      forward_.draw(random, states.data());
      for (std::size_t c = 0; c < cells.size(); ++c) cells[c] = states[columns[c]];
      if (sampling_.missing > 0) {
        for (StateId& cell : cells) cell = blanks.uniform() < sampling_.missing ? unobserved : cell;
      }
      take(row, cells);
    }
  }

  const std::vector<VariableId> columns;

 private:
  const SampleOptions& sampling_;
  detail::Context context_;
  const detail::FactorGraph& graph_;
  std::vector<VariableId> explained_;
  detail::ForwardSampler forward_;
  std::optional<detail::EvidenceSampler> given_;
  std::size_t piece_rows_;
};

}  // namespace

Cases sample(const Network& network, const Evidence& evidence, const SampleOptions& sampling, const Options& options) {
  const CaseSampler sampler(network, evidence, sampling, options);
  Job job(options);
  const std::size_t width = sampler.columns.size();
  const double bytes = sizeof(StateId) * static_cast<double>(sampling.rows) * static_cast<double>(width);
  if (bytes > job.bytes) {
    throw TooCostly(fmt::format("{} cases need {:.0f} MiB of memory; ask for fewer, or write them as CSV",
                                sampling.rows, bytes / (1 << 20)));
  }
  Cases cases{sampler.columns, sampling.rows, std::vector<StateId>(sampling.rows * width)};
  detail::Workers<int>([] {
    return 0;
  }).run(sampler.pieces(), job, [&](int /*worker*/, std::size_t piece, Job& /*part*/) {
    sampler.draw(piece, [&](std::size_t row, std::span<const StateId> cells) {
      std::ranges::copy(cells, &cases.states[row * width]);
    });
  });
  return cases;
}

void sample_csv(const Network& network, const Evidence& evidence, const SampleOptions& sampling,
                const std::function<void(std::string_view)>& write, const Options& options) {
  const CaseSampler sampler(network, evidence, sampling, options);
  const CaseWriter writer(network, sampler.columns);
  CsvWriter header;
  write(writer.header(header).end_row().str());
  const auto fill = [&](CsvWriter& csv, std::size_t piece, Job& /*part*/) {
    csv.clear();
    sampler.draw(piece,
                 [&](std::size_t /*row*/, std::span<const StateId> cells) { writer.states(csv, cells).end_row(); });
  };
  Job job(options);
  detail::Workers<CsvWriter>([] {
    return CsvWriter();
  }).run(sampler.pieces(), job, fill, [&](const CsvWriter& csv, std::size_t /*piece*/) { write(csv.str()); });
}

}  // namespace credence
