#include "credence/prepared.hpp"

#include <algorithm>

#include "bindings.hpp"
#include "credence/error.hpp"

namespace credence::python {
namespace {

/// A PreparedQuery that takes dictionaries, from any number of threads.
class Prepared {
 public:
  Prepared(const Network& network, const Names& inputs, const Names& targets, const nb::dict& limits)
      : network_(network),
        query_(
            released([&, options = options_of(limits)] { return PreparedQuery(network, inputs, targets, options); })) {
    for (const VariableId v : query_.inputs()) {
      places_[nb::cast(network[v].name)] = states_.size();
      nb::dict& by_name = states_.emplace_back();
      for (std::size_t s = 0; s < network[v].states.size(); ++s) by_name[nb::cast(network[v].states[s])] = s;
      readers_.emplace_back(network, v);
    }
  }

  Prepared(const Prepared&) = delete;
  Prepared& operator=(const Prepared&) = delete;

  const std::vector<VariableId>& targets() const { return query_.targets(); }

  /// (probabilities, log10_evidence)
  nb::object answer(const nb::dict& given) {
    std::vector<StateId> states(readers_.size(), unobserved);
    for (const auto& [name, value] : given) {
      const std::size_t place = place_of(name);
      const StateId state = state_at(place, value);
      if (states[place] != unobserved && states[place] != state) {
        throw InputError(network_[query_.inputs()[place]].name + " is given twice");
      }
      states[place] = state;
    }
    // The GIL guards the idle workspaces.
    if (idle_.empty()) idle_.emplace_back(query_);
    PreparedQuery::Workspace workspace = std::move(idle_.back());
    idle_.pop_back();
    const PreparedQuery::Answer found = released([&] { return workspace.answer(states); });
    std::vector<double> probabilities(found.probabilities.begin(), found.probabilities.end());
    idle_.push_back(std::move(workspace));
    return nb::make_tuple(array_of(std::move(probabilities)), found.log10_evidence);
  }

 private:
  std::size_t place_of(nb::handle name) const {
    if (const nb::handle exact = PyDict_GetItem(places_.ptr(), name.ptr())) return nb::cast<std::size_t>(exact);
    const VariableId id = network_.id(nb::cast<std::string_view>(nb::str(name)));
    const auto found = std::ranges::find(query_.inputs(), id);
    if (found == query_.inputs().end()) throw InputError(network_[id].name + " is no input of this prepared query");
    return found - query_.inputs().begin();
  }

  StateId state_at(std::size_t place, nb::handle value) const {
    const nb::handle exact = PyUnicode_Check(value.ptr()) ? PyDict_GetItem(states_[place].ptr(), value.ptr()) : nullptr;
    if (exact) return nb::cast<StateId>(exact);
    if (value.is_none() || PyLong_Check(value.ptr()) || PyFloat_Check(value.ptr()))
      return state_of(readers_[place], value);
    return state_of(readers_[place], nb::module_::import_("credence.evidence").attr("plain")(value));
  }

  Network network_;
  PreparedQuery query_;
  nb::dict places_;
  std::vector<nb::dict> states_;
  std::vector<CellReader> readers_;
  std::vector<PreparedQuery::Workspace> idle_;
};

}  // namespace

void bind_prepared(nb::module_& module) {
  nb::class_<Prepared>(module, "Prepared")
      .def(nb::init<const Network&, const Names&, const Names&, const nb::dict&>())
      .def("targets", &Prepared::targets)
      .def("answer", &Prepared::answer);
}

}  // namespace credence::python
