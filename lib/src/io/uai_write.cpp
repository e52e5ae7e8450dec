#include "io/export.hpp"
#include "io/writing.hpp"

namespace credence::detail {
namespace {

bool is_numbered(const Variable& variable, VariableId id) {
  for (std::size_t s = 0; s < variable.states.size(); ++s) {
    if (variable.states[s] != std::to_string(s)) return false;
  }
  return variable.name == std::to_string(id);
}

}  // namespace

std::string write_uai(const Network& network, Notes& notes) {
  std::string out = fmt::format("BAYES\n{}\n", network.size());
  bool numbered = true;
  for (VariableId id = 0; id < network.size(); ++id) {
    append(out, "{}{}", id == 0 ? "" : " ", network[id].states.size());
    numbered = numbered && is_numbered(network[id], id);
  }
  if (!numbered) notes.emplace_back("UAI has no names, so variables and states were renamed 0, 1, ... in their order");
  Export plain(network, {.format = "UAI"}, notes);

  append(out, "\n{}\n", network.size());
  for (VariableId id = 0; id < network.size(); ++id) {
    append(out, "{}", network.parents(id).size() + 1);
    for (const VariableId parent : network.parents(id)) append(out, " {}", parent);
    append(out, " {}\n", id);
  }
  for (VariableId id = 0; id < network.size(); ++id) {
    const auto table = plain.table(id);
    append(out, "\n{}\n", table.size());
    append_rows(out, table, network[id].states.size(), " ");
  }
  return out;
}

}  // namespace credence::detail
