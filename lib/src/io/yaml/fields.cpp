#include "io/yaml/fields.hpp"

#include <algorithm>

#include "model/names.hpp"

namespace credence::detail::yaml {

void Values::mismatch(const Node& node, std::string_view expected) {
  const std::string found = node.is_map()     ? "a mapping"
                            : node.is_list()  ? "a list"
                            : node.is_blank() ? "nothing"
                                              : "'" + excerpt(node.text()) + "'";
  report(node.line(), "found {}; expected {}", found, expected);
}

std::string_view Values::text(const Node& node) {
  if (!node.is_scalar()) mismatch(node, "text (put it in quotes if it holds brackets or ': ')");
  return node.text();
}

std::vector<std::string> Values::names(const Node& node) {
  std::vector<std::string> names;
  // "yes, no" without its brackets is never meant as one name.
  if (node.is_map() || (node.is_scalar() && node.text().find_first_of(", \n") != std::string_view::npos)) {
    mismatch(node, "a list of names, such as [a, b]");
    return names;
  }
  if (node.is_scalar()) return {std::string(node.text())};
  names.reserve(node.items().size());
  for (const Node& item : node.items()) {
    if (const std::string_view name = text(item); item.is_scalar()) names.emplace_back(name);
  }
  return names;
}

double Values::number(std::string_view word, Line line) {
  if (const auto number = to_fraction(word)) return *number;
  return not_a_number({Node::Kind::plain, line, word});
}

double Values::not_a_number(const Node& node) {
  mismatch(node, "a number, such as 0.25 or 1/4");
  return 0;
}

std::vector<double> Values::numbers(const Node& node) {
  std::vector<double> numbers;
  if (!node.is_list()) {
    mismatch(node, "a list of numbers");
    return numbers;
  }
  for (const Node& item : node.items()) numbers.push_back(number(item));
  return numbers;
}

bool Values::truth(const Node& node) {
  const std::string word = fold(node.text());
  if (word != "true" && word != "false") mismatch(node, "true or false");
  return word == "true";
}

std::string Values::mapping(const Node& node) {
  if (node.is_map()) return to_flow(node);
  mismatch(node, "a mapping");
  return {};
}

Fields::Fields(const Node& map, std::span<const std::string_view> keys, Values& values) : keys_(keys) {
  const auto all = [&] {
    std::string list;
    for (const std::string_view key : keys) list += fmt::format("{}{}", list.empty() ? "" : ", ", key);
    return list;
  };
  if (!map.is_map()) {
    values.mismatch(map, "a mapping with keys from: " + all());
    return;
  }
  map.for_each_entry([&](const Node& key, const Node& /*value*/) {
    const auto known = std::ranges::find(keys, key.text());
    if (known == keys.end()) {
      const std::string hint = did_you_mean(key.text(), std::vector<std::string>(keys.begin(), keys.end()));
      values.report(key.line(), "unknown key '{}'{}", excerpt(key.text()),
                    hint.empty() ? "; the keys are " + all() : hint);
    } else if (const Node*& entry = entries_.at(known - keys.begin()); entry) {
      values.report(key.line(), "the key '{}' is given twice, first on line {}", key.text(), entry->line());
    } else {
      entry = &key;
    }
  });
}

const Node* Fields::entry(std::string_view key) const {
  return entries_.at(std::ranges::find(keys_, key) - keys_.begin());
}

const Node* Fields::operator[](std::string_view key) const {
  const Node* const found = entry(key);
  return found && !found[1].is_blank() ? found + 1 : nullptr;
}

Line Fields::line(std::string_view key) const {
  const Node* const found = entry(key);
  return found ? found->line() : 0;
}

}  // namespace credence::detail::yaml
