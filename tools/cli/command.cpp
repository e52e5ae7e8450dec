#include "command.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cmath>
#include <sstream>

#include "credence/text.hpp"

namespace credence::cli {

std::vector<std::string> Parameter::choices() const {
  std::vector<std::string> words;
  if (value.find('|') == std::string_view::npos) return words;
  std::istringstream stream{std::string(value)};
  for (std::string word; std::getline(stream, word, '|');) words.push_back(word);
  return words;
}

Parameters join(std::initializer_list<Parameters> groups) {
  Parameters all;
  for (const Parameters& group : groups) all.insert(all.end(), group.begin(), group.end());
  return all;
}

const std::vector<std::string>& Arguments::all(const Parameter& parameter) const {
  static const std::vector<std::string> none;
  const auto found = values_.find(parameter.name);
  return found == values_.end() ? none : found->second;
}

std::string Arguments::text(const Parameter& parameter, std::string_view otherwise) const {
  return has(parameter) ? all(parameter).back() : std::string(otherwise);
}

double Arguments::number(const Parameter& parameter, double otherwise) const {
  if (!has(parameter)) return otherwise;
  const std::optional<double> value = read_number(text(parameter));
  if (!value) reject(parameter, "a number");
  return *value;
}

std::uint64_t Arguments::count(const Parameter& parameter, std::uint64_t otherwise, std::uint64_t least) const {
  if (!has(parameter)) return otherwise;
  const std::string typed = text(parameter), expected = fmt::format("a whole number, {} or more", least);
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(typed.data(), typed.data() + typed.size(), value);
  if (error != std::errc() || end != typed.data() + typed.size()) {
    const double real = read_number(typed).value_or(-1);
    if (real < 0 || real > 0x1p53 || real != std::floor(real)) reject(parameter, expected);
    value = static_cast<std::uint64_t>(real);
  }
  if (value < least) reject(parameter, expected);
  return value;
}

void Arguments::reject(const Parameter& parameter, std::string_view expected) const {
  throw UsageError(fmt::format("{}: found '{}'; expected {}", parameter.name, text(parameter), expected));
}

void Arguments::at_most_one_of(const Parameters& parameters) const {
  const Parameter* first = nullptr;
  for (const Parameter& parameter : parameters) {
    if (!has(parameter)) continue;
    if (first) throw UsageError(fmt::format("{} and {} do not go together", first->name, parameter.name));
    first = &parameter;
  }
}

}  // namespace credence::cli
