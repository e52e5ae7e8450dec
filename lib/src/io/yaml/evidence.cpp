#include <unordered_set>

#include "credence/error.hpp"
#include "io/formats.hpp"
#include "io/yaml/fields.hpp"

namespace credence::detail {
namespace {

using Kind = Finding::Kind;
using yaml::Node;

std::vector<std::string> states_of(const Node& node, yaml::Values& values) {
  if (node.is_list()) return values.names(node);
  return {std::string(values.text(node))};
}

/// `X: x`, `X: [a, b]`, or a mapping such as `X: {not: x}`.
std::vector<Finding> findings_of(const std::string& name, const Node& node, yaml::Values& values) {
  if (node.is_blank()) values.mismatch(node, "a state");
  if (!node.is_map()) return {{node.is_list() ? Kind::one_of : Kind::is, name, states_of(node, values)}};

  constexpr std::string_view keys[] = {"not", "one_of", "range", "likelihood", "do"};
  const yaml::Fields fields(node, keys, values);
  std::vector<Finding> findings;
  if (const Node* states = fields["not"]) {
    for (const std::string& state : states_of(*states, values)) findings.push_back({Kind::is_not, name, {state}});
  }
  if (const Node* states = fields["one_of"]) findings.push_back({Kind::one_of, name, states_of(*states, values)});
  if (const Node* state = fields["do"])
    findings.push_back({Kind::intervention, name, {std::string(values.text(*state))}});
  if (const Node* weights = fields["likelihood"])
    findings.push_back({Kind::likelihood, name, {}, values.numbers(*weights)});
  if (const Node* ends = fields["range"]) {
    findings.push_back({Kind::range, name, {}, values.numbers(*ends)});
    if (ends->is_list() && ends->items().size() != 2) values.mismatch(*ends, "a range as [low, high]");
  }
  node.for_each_entry([&](const Node& key, const Node& value) {
    if (value.is_blank()) values.report(key.line(), "'{}' has no value", excerpt(key.text()));
  });
  return findings;
}

}  // namespace

Evidence read_yaml_evidence(Source& source, const Network& network) {
  const yaml::Document document(source);
  Problems& problems = source.problems;
  Evidence evidence;
  if (!document.root().is_map()) {
    if (!document.root().is_blank()) yaml::Values(problems, "").mismatch(document.root(), "lines such as 'Rain: yes'");
    return evidence;
  }
  std::unordered_set<std::string_view> seen;
  document.root().for_each_entry([&](const Node& key, const Node& value) {
    yaml::Values values(problems, key.text());
    const std::size_t before = problems.count();
    if (!seen.insert(key.text()).second) values.report(key.line(), "the variable is given twice");
    const std::vector<Finding> findings = findings_of(std::string(key.text()), value, values);
    if (problems.count() > before) return;
    try {
      const VariableId id = network.id(key.text());
      for (const Finding& finding : findings) {
        for (const std::string& state : finding.states) network.state(id, state);
        evidence.add(finding);
      }
    } catch (const InputError& error) {
      problems.add(key.line(), "{}", error.what());
    }
  });
  return evidence;
}

}  // namespace credence::detail
