#include "io/export.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>
#include <unordered_set>

#include "credence/error.hpp"
#include "model/names.hpp"
#include "model/noisy_max.hpp"

namespace credence::detail {
namespace {

bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

/// Names that are allowed stay as they are; the others are changed, and numbered where they would then clash.
std::vector<std::string> allowed_names(const std::vector<std::string>& names, Abilities::Rename nearest) {
  std::vector<std::string> allowed;
  allowed.reserve(names.size());
  for (const std::string& name : names) allowed.push_back(nearest(name));
  if (allowed == names) return allowed;

  std::unordered_set<std::string> taken(names.begin(), names.end());
  std::unordered_map<std::string, std::size_t> clashes;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (allowed[i] == names[i]) continue;
    const std::string base = allowed[i];
    while (!taken.insert(allowed[i]).second) allowed[i] = fmt::format("{}_{}", base, ++clashes[base] + 1);
  }
  return allowed;
}

std::string changes(const std::vector<std::string>& before, const std::vector<std::string>& after) {
  std::string list;
  for (std::size_t i = 0; i < before.size(); ++i) {
    if (before[i] != after[i])
      list += fmt::format("{}{} to {}", list.empty() ? "" : ", ", in_quotes(printable(before[i])), in_quotes(after[i]));
  }
  return list;
}

}  // namespace

Export::Export(const Network& network, const Abilities& abilities, Notes& notes)
    : network_(network), abilities_(abilities) {
  if (abilities.variable_name) rename(notes);
  note_losses(notes);
}

void Export::rename(Notes& notes) {
  std::vector<std::string> names;
  for (VariableId id = 0; id < network_.size(); ++id) names.push_back(network_[id].name);
  names_ = allowed_names(names, abilities_.variable_name);
  if (names_ != names)
    notes.push_back(fmt::format("for {}, renamed the variable {}", abilities_.format, changes(names, names_)));
  for (VariableId id = 0; id < network_.size(); ++id) {
    const std::vector<std::string>& states = network_[id].states;
    if (states_.emplace_back(allowed_names(states, abilities_.state_name)) == states) continue;
    notes.push_back(fmt::format("for {}, renamed the states of {}: {}", abilities_.format, names_[id],
                                changes(states, states_[id])));
  }
}

void Export::note_losses(Notes& notes) const {
  const auto note = [&](std::string_view loss, auto suffers, bool network_too = false) {
    std::vector<std::string> names(network_too, "the network");
    for (VariableId id = 0; id < network_.size(); ++id) {
      if (suffers(network_[id], id)) names.push_back(one_line(network_[id].name));
    }
    if (!names.empty()) notes.push_back(fmt::format("{} {}: {}", abilities_.format, loss, list_names(names)));
  };
  const auto holds = [&](Abilities::Test test, VariableId id) { return test && test(network_, id); };
  const auto alters = [&](const std::string& text) {
    return !text.empty() && (!abilities_.text || abilities_.text(text) != text);
  };
  const NetworkInfo& info = network_.info();

  note("has no counts, so their means were written for", [](auto& v, auto) { return !v.counts.empty(); });
  note("has no distributions, so tables were written for", [](auto& v, auto) { return !v.distribution.empty(); });
  note("cannot hold the noisy-OR or noisy-MAX, so full tables were written for",
       [&](auto& v, auto id) { return v.noisy_max && !holds(abilities_.noisy_max, id); });
  note("cannot hold the values or the bins' edges of",
       [&](auto& v, auto id) { return (!v.values.empty() || !v.edges.empty()) && !holds(abilities_.numbers, id); });
  note(
      "cannot hold the meta of", [](auto& v, auto) { return !v.meta.empty(); }, !info.meta.empty());
  note(
      abilities_.text ? "needed characters replaced in the title or description of"
                      : "cannot hold the title or description of",
      [&](auto& v, auto) { return alters(v.title) || alters(v.description); },
      alters(info.name) || alters(info.description));
  note("cannot hold the position of", [&](auto& v, auto) { return v.position && !abilities_.text; });
  note("has whole numbers for positions, so they were rounded for", [&](auto& v, auto) {
    return abilities_.whole_positions && v.position &&
           *v.position != Position{std::round(v.position->x), std::round(v.position->y)};
  });
}

std::string Export::title(VariableId id) const {
  const Variable& v = network_[id];
  return abilities_.text(v.title.empty() && names_[id] != v.name ? v.name : v.title);
}

std::span<const double> Export::table(VariableId id) {
  constexpr double most_entries = 1 << 24;  // up to a third of a gigabyte of text
  const Variable& v = network_[id];
  if (!v.noisy_max) return v.table;
  auto entries = static_cast<double>(v.states.size());
  for (const VariableId parent : network_.parents(id)) entries *= static_cast<double>(network_[parent].states.size());
  if (entries > most_entries) {
    throw TooCostly(fmt::format(
        "{} would need the full table of {}, which has {} entries; the limit is 2^24. Use YAML, or XDSL with "
        "the states listed from the strongest to the weakest",
        abilities_.format, v.name, roughly(entries)));
  }
  return expanded_ = full_table(*v.noisy_max);
}

std::string identifier(std::string_view name) {
  std::string result;
  for (const char c : name) {
    if (is_letter(c) || (c >= '0' && c <= '9')) {
      result += c;
    } else if (c == '<' || c == '>' || c == '=') {  // "<5" and ">5" must not become alike
      result += c == '<' ? "lt" : c == '>' ? "gt" : "eq";
    } else if ((c & 0xC0) != 0x80) {  // one for each character, not each byte
      result += '_';
    }
  }
  return !result.empty() && is_letter(result[0]) ? result : "x" + result;
}

std::string printable(std::string_view text) {
  std::string result(text);
  std::ranges::replace_if(
      result, [](unsigned char c) { return c < ' ' && c != '\n' && c != '\t'; }, ' ');
  return result;
}

std::string portable_text(std::string_view text) {
  std::string result = printable(text);
  std::ranges::replace(result, '"', '\'');
  return result;
}

std::string one_line(std::string_view name) {
  std::string result(trim(name));
  std::ranges::replace_if(
      result, [](unsigned char c) { return c < ' '; }, '_');
  return result;
}

std::string in_quotes(std::string_view text) {
  std::string result = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\' || c == '\n') result += '\\';
    result += c == '\n' ? 'n' : c;
  }
  return result + '"';
}

}  // namespace credence::detail
