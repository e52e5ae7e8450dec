#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/formats.hpp"

namespace credence::detail {

/// What another program's format can hold.
struct Abilities {
  using Rename = std::string (*)(std::string_view name);
  using Test = bool (*)(const Network& network, VariableId id);

  std::string_view format;
  /// The nearest name that the format allows. Null if it has no names.
  Rename variable_name = nullptr, state_name = nullptr;
  /// The nearest title or description that it allows. Null if it has none of those, and no positions.
  Rename text = nullptr;
  bool whole_positions = false;
  /// Whether it holds this variable's `values` or bins, and its noisy-MAX. Null for never.
  Test numbers = nullptr, noisy_max = nullptr;
};

/// A network as a format can hold it. Notes what had to change.
class Export {
 public:
  Export(const Network& network, const Abilities& abilities, Notes& notes);

  const std::string& name(VariableId id) const { return names_[id]; }
  const std::vector<std::string>& states(VariableId id) const { return states_[id]; }
  /// A variable that is renamed and has no title gets its old name for one.
  std::string title(VariableId id) const;
  /// The full table, of a noisy-MAX too. It lasts until the next call.
  std::span<const double> table(VariableId id);

 private:
  void rename(Notes& notes);
  void note_losses(Notes& notes) const;

  const Network& network_;
  Abilities abilities_;
  std::vector<std::string> names_;
  std::vector<std::vector<std::string>> states_;
  std::vector<double> expanded_;
};

/// ASCII letters, digits and '_', with a letter first.
std::string identifier(std::string_view name);

/// The text without the control characters, other than tabs and line ends, that most formats forbid.
std::string printable(std::string_view text);

/// Printable, with apostrophes for double quotes, which few readers of BIF and NET can find inside a string.
std::string portable_text(std::string_view text);

/// Printable, on one line, and without spaces around it, which readers trim.
std::string one_line(std::string_view name);

/// In double quotes, with backslashes before quotes and backslashes, and \n for a line end.
std::string in_quotes(std::string_view text);

}  // namespace credence::detail
