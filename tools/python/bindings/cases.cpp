#include <nanobind/stl/filesystem.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <unordered_map>

#include "credence/case_file.hpp"
#include "credence/error.hpp"
#include "credence/event.hpp"
#include "credence/sample.hpp"
#include "frame.hpp"

namespace credence::python {
namespace {

/// The columns P(X=x) that some targets ask for.
struct ScoreColumns {
  ScoreColumns(const Network& network, const Names& texts) {
    const std::vector<Target> targets = parse_targets(network, texts);
    variables = variable_names(network, targets);
    std::unordered_map<VariableId, std::size_t> starts;
    for (const VariableId v : network.ids(variables))
      starts[v] = std::exchange(width, width + network[v].states.size());
    std::vector<bool> taken(width);
    for (const Target& target : targets) {
      for (StateId s = 0; s < std::ssize(network[target.variable].states); ++s) {
        const std::size_t place = starts[target.variable] + s;
        if (!target.covers(s) || taken[place]) continue;
        taken[place] = true;
        places.push_back(place);
        names.push_back("P(" + EventProbability{network, {{target.variable, s}}}.name() + ")");
      }
    }
  }

  /// A row per case: these columns, NaN if the case is impossible, and then log10_evidence.
  void copy(const Scores& scores, double* out) const {
    for (std::size_t row = 0; row < scores.log10_evidence.size(); ++row) {
      const double* const in = &scores.probabilities[row * width];
      const bool possible = std::isfinite(scores.log10_evidence[row]);
      for (const std::size_t place : places) *out++ = possible ? in[place] : NAN;
      *out++ = scores.log10_evidence[row];
    }
  }

  Names variables, names;
  /// In a row of Scores.
  std::vector<std::size_t> places;
  std::size_t width = 0;
};

/// (names, table)
nb::object score(const Question& q, Frame& frame, const Names& targets) {
  constexpr std::size_t cells_per_block = 1 << 19;
  const ScoreColumns columns(q.network, targets);
  const std::size_t width = columns.places.size() + 1, rows = frame.rows();
  const std::size_t block =
      std::bit_floor(std::clamp<std::size_t>(cells_per_block / (1 + columns.width + frame.columns()), 256, 1 << 14));
  const nb::object table = nb::module_::import_("numpy").attr("empty")(nb::make_tuple(rows, width));
  double* const out = nb::cast<nb::ndarray<double, nb::c_contig>>(table).data();

  std::size_t first = 0;
  Options options = q.options;
  options.progress = [&](double done) {
    const double scored = static_cast<double>(first) + done * static_cast<double>(std::min(block, rows - first));
    return q.options.progress(scored / static_cast<double>(std::max<std::size_t>(rows, 1)));
  };
  run_released([&] {
    Batch batch(q.network, columns.variables, q.evidence, options);
    for (Cases cases; first < rows; first += block) {
      frame.read(first, block, cases);
      columns.copy(batch.score(cases), out + first * width);
      if (!options.progress(1)) throw Cancelled();
    }
  });
  return nb::make_tuple(columns.names, table);
}

/// (variables, rows, states)
nb::object parts_of(Cases cases) {
  return nb::make_tuple(cases.columns, cases.rows, array_of(std::move(cases.states)));
}

nb::object draw_cases(const Question& q, const nb::dict& settings) {
  SampleOptions sampling;
  take(settings, "rows", sampling.rows);
  take(settings, "seed", sampling.seed);
  take(settings, "columns", sampling.columns);
  take(settings, "missing", sampling.missing);
  return parts_of(released([&] { return sample(q.network, q.evidence, sampling, q.options); }));
}

/// (cases, the kept columns' names, their cells)
nb::object read_cases(const Question& q, const std::filesystem::path& file, const Names& keep, const Names& drop,
                      bool drop_unknown) {
  Cases all;
  Names names, kept;
  run_released([&] {
    CaseReader reader(q.network, file, {keep, drop, drop_unknown, q.options.threads});
    all.columns = reader.columns();
    names = reader.kept_names();
    for (CaseBlock block; reader.next(block);) {
      all.rows += block.cases.rows;
      all.states.insert(all.states.end(), block.cases.states.begin(), block.cases.states.end());
      kept.insert(kept.end(), block.kept.begin(), block.kept.end());
      if (!q.options.progress(reader.share_read())) throw Cancelled();
    }
  });
  return nb::make_tuple(parts_of(std::move(all)), names,
                        column(kept, [](const std::string& cell) { return nb::bytes(cell.data(), cell.size()); }));
}

}  // namespace

void bind_cases(nb::module_& module, nb::class_<Question>& question) {
  bind_frame(module);
  bind_learning(module);
  question.def("score", score).def("sample", draw_cases).def("read_cases", read_cases);
}

}  // namespace credence::python
