#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "io/yaml/document.hpp"

namespace credence::detail::yaml {

/// Reads the values of one owner, such as a variable, and reports those of the wrong shape under its name.
class Values {
 public:
  Values(Problems& problems, std::string_view owner) : problems_(problems), owner_(owner) {}

  template <class... Args>
  void report(Line line, fmt::format_string<Args...> format, Args&&... args) {
    problems_.add(line, "{}{}{}", owner_, owner_.empty() ? "" : ": ", fmt::format(format, std::forward<Args>(args)...));
  }
  /// "found a list; expected ..."
  void mismatch(const Node& node, std::string_view expected);

  std::string_view text(const Node& node);
  /// A list of names; one name needs no brackets.
  std::vector<std::string> names(const Node& node);
  double number(const Node& node) { return node.is_scalar() ? number(node.text(), node.line()) : not_a_number(node); }
  double number(std::string_view word, Line line);
  std::vector<double> numbers(const Node& node);
  bool truth(const Node& node);
  /// A mapping, as text.
  std::string mapping(const Node& node);

 private:
  double not_a_number(const Node& node);

  Problems& problems_;
  std::string_view owner_;
};

/// The entries of a mapping whose keys are fixed. Reports a key that is unknown or repeated. A key with nothing after
/// it counts as absent.
class Fields {
 public:
  Fields(const Node& map, std::span<const std::string_view> keys, Values& values);

  /// The value, or null.
  const Node* operator[](std::string_view key) const;
  /// The line of the key, or 0.
  Line line(std::string_view key) const;

 private:
  const Node* entry(std::string_view key) const;

  std::span<const std::string_view> keys_;
  std::array<const Node*, 16> entries_{};
};

}  // namespace credence::detail::yaml
