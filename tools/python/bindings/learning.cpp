#include <algorithm>

#include "credence/error.hpp"
#include "credence/learn.hpp"
#include "frame.hpp"

namespace credence::python {
namespace {

template <class T>
void read_array(nb::handle array, std::vector<T>& values) {
  const auto view = nb::cast<Vector<T>>(array);
  values.assign(view.data(), view.data() + view.size());
}

/// As arrays and numbers, which pickle.
nb::dict record_of(const Tally& tally) {
  return record(
      {{"rows", tally.rows},
       {"counts", column(tally.counts, array_of<double>)},
       {"log10_noisy_likelihood", tally.log10_noisy_likelihood},
       {"incomplete_columns", tally.incomplete.columns},
       {"incomplete_rows", tally.incomplete.rows},
       {"incomplete_states", array_of(tally.incomplete.states)},
       {"repeats", array_of(tally.repeats)},
       {"lines", array_of(tally.lines)},
       {"impossible_rows", tally.impossible_rows},
       {"impossible", column(tally.impossible, [](const auto& row) { return nb::make_tuple(row.line, row.reason); })},
       {"rivals", column(tally.rivals, record_of)}});
}

Tally tally_of(const nb::dict& fields) {
  Tally tally;
  take(fields, "rows", tally.rows);
  for (const nb::handle counts : fields["counts"]) read_array(counts, tally.counts.emplace_back());
  take(fields, "log10_noisy_likelihood", tally.log10_noisy_likelihood);
  take(fields, "incomplete_columns", tally.incomplete.columns);
  take(fields, "incomplete_rows", tally.incomplete.rows);
  read_array(fields["incomplete_states"], tally.incomplete.states);
  read_array(fields["repeats"], tally.repeats);
  read_array(fields["lines"], tally.lines);
  take(fields, "impossible_rows", tally.impossible_rows);
  for (const nb::handle row : fields["impossible"]) {
    tally.impossible.push_back({nb::cast<std::uint64_t>(row[0]), nb::cast<std::string>(row[1])});
  }
  for (const nb::handle rival : fields["rivals"]) tally.rivals.push_back(tally_of(nb::cast<nb::dict>(rival)));
  return tally;
}

void make_learner(Learner* self, const Network& network, int method, const nb::list& rivals, const nb::dict& settings) {
  LearnOptions learning{.method = static_cast<LearnOptions::Method>(method)};
  for (const nb::handle rival : rivals)
    learning.rivals.push_back({nb::cast<std::string>(rival[0]), nb::cast<Network>(rival[1])});
  take(settings, "strength", learning.strength);
  take(settings, "afresh", learning.afresh);
  take(settings, "fixed", learning.fixed);
  take(settings, "skip_impossible", learning.skip_impossible);
  take(settings, "seed", learning.seed);
  take(settings, "draws", learning.draws);
  take(settings, "starts", learning.starts);
  take(settings, "most_iterations", learning.most_iterations);
  take(settings, "tolerance", learning.tolerance);
  new (self) Learner(network, learning);
}

void add_frame(Learner& learner, Frame& frame) {
  const std::size_t block = 1 + (std::size_t{1} << 20) / (frame.columns() + 1);
  const Options options = options_of(nb::dict());
  run_released([&] {
    Cases cases;
    for (std::size_t first = 0; first < frame.rows(); first += block) {
      frame.read(first, block, cases);
      learner.add(cases);
      if (!options.progress(0)) throw Cancelled();
    }
  });
}

/// (network, the report as JSON)
nb::object finish(const Learner& learner, const nb::dict& limits) {
  const Options options = options_of(limits);
  const Learned learned = released([&] { return learner.finish(options); });
  return nb::make_tuple(learned.network, to_json(learned));
}

}  // namespace

void bind_learning(nb::module_& module) {
  nb::class_<Learner>(module, "Learner")
      .def("__init__", make_learner)
      .def("add_frame", add_frame)
      .def("add_tally",
           [](Learner& learner, const nb::dict& fields) {
             const Tally tally = tally_of(fields);
             run_released([&] { learner.add(tally); });
           })
      .def("tally", [](const Learner& learner) { return record_of(released([&] { return learner.tally(); })); })
      .def("finish", finish);
}

}  // namespace credence::python
