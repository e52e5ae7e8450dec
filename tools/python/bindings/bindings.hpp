#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <functional>
#include <memory>

#include "credence/cell_reader.hpp"
#include "credence/query.hpp"

// credence._core: the library with plain values in and out. The package beside it gives them Python's shapes.

namespace credence::python {

namespace nb = nanobind;

using Names = std::vector<std::string>;

template <class T>
using Vector = nb::ndarray<const T, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

/// What every question starts from.
struct Question {
  Network network;
  Evidence evidence;
  Options options;
};

/// From the keywords threads, memory, max_seconds and progress. Work under these options stops on Ctrl-C.
Options options_of(const nb::dict& limits);

/// Findings come as (kind, variable, states, numbers). An observation with no state says nothing.
Evidence evidence_of(const Network& network, const nb::list& findings);

/// From text, a number or a Boolean; None and NaN are `unobserved`.
StateId state_of(const CellReader& reader, nb::handle value);

/// Runs `work` without the GIL. What Ctrl-C or a progress function raised meanwhile is raised from here.
void run_released(const std::function<void()>& work);

template <class Work>
auto released(Work work) {
  std::optional<decltype(work())> result;
  run_released([&] { result.emplace(work()); });
  return std::move(*result);  // NOLINT(bugprone-unchecked-optional-access)
}

/// A NumPy array that takes the vector over.
template <class T>
nb::object array_of(std::vector<T> values) {
  auto owned = std::make_unique<std::vector<T>>(std::move(values));
  const nb::capsule owner(owned.get(), [](void* held) noexcept { delete static_cast<std::vector<T>*>(held); });
  std::vector<T>& held = *owned.release();
  return nb::cast(nb::ndarray<nb::numpy, T, nb::ndim<1>>(held.data(), {held.size()}, owner));
}

/// A list of one member, or one function, of each row.
template <class Rows, class Cell>
nb::list column(const Rows& rows, Cell cell) {
  nb::list cells;
  for (const auto& row : rows) cells.append(std::invoke(cell, row));
  return cells;
}

/// One member of a record().
struct Member {
  template <class T>
  Member(const char* key, T&& content) : name(key), value(nb::cast(std::forward<T>(content))) {}

  const char* name;
  nb::object value;
};
nb::dict record(std::initializer_list<Member> members);

/// Sets `member` to `settings[name]`, unless that is None.
template <class T>
void take(const nb::dict& settings, const char* name, T& member) {
  const nb::object value = settings[name];
  if (value.is_none() || nb::try_cast(value, member)) return;
  throw nb::type_error((std::string(name) + " cannot be " + nb::repr(value).c_str()).c_str());
}

nb::list names_of(const Network& network, std::span<const VariableId> variables);
/// (value, log10)
nb::object pair_of(const Probability& probability);

void bind_networks(nb::module_& module);
void bind_questions(nb::class_<Question>& question);
void bind_analyses(nb::class_<Question>& question);
void bind_prepared(nb::module_& module);
void bind_cases(nb::module_& module, nb::class_<Question>& question);
void bind_estimates(nb::module_& module);

}  // namespace credence::python
