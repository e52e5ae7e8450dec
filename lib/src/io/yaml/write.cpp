#include <algorithm>
#include <utility>

#include "credence/error.hpp"
#include "io/formats.hpp"
#include "io/writing.hpp"
#include "io/yaml/probabilities.hpp"
#include "model/noisy_max.hpp"
#include "model/parametric.hpp"

namespace credence::detail {
namespace {

using yaml::scalar;

class YamlWriter {
 public:
  explicit YamlWriter(const Network& network) : network_(network) {}

  std::string run() {
    out_ = "version: 1\n";
    text("name", network_.info().name);
    text("description", network_.info().description);
    meta("meta", network_.info().meta, "the network");
    out_ += "variables:\n";
    for (VariableId id = 0; id < network_.size(); ++id) variable(id);
    return std::move(out_);
  }

 private:
  void text(std::string_view key, const std::string& value) {
    if (!value.empty()) append(out_, "{}: {}\n", key, scalar(value));
  }

  /// Begins an entry whose key is a name.
  void entry(std::size_t indent, const std::string& name) {
    const std::string key = scalar(name);
    out_.append(indent, ' ');
    out_ += yaml::is_long_key(name) ? fmt::format("? {}\n{:{}}:", key, "", indent) : key + ":";
  }

  void names(std::string_view key, std::span<const std::string> list) {
    append(out_, "{}: [", key);
    for (const std::string& name : list) out_.append(&name == list.data() ? "" : ", ").append(scalar(name));
    out_ += "]\n";
  }

  void row(std::span<const double> numbers) {
    out_ += " [";
    append_numbers(out_, numbers, ", ");
    out_ += "]\n";
  }

  void numbers(std::string_view key, std::span<const double> list) {
    if (list.empty()) return;
    append(out_, "{}:", key);
    row(list);
  }

  void meta(std::string_view key, const std::string& mapping, const std::string& owner) {
    if (mapping.empty()) return;
    Source source("the meta of " + owner, mapping);
    const yaml::Document document(source);
    if (!document.root().is_map()) source.problems.stop(0, "expected a YAML mapping");
    append(out_, "{}: {}\n", key, to_flow(document.root()));
  }

  void variable(VariableId id) {
    const Variable& v = network_[id];
    entry(2, v.name);
    out_ += '\n';
    text("    title", v.title);
    text("    description", v.description);
    if (v.states != implied_states(id)) names("    states", v.states);
    bins(v.edges);
    numbers("    values", v.values);
    if (!v.parents.empty()) names("    parents", v.parents);
    if (!v.distribution.empty()) {
      text("    distribution", v.distribution);
    } else if (v.noisy_max) {
      noisy(id);
    } else {
      table(id);
    }
    if (v.position) numbers("    position", std::array{v.position->x, v.position->y});
    meta("    meta", v.meta, v.name);
  }

  /// The states that reading would give a variable that lists none.
  std::vector<std::string> implied_states(VariableId id) const {
    const Variable& v = network_[id];
    if (!v.edges.empty()) return bin_names(v.edges);
    if (v.distribution.empty()) return {};
    Variable bare{.name = v.name, .parents = v.parents, .distribution = v.distribution, .values = v.values};
    std::vector<const Variable*> parents;
    for (const VariableId parent : network_.parents(id)) parents.push_back(&network_[parent]);
    try {
      apply_distribution(bare, parents);
    } catch (const InputError&) {  // it needs its states
      return {};
    }
    return bare.table == v.table ? bare.states : std::vector<std::string>();
  }

  void bins(const std::vector<double>& edges) {
    if (edges.size() <= 3 || edges.size() > yaml::most_bins ||
        edges != yaml::even_edges(edges.front(), edges.back(), edges.size() - 1)) {
      return numbers("    bins", edges);
    }
    append(out_, "    bins: {{from: {}, to: {}, count: {}}}\n", edges.front(), edges.back(), edges.size() - 1);
  }

  void table(VariableId id) {
    constexpr std::size_t most_keyed_rows = 8, most_keyed_parents = 3;
    const Variable& v = network_[id];
    const std::vector<double>& entries = v.counts.empty() ? v.table : v.counts;
    out_ += v.counts.empty() ? "    table:" : "    counts:";
    if (entries.size() <= most_keyed_rows * v.states.size() && v.parents.size() <= most_keyed_parents) {
      nested(network_.parents(id), entries, 6);
    } else {
      out_ += " |\n";
      append_rows(out_, entries, v.states.size(), "      ");
    }
    if (v.approximate_counts && !v.counts.empty()) out_ += "    approximate_counts: true\n";
  }

  void nested(std::span<const VariableId> parents, std::span<const double> entries, std::size_t indent) {
    if (parents.empty()) return row(entries);
    out_ += '\n';
    const std::vector<std::string>& states = network_[parents[0]].states;
    const std::size_t share = entries.size() / states.size();
    for (std::size_t s = 0; s < states.size(); ++s) {
      entry(indent, states[s]);
      nested(parents.subspan(1), entries.subspan(s * share, share), indent + 2);
    }
  }

  /// A noisy-OR gives one number of each row, so the other must follow from it to the last bit.
  static bool is_noisy_or(const NoisyMax& noisy) {
    const auto follows = [&](const std::vector<double>& rows) {
      for (std::size_t at = 0; at < rows.size(); at += 2) {
        if (rows[at + noisy.ranking[0]] != 1 - rows[at + noisy.ranking[1]]) return false;
      }
      return true;
    };
    return noisy.ranking.size() == 2 && follows(noisy.leak) && std::ranges::all_of(noisy.effects, follows);
  }

  void effect(const NoisyMax& noisy, bool is_or, std::span<const double> numbers) {
    if (!is_or) return row(numbers);
    out_ += ' ';
    append_numbers(out_, numbers.subspan(noisy.ranking[1], 1), "");
    out_ += '\n';
  }

  void noisy(VariableId id) {
    const Variable& v = network_[id];
    const NoisyMax& noisy = *v.noisy_max;
    const bool is_or = is_noisy_or(noisy);
    std::vector<std::string> ranking;
    for (const StateId state : noisy.ranking) ranking.push_back(v.states[state]);
    out_ += is_or ? "    noisy_or:\n" : "    noisy_max:\n";
    is_or ? text("      effect", ranking[1]) : names("      ranking", ranking);
    out_ += "      leak:";
    effect(noisy, is_or, noisy.leak);
    out_ += v.parents.empty() ? "      causes: {}\n" : "      causes:\n";
    for (std::size_t i = 0; i < v.parents.size(); ++i)
      cause(noisy, is_or, network_[network_.parents(id)[i]], noisy.effects[i]);
  }

  void cause(const NoisyMax& noisy, bool is_or, const Variable& parent, std::span<const double> effects) {
    entry(8, parent.name);
    bool acts = false;
    for (std::size_t s = 0; s < parent.states.size(); ++s) {
      const auto numbers = effects.subspan(s * noisy.leak.size(), noisy.leak.size());
      if (has_no_effect(noisy, numbers)) continue;
      if (!std::exchange(acts, true)) out_ += '\n';
      entry(10, parent.states[s]);
      effect(noisy, is_or, numbers);
    }
    if (!acts) out_ += " {}\n";
  }

  const Network& network_;
  std::string out_;
};

}  // namespace

std::string write_yaml(const Network& network, Notes& /*notes*/) { return YamlWriter(network).run(); }

}  // namespace credence::detail
