#include <pugixml.hpp>

#include <algorithm>
#include <sstream>

#include "io/export.hpp"
#include "io/writing.hpp"
#include "model/noisy_max.hpp"

namespace credence::detail {
namespace {

void add_text(pugi::xml_node parent, const char* name, const std::string& text) {
  if (!text.empty()) parent.append_child(name).text() = text.c_str();
}

pugi::xml_node add_with(pugi::xml_node parent, const char* name, const char* attribute, const std::string& value) {
  pugi::xml_node element = parent.append_child(name);
  element.append_attribute(attribute) = value.c_str();
  return element;
}

std::string spaced(std::span<const double> numbers) {
  std::string text;
  append_numbers(text, numbers, " ");
  return text;
}

std::string to_text(pugi::xml_document& document) {
  pugi::xml_node declaration = document.prepend_child(pugi::node_declaration);
  declaration.append_attribute("version") = "1.0";
  declaration.append_attribute("encoding") = "UTF-8";
  std::ostringstream text;
  text.exceptions(std::ios::badbit);
  document.save(text, "  ");
  return std::move(text).str();
}

void add_property(pugi::xml_node parent, std::string_view key, const std::string& value) {
  if (!value.empty()) add_text(parent, "PROPERTY", fmt::format("{} = {}", key, printable(value)));
}

/// The state of a parent in which it has no effect.
std::optional<std::size_t> inactive_state(const NoisyMax& noisy, std::size_t parent) {
  const std::size_t width = noisy.leak.size();
  for (std::size_t s = noisy.effects[parent].size() / width; s-- > 0;) {
    if (has_no_effect(noisy, std::span(noisy.effects[parent]).subspan(s * width, width))) return s;
  }
  return std::nullopt;
}

/// GeNIe's states run from the strongest to the weakest, and each parent has one in which it does nothing.
bool is_genie_noisy_max(const Network& network, VariableId id) {
  const NoisyMax& noisy = *network[id].noisy_max;
  for (std::size_t parent = 0; parent < noisy.effects.size(); ++parent) {
    if (!inactive_state(noisy, parent)) return false;
  }
  return std::ranges::is_sorted(noisy.ranking, std::greater());
}

void add_noisy_max(pugi::xml_node node, const NoisyMax& noisy) {
  const std::size_t width = noisy.leak.size();
  std::vector<double> strengths, parameters;
  for (std::size_t parent = 0; parent < noisy.effects.size(); ++parent) {
    const auto add_row = [&](std::size_t state) {
      const auto row = std::span(noisy.effects[parent]).subspan(state * width, width);
      strengths.push_back(static_cast<double>(state));
      parameters.insert(parameters.end(), row.begin(), row.end());
    };
    const std::size_t inactive = *inactive_state(noisy, parent);
    for (std::size_t state = 0; state < noisy.effects[parent].size() / width; ++state) {
      if (state != inactive) add_row(state);
    }
    add_row(inactive);
  }
  parameters.insert(parameters.end(), noisy.leak.begin(), noisy.leak.end());
  add_text(node, "strengths", spaced(strengths));
  add_text(node, "parameters", spaced(parameters));
}

/// GeNIe writes a line end as the two characters \n.
std::string caption(std::string_view text) {
  std::string escaped;
  for (const char c : printable(text)) c == '\n' ? escaped += "\\n" : escaped += c;
  return escaped;
}

/// GeNIe wants a place for every node, so those without one are laid out in rows.
void add_genie_node(pugi::xml_node genie, const Variable& v, const Export& plain, VariableId id) {
  constexpr VariableId columns = 8;
  const VariableId column = id % columns, row = id / columns;
  const Position at = v.position.value_or(Position{80.0 + 140 * column, 50.0 + 100 * row});
  const pugi::xml_node node = add_with(genie, "node", "id", plain.name(id));
  add_text(node, "name", plain.title(id).empty() ? plain.name(id) : caption(plain.title(id)));
  add_with(node, "interior", "color", "e5f6f7");
  add_with(node, "outline", "color", "000080");
  pugi::xml_node font = add_with(node, "font", "color", "000000");
  font.append_attribute("name") = "Arial";
  font.append_attribute("size") = 8;
  add_text(node, "position", fmt::format("{:.0f} {:.0f} {:.0f} {:.0f}", at.x - 50, at.y - 20, at.x + 50, at.y + 20));
  add_text(node, "comment", caption(v.description));
}

}  // namespace

std::string write_xmlbif(const Network& network, Notes& notes) {
  Export plain(network, {.format = "XMLBIF", .variable_name = one_line, .state_name = one_line, .text = printable},
               notes);
  pugi::xml_document document;
  pugi::xml_node root = add_with(document, "BIF", "VERSION", "0.3").append_child("NETWORK");
  add_text(root, "NAME", network.info().name.empty() ? "unknown" : printable(network.info().name));
  add_property(root, "description", network.info().description);
  for (VariableId id = 0; id < network.size(); ++id) {
    const Variable& v = network[id];
    const pugi::xml_node variable = add_with(root, "VARIABLE", "TYPE", "nature");
    add_text(variable, "NAME", plain.name(id));
    for (const std::string& state : plain.states(id)) add_text(variable, "OUTCOME", state);
    add_property(variable, "title", plain.title(id));
    add_property(variable, "description", v.description);
    if (v.position) add_property(variable, "position", fmt::format("({}, {})", v.position->x, v.position->y));
  }
  for (VariableId id = 0; id < network.size(); ++id) {
    const pugi::xml_node definition = root.append_child("DEFINITION");
    add_text(definition, "FOR", plain.name(id));
    for (const VariableId parent : network.parents(id)) add_text(definition, "GIVEN", plain.name(parent));
    add_text(definition, "TABLE", spaced(plain.table(id)));
  }
  return to_text(document);
}

std::string write_xdsl(const Network& network, Notes& notes) {
  Export plain(network,
               {.format = "XDSL",
                .variable_name = identifier,
                .state_name = identifier,
                .text = printable,
                .whole_positions = true,
                .noisy_max = is_genie_noisy_max},
               notes);
  const std::string name = network.info().name.empty() ? "unknown" : printable(network.info().name);
  pugi::xml_document document;
  pugi::xml_node root = add_with(document, "smile", "version", "1.0");
  root.append_attribute("id") = identifier(name).c_str();
  const pugi::xml_node nodes = root.append_child("nodes");
  pugi::xml_node genie = add_with(root.append_child("extensions"), "genie", "version", "1.0");
  genie.append_attribute("app") = "Credence";
  genie.append_attribute("name") = name.c_str();
  add_text(genie, "comment", caption(network.info().description));

  for (const VariableId id : network.topological_order()) {
    const Variable& v = network[id];
    const bool noisy = v.noisy_max && is_genie_noisy_max(network, id);
    const pugi::xml_node node = add_with(nodes, noisy ? "noisymax" : "cpt", "id", plain.name(id));
    for (const std::string& state : plain.states(id)) add_with(node, "state", "id", state);
    std::string parents;
    for (const VariableId parent : network.parents(id))
      parents.append(parents.empty() ? "" : " ").append(plain.name(parent));
    add_text(node, "parents", parents);
    noisy ? add_noisy_max(node, *v.noisy_max) : add_text(node, "probabilities", spaced(plain.table(id)));
    add_genie_node(genie, v, plain, id);
  }
  return to_text(document);
}

}  // namespace credence::detail
