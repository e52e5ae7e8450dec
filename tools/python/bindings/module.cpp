#include <algorithm>
#include <chrono>

#include "bindings.hpp"
#include "credence/approximate.hpp"
#include "credence/csv.hpp"
#include "credence/log.hpp"

namespace credence::python {
namespace {

/// Options::progress for Python. An exception stays set in the asking thread, for run_released() to raise.
class Watcher {
 public:
  /// The options' owner keeps `report` alive.
  explicit Watcher(nb::handle report) : report_(report) {}

  bool operator()(double done) {
    if (stopped_) return false;
    // Taking the GIL can mean a wait, so short work never does unless it has someone to report to.
    if (!report_.is_valid() && Clock::now() < *next_) return true;
    const nb::gil_scoped_acquire gil;
    stopped_ = PyErr_Occurred() != nullptr || PyErr_CheckSignals() != 0 || !report(done);
    *next_ = Clock::now() + interval;
    return !stopped_;
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds interval{50};

  bool report(double done) const {
    try {
      return !report_.is_valid() || !report_(done).is(nb::bool_(false));
    } catch (nb::python_error& error) {
      error.restore();
      return false;
    }
  }

  nb::handle report_;
  /// Shared with the copies that the library makes.
  std::shared_ptr<Clock::time_point> next_ = std::make_shared<Clock::time_point>(Clock::now() + interval);
  bool stopped_ = false;
};

double positive(const nb::dict& limits, const char* name) {
  double value = 0;
  take(limits, name, value);
  if (!(value > 0))
    throw InputError(std::string(name) + " is " + nb::repr(limits[name]).c_str() + "; expected more than 0");
  return value;
}

/// Bytes that are not UTF-8, as a file's name may have, become U+FFFD.
nb::object make_error(const char* type, std::string_view message) {
  const nb::object text = nb::steal(PyUnicode_DecodeUTF8(message.data(), std::ssize(message), "replace"));
  return nb::module_::import_("credence.errors").attr(type)(text);
}

nb::object python_error_for(const std::exception_ptr& thrown) {
  try {
    std::rethrow_exception(thrown);
  } catch (const NotConverged& error) {
    nb::object made = make_error("NotConverged", error.what());
    made.attr("trace_svg") = error.trace_svg();
    return made;
  } catch (const InputError& error) {
    return make_error("InputError", error.what());
  } catch (const ImpossibleEvidence& error) {
    return make_error("ImpossibleEvidence", error.what());
  } catch (const TooCostly& error) {
    return make_error("TooCostly", error.what());
  } catch (const Cancelled& error) {
    return make_error("Cancelled", error.what());
  } catch (const Error& error) {
    return make_error("Error", error.what());
  }
}

}  // namespace

Options options_of(const nb::dict& limits) {
  constexpr double most_threads = 1 << 16, most_bytes = 0x1p62;
  Options options{.progress = Watcher({})};
  for (const auto& [key, value] : limits) {
    const auto name = nb::cast<std::string>(key);
    if (name != "threads" && name != "memory" && name != "max_seconds" && name != "progress") {
      throw nb::type_error(
          ("unexpected keyword argument '" + name + "'" + (name == "evidence" ? "; evidence goes in given=" : ""))
              .c_str());
    }
    if (value.is_none()) continue;
    if (name == "progress") options.progress = Watcher(value);
    if (name == "max_seconds") options.max_seconds = positive(limits, "max_seconds");
    if (name == "threads")
      options.threads = static_cast<unsigned>(std::clamp(positive(limits, "threads"), 1.0, most_threads));
    if (name == "memory")
      options.memory = static_cast<std::size_t>(std::clamp(positive(limits, "memory"), 1.0, most_bytes));
  }
  return options;
}

StateId state_of(const CellReader& reader, nb::handle value) {
  if (value.is_none()) return unobserved;
  if (nb::isinstance<nb::bool_>(value)) return reader.truth(nb::cast<bool>(value));
  if (nb::isinstance<nb::float_>(value)) return reader.number(nb::cast<double>(value));
  return reader.text(nb::cast<std::string_view>(nb::str(value)));
}

Evidence evidence_of(const Network& network, const nb::list& findings) {
  Evidence evidence;
  for (const nb::handle given : findings) {
    const VariableId id = network.id(nb::cast<std::string_view>(given[1]));
    const CellReader reader(network, id);
    Finding finding{nb::cast<Finding::Kind>(given[0]), network[id].name, {}, nb::cast<std::vector<double>>(given[3])};
    for (const nb::handle value : given[2]) {
      const StateId state = state_of(reader, value);
      finding.states.emplace_back(state == unobserved ? nb::str(value).c_str() : network[id].states[state]);
    }
    if (finding.kind != Finding::Kind::is || !finding.states.empty()) evidence.add(std::move(finding));
  }
  return evidence;
}

void run_released(const std::function<void()>& work) {
  try {
    const nb::gil_scoped_release others_may_run;
    work();
  } catch (...) {
    if (!PyErr_Occurred()) throw;
  }
  if (PyErr_Occurred()) throw nb::python_error();
}

nb::dict record(std::initializer_list<Member> members) {
  nb::dict result;
  for (const Member& member : members) result[member.name] = member.value;
  return result;
}

nb::list names_of(const Network& network, std::span<const VariableId> variables) {
  return column(variables, [&](VariableId v) { return network[v].name; });
}

nb::object pair_of(const Probability& probability) { return nb::make_tuple(probability.value, probability.log10); }

}  // namespace credence::python

NB_MODULE(_core, module) {
  using namespace credence;
  using namespace credence::python;
  using Kind = Finding::Kind;

  nb::register_exception_translator([](const std::exception_ptr& thrown, void* /*payload*/) {
    const nb::object error = python_error_for(thrown);
    PyErr_SetObject(error.type().ptr(), error.ptr());
  });
  nb::enum_<Kind>(module, "Kind")
      .value("IS", Kind::is)
      .value("IS_NOT", Kind::is_not)
      .value("ONE_OF", Kind::one_of)
      .value("RANGE", Kind::range)
      .value("LIKELIHOOD", Kind::likelihood)
      .value("INTERVENTION", Kind::intervention);
  module.attr("version") = CREDENCE_VERSION;
  module.def("set_log_level", [](int level) { set_log_level(static_cast<LogLevel>(level)); });
  module.def("vector_target", vector_target);
  module.def("distinct_names", distinct_names);
  bind_networks(module);

  nb::class_<Question> question(module, "Question");
  question.def(
      "__init__",
      [](Question* self, const Network& network, const nb::list& findings, const nb::dict& limits) {
        new (self) Question{network, evidence_of(network, findings), options_of(limits)};
      },
      nb::keep_alive<1, 4>());
  bind_questions(question);
  bind_analyses(question);
  bind_cases(module, question);
  bind_prepared(module);
  bind_estimates(module);
}
