#include <algorithm>

#include "io/export.hpp"
#include "io/writing.hpp"

namespace credence::detail {
namespace {

std::string node_name(std::string_view name) {
  constexpr std::string_view reserved[] = {"net",      "node",       "potential", "data",      "states",
                                           "discrete", "continuous", "decision",  "utility",   "function",
                                           "class",    "instance",   "temporal",  "experience"};
  return identifier(name) + (std::ranges::count(reserved, name) > 0 ? "_" : "");
}

std::string state_name(std::string_view name) { return portable_text(one_line(name)); }

/// Hugin's numbered states must ascend, and a node cannot be both numbered and binned.
bool holds_numbers(const Network& network, VariableId id) {
  return network[id].values.empty() || (network[id].edges.empty() && is_increasing(network[id].values));
}

void append_text(std::string& out, std::string_view key, const std::string& text) {
  if (!text.empty()) append(out, "  {} = {};\n", key, in_quotes(portable_text(text)));
}

void append_node(std::string& out, const Network& network, const Export& plain, VariableId id) {
  const Variable& v = network[id];
  append(out, "\nnode {}\n{{\n", plain.name(id));
  append_text(out, "label", plain.title(id));
  append_text(out, "HR_Desc", v.description);
  if (v.position) append(out, "  position = ({:.0f} {:.0f});\n", v.position->x, v.position->y);
  out += "  states = (";
  for (const std::string& state : plain.states(id))
    out.append(&state == plain.states(id).data() ? "" : " ").append(in_quotes(state));
  out += ");\n";
  if (const auto& numbers = v.edges.empty() ? v.values : v.edges; !numbers.empty() && holds_numbers(network, id)) {
    append(out, "  subtype = {};\n  state_values = (", v.edges.empty() ? "number" : "interval");
    append_numbers(out, numbers, " ");
    out += ");\n";
  }
  out += "}\n";
}

void append_potential(std::string& out, const Network& network, Export& plain, VariableId id) {
  const auto parents = network.parents(id);
  append(out, "\npotential ({}{}", plain.name(id), parents.empty() ? "" : " |");
  for (const VariableId parent : parents) append(out, " {}", plain.name(parent));
  out += ")\n{\n  data =";

  std::vector<std::size_t> spans{1};  // the rows inside each level of parentheses
  for (std::size_t i = parents.size(); i-- > 0;) spans.push_back(spans.back() * network[parents[i]].states.size());
  const auto levels_starting_at = [&](std::size_t row) {
    return std::ranges::count_if(spans, [&](std::size_t span) { return row % span == 0; });
  };
  const auto table = plain.table(id);
  const std::size_t width = network[id].states.size();
  for (std::size_t row = 0; row < spans.back(); ++row) {
    out.append(row == 0 ? " " : "\n    ").append(levels_starting_at(row), '(');
    append_numbers(out, table.subspan(row * width, width), " ");
    out.append(levels_starting_at(row + 1), ')');
  }
  out += ";\n}\n";
}

}  // namespace

std::string write_net(const Network& network, Notes& notes) {
  Export plain(network,
               {.format = "NET",
                .variable_name = node_name,
                .state_name = state_name,
                .text = portable_text,
                .whole_positions = true,
                .numbers = holds_numbers},
               notes);
  std::string out = "net\n{\n  node_size = (80 40);\n";
  append_text(out, "name", network.info().name);
  append_text(out, "HR_Desc", network.info().description);
  out += "}\n";
  for (VariableId id = 0; id < network.size(); ++id) append_node(out, network, plain, id);
  for (VariableId id = 0; id < network.size(); ++id) append_potential(out, network, plain, id);
  return out;
}

}  // namespace credence::detail
