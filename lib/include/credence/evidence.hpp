#pragma once

#include <initializer_list>
#include <string>
#include <utility>
#include <vector>

namespace credence {

/// One thing that is known about, or done to, a variable.
struct Finding {
  enum class Kind { is, is_not, one_of, range, likelihood, intervention };

  Kind kind = Kind::is;
  std::string variable{};
  /// One state, or several for `one_of`.
  std::vector<std::string> states{};
  /// Low and high for `range`; a weight per state for `likelihood`.
  std::vector<double> numbers{};
  bool operator==(const Finding&) const = default;
};

/// The finding as people write it: "Ice=yes", "Ice!=no", "do(Ice=yes)".
std::string to_string(const Finding& finding);

/// Findings that all hold, by name. Names are checked when a question is asked.
///
///     Evidence evidence{{"Watson", "yes"}};
///     evidence.likelihood("Holmes", {0.8, 0.2});
class Evidence {
 public:
  Evidence() = default;
  Evidence(std::initializer_list<std::pair<std::string, std::string>> observations);

  Evidence& observe(std::string variable, std::string state);
  Evidence& exclude(std::string variable, std::string state);
  Evidence& one_of(std::string variable, std::vector<std::string> states);
  /// A numeric variable lies in [low, high]. A bin that is partly inside weighs the share of its width that is.
  Evidence& range(std::string variable, double low, double high);
  /// Virtual evidence: a weight per state, which enters the probability of the evidence as given.
  Evidence& likelihood(std::string variable, std::vector<double> weights);
  /// Sets the variable from outside: the arcs from its parents are cut.
  Evidence& intervene(std::string variable, std::string state);
  Evidence& add(Finding finding);

  const std::vector<Finding>& findings() const { return findings_; }

 private:
  std::vector<Finding> findings_;
};

}  // namespace credence
