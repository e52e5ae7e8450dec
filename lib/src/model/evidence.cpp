#include "credence/evidence.hpp"

#include <fmt/format.h>

namespace credence {

using Kind = Finding::Kind;

std::string to_string(const Finding& finding) {
  const std::string states = fmt::to_string(fmt::join(finding.states, ", "));
  switch (finding.kind) {
    case Kind::is:
      return fmt::format("{}={}", finding.variable, states);
    case Kind::is_not:
      return fmt::format("{}!={}", finding.variable, states);
    case Kind::one_of:
      return fmt::format("{} in {{{}}}", finding.variable, states);
    case Kind::range:
      return fmt::format("{} in {}", finding.variable, fmt::join(finding.numbers, ".."));
    case Kind::likelihood:
      return fmt::format("{}~({})", finding.variable, fmt::join(finding.numbers, ", "));
    case Kind::intervention:
      return fmt::format("do({}={})", finding.variable, states);
  }
  return {};
}

Evidence::Evidence(std::initializer_list<std::pair<std::string, std::string>> observations) {
  for (const auto& [variable, state] : observations) observe(variable, state);
}

Evidence& Evidence::observe(std::string variable, std::string state) {
  return add({Kind::is, std::move(variable), {std::move(state)}});
}

Evidence& Evidence::exclude(std::string variable, std::string state) {
  return add({Kind::is_not, std::move(variable), {std::move(state)}});
}

Evidence& Evidence::one_of(std::string variable, std::vector<std::string> states) {
  return add({Kind::one_of, std::move(variable), std::move(states)});
}

Evidence& Evidence::range(std::string variable, double low, double high) {
  return add({Kind::range, std::move(variable), {}, {low, high}});
}

Evidence& Evidence::likelihood(std::string variable, std::vector<double> weights) {
  return add({Kind::likelihood, std::move(variable), {}, std::move(weights)});
}

Evidence& Evidence::intervene(std::string variable, std::string state) {
  return add({Kind::intervention, std::move(variable), {std::move(state)}});
}

Evidence& Evidence::add(Finding finding) {
  findings_.push_back(std::move(finding));
  return *this;
}

}  // namespace credence
