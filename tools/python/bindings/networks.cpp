#include <nanobind/stl/filesystem.h>

#include "bindings.hpp"
#include "credence/builder.hpp"
#include "credence/event.hpp"
#include "credence/files.hpp"
#include "credence/independence.hpp"
#include "credence/io.hpp"
#include "credence/numeric.hpp"
#include "credence/size.hpp"

namespace credence::python {
namespace {

using Path = std::filesystem::path;

std::vector<double> numbers_of(nb::handle array) {
  const auto numbers = nb::cast<Vector<double>>(array);
  return {numbers.data(), numbers.data() + numbers.size()};
}

Variable variable_of(const nb::dict& fields) {
  Variable variable{.table = numbers_of(fields["table"]),
                    .counts = numbers_of(fields["counts"]),
                    .edges = numbers_of(fields["edges"]),
                    .values = numbers_of(fields["values"])};
  take(fields, "name", variable.name);
  take(fields, "states", variable.states);
  take(fields, "parents", variable.parents);
  take(fields, "approximate_counts", variable.approximate_counts);
  take(fields, "distribution", variable.distribution);
  take(fields, "title", variable.title);
  take(fields, "description", variable.description);
  take(fields, "meta", variable.meta);
  std::optional<std::pair<double, double>> position;
  take(fields, "position", position);
  if (position) variable.position = Position{position->first, position->second};
  if (const nb::object noisy = fields["noisy_max"]; !noisy.is_none()) {
    variable.noisy_max = NoisyMax{nb::cast<std::vector<StateId>>(noisy[0]), {}, numbers_of(noisy[2])};
    for (const nb::handle effect : noisy[1]) variable.noisy_max->effects.push_back(numbers_of(effect));
  }
  return variable;
}

nb::dict fields_of(const Variable& variable) {
  const auto& noisy = variable.noisy_max;
  const auto& position = variable.position;
  return record(
      {{"name", variable.name},
       {"states", variable.states},
       {"parents", variable.parents},
       {"table", array_of(variable.table)},
       {"counts", array_of(variable.counts)},
       {"approximate_counts", variable.approximate_counts},
       {"distribution", variable.distribution},
       {"edges", variable.edges},
       {"noisy_max", noisy ? nb::make_tuple(noisy->ranking, noisy->effects, noisy->leak) : nb::object(nb::none())},
       {"values", variable.values},
       {"title", variable.title},
       {"description", variable.description},
       {"position", position ? nb::make_tuple(position->x, position->y) : nb::object(nb::none())},
       {"meta", variable.meta}});
}

Network build(const std::string& name, const std::string& description, const std::string& meta,
              const nb::list& variables) {
  NetworkBuilder builder({name, description, meta});
  for (const nb::handle fields : variables) builder.add(variable_of(nb::cast<nb::dict>(fields)));
  return released([&] { return builder.build(); });
}

bool same(const Network& a, const Network& b) {
  bool equal = a.info() == b.info() && a.size() == b.size();
  for (VariableId v = 0; equal && v < a.size(); ++v) equal = a[v] == b[v];
  return equal;
}

nb::dict describe(const Network& network) {
  const NetworkSize size = size_of(network);
  return record({{"variables", size.variables},
                 {"arcs", size.arcs},
                 {"entries", size.entries},
                 {"most_states", size.most_states},
                 {"most_parents", size.most_parents}});
}

void bind_files(nb::module_& module, nb::class_<Network>& network) {
  using Released = nb::call_guard<nb::gil_scoped_release>;
  module.def(
      "load", [](const Path& file, bool default_counts) { return load(file, {default_counts}); }, Released());
  module.def(
      "parse",
      [](std::string_view text, std::string_view format, bool counts) { return parse(text, format, {counts}); },
      Released());
  module.def("write_file", [](const Path& file, const nb::bytes& data) {
    write_file(file, {data.c_str(), data.size()});
  });
  module.def("file_formats", [] {
    return column(file_formats(), [](const FileFormat& format) {
      return nb::make_tuple(format.name, format.title, format.extensions, format.writable);
    });
  });
  network.def("save", save, Released());
  network.def(
      "serialize",
      [](const Network& n, std::string_view format) {
        Names notes;
        std::string text = serialize(n, format, &notes);
        return std::pair(std::move(text), notes);
      },
      Released());
  network.def("load_evidence", [](const Network& n, const Path& file) {
    return column(load_evidence(file, n).findings(),
                  [](const Finding& f) { return nb::make_tuple(f.kind, f.variable, f.states, f.numbers); });
  });
}

void bind_summaries(nb::module_& module) {
  nb::class_<NumericSummary>(module, "Summary")
      .def("__init__",
           [](NumericSummary* self, const Network& network, VariableId id, std::vector<double> probabilities) {
             if (probabilities.size() != network[id].states.size()) throw nb::value_error("one number per state");
             new (self) NumericSummary({network, id, std::move(probabilities)});
           })
      .def("moments",
           [](const NumericSummary& s) { return nb::make_tuple(s.mean(), s.variance(), s.sd(), s.median()); })
      .def("quantile", &NumericSummary::quantile)
      .def("probability", &NumericSummary::probability);
}

}  // namespace

void bind_networks(nb::module_& module) {
  nb::class_<Network> network(module, "Network");
  network
      .def("info", [](const Network& n) { return nb::make_tuple(n.info().name, n.info().description, n.info().meta); })
      .def("size", describe)
      .def("same", same)
      .def("__len__", &Network::size)
      .def("find", &Network::find)
      .def("id", &Network::id)
      .def("name", [](const Network& n, VariableId v) { return n[v].name; })
      .def("states", [](const Network& n, VariableId v) { return n[v].states; })
      .def("parents", [](const Network& n, VariableId v) { return n[v].parents; })
      .def("children", [](const Network& n, std::string_view name) { return names_of(n, n.children(n.id(name))); })
      .def("order", [](const Network& n) { return names_of(n, n.topological_order()); })
      .def("fields", [](const Network& n, VariableId v) { return fields_of(n[v]); })
      .def("markov_blanket", [](const Network& n, const Names& variables) {
        return names_of(n, markov_blanket(n, variables).variables.value_or(std::vector<VariableId>()));
      });
  module.def("build", build);
  bind_files(module, network);
  bind_summaries(module);
}

}  // namespace credence::python
