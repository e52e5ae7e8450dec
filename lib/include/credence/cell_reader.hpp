#pragma once

#include <string_view>

#include "credence/network.hpp"

namespace credence {

/// Finds one variable's state for a value from a program's own table of cases. A value that stands for no state is an
/// InputError.
class CellReader {
 public:
  CellReader(Network network, VariableId variable);

  /// As in a case file: an empty cell is `unobserved`, and so are "NA" and "?" unless they are states.
  StateId text(std::string_view cell) const;
  /// The state of that name or value, or its bin; never the state in that place. NaN is `unobserved`.
  StateId number(double value) const;
  /// The one state whose name says so, such as yes, true, on or 1.
  StateId truth(bool value) const;

 private:
  Network network_;
  VariableId variable_;
  /// Binned, with no state whose name is a number.
  bool measured_;
};

}  // namespace credence
