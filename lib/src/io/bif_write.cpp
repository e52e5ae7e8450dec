#include <algorithm>

#include "io/export.hpp"
#include "io/writing.hpp"

namespace credence::detail {
namespace {

/// Bare wherever bnlearn would leave it so, since few programs read the quotes of JavaBayes.
std::string bif_name(const std::string& name) {
  const bool bare =
      name.find_first_of(" \t\n,;(){}|\"") == name.npos && !name.starts_with("//") && !name.starts_with("/*");
  return bare ? name : in_quotes(name);
}

/// Other programs end a property at its first ';', even inside quotes.
std::string property_text(std::string_view text) {
  std::string result = portable_text(text);
  std::ranges::replace(result, ';', ',');
  return result;
}

void append_property(std::string& out, std::string_view key, const std::string& text) {
  if (!text.empty()) append(out, "  property {} = {};\n", key, in_quotes(text));
}

void append_variable(std::string& out, const Variable& v, const Export& plain, VariableId id) {
  append(out, "variable {} {{\n  type discrete [ {} ] {{", bif_name(plain.name(id)), v.states.size());
  for (const std::string& state : plain.states(id))
    append(out, "{} {}", &state == plain.states(id).data() ? "" : ",", bif_name(state));
  out += " };\n";
  append_property(out, "title", plain.title(id));
  append_property(out, "description", property_text(v.description));
  if (v.position) append(out, "  property position = ({}, {});\n", v.position->x, v.position->y);
  out += "}\n";
}

/// Rows go under their parents' states, since programs disagree on the order of a `table`.
void append_table(std::string& out, const Network& network, Export& plain, VariableId id) {
  const auto parents = network.parents(id);
  std::vector<std::vector<std::string>> keys(parents.size());
  append(out, "probability ( {}", bif_name(plain.name(id)));
  for (std::size_t i = 0; i < parents.size(); ++i) {
    append(out, "{} {}", i == 0 ? " |" : ",", bif_name(plain.name(parents[i])));
    std::ranges::transform(plain.states(parents[i]), std::back_inserter(keys[i]), bif_name);
  }
  out += " ) {\n";
  const auto table = plain.table(id);
  const std::size_t width = network[id].states.size(), rows = table.size() / width;
  for (std::size_t row = 0; row < rows; ++row) {
    std::size_t stride = rows;
    for (std::size_t i = 0; i < parents.size(); ++i) {
      stride /= keys[i].size();
      out.append(i == 0 ? "  (" : ", ").append(keys[i][row / stride % keys[i].size()]);
    }
    out += parents.empty() ? "  table " : ") ";
    append_numbers(out, table.subspan(row * width, width), ", ");
    out += ";\n";
  }
  out += "}\n";
}

}  // namespace

std::string write_bif(const Network& network, Notes& notes) {
  Export plain(network, {.format = "BIF", .variable_name = one_line, .state_name = one_line, .text = property_text},
               notes);
  const std::string name = property_text(network.info().name);
  std::string out = fmt::format("network {} {{\n", name.empty()               ? "unknown"
                                                   : name == identifier(name) ? name
                                                                              : in_quotes(name));
  append_property(out, "description", property_text(network.info().description));
  out += "}\n";
  for (VariableId id = 0; id < network.size(); ++id) append_variable(out, network[id], plain, id);
  for (VariableId id = 0; id < network.size(); ++id) append_table(out, network, plain, id);
  return out;
}

}  // namespace credence::detail
