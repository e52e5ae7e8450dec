#include "credence/builder.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "credence/error.hpp"
#include "model/draft.hpp"
#include "model/family.hpp"
#include "model/names.hpp"
#include "model/network_data.hpp"
#include "model/parametric.hpp"
#include "model/utf8.hpp"

namespace credence {
namespace detail {
namespace {

bool all_finite(std::span<const double> numbers) {
  return std::ranges::all_of(numbers, [](double x) { return std::isfinite(x); });
}

class Validator {
 public:
  Validator(NetworkDraft& draft, Problems& problems, bool default_counts)
      : info_(draft.info),
        drafts_(draft.variables),
        problems_(problems),
        default_counts_(default_counts),
        states_(drafts_.size()) {}

  Network run() {
    if (drafts_.empty() && problems_.count() == 0) problems_.stop(0, "the network has no variables");
    check_text(0, {&info_.name, &info_.description, &info_.meta});
    index_names();
    Dag dag(resolve_parents());
    report_cycle(dag.cycle());
    check_total_in_advance(dag);
    for (const VariableId id : dag.topological_order()) finish(id, dag.parents(id));
    if (problems_.count() > 0) problems_.raise();

    std::vector<Variable> variables;
    variables.reserve(drafts_.size());
    for (VariableDraft& draft : drafts_) variables.push_back(std::move(draft.variable));
    return make_network(std::move(info_), std::move(variables), std::move(dag));
  }

 private:
  void check_text(Line line, std::initializer_list<const std::string*> texts) {
    for (const std::string* text : texts) {
      if (!is_utf8(*text)) problems_.stop(line, "a name or description is not valid UTF-8");
    }
  }

  void index_names() {
    ids_.reserve(drafts_.size());
    for (VariableId id = 0; id < drafts_.size(); ++id) {
      VariableDraft& draft = drafts_[id];
      const Variable& v = draft.variable;
      check_text(draft.line, {&v.name, &v.title, &v.description, &v.meta});
      if (trim(v.name).empty()) problems_.add(draft.line, "a variable has an empty name");
      const auto [first, fresh] = ids_.emplace(v.name, id);
      if (fresh) continue;
      const Line earlier = drafts_[first->second].line;
      problems_.add(draft.line, "the variable {} is declared twice{}", v.name,
                    earlier ? fmt::format(", first on line {}", earlier) : "");
      draft.broken = true;
    }
  }

  void report_unknown_parent(VariableDraft& draft, const std::string& parent) {
    if (names_.empty()) {
      for (const VariableDraft& other : drafts_) names_.push_back(other.variable.name);
    }
    problems_.add(draft.parents_line, "{}: the parent '{}' is not a variable{}", draft.variable.name, excerpt(parent),
                  did_you_mean(parent, names_));
    draft.broken = true;
  }

  std::vector<std::vector<VariableId>> resolve_parents() {
    std::vector<std::vector<VariableId>> parents(drafts_.size());
    std::vector<std::size_t> last_child(drafts_.size(), drafts_.size());
    for (VariableId id = 0; id < drafts_.size(); ++id) {
      VariableDraft& draft = drafts_[id];
      parents[id].reserve(draft.variable.parents.size());
      for (const std::string& name : draft.variable.parents) {
        const auto found = ids_.find(name);
        if (found == ids_.end()) {
          report_unknown_parent(draft, name);
        } else if (std::exchange(last_child[found->second], id) == id) {
          problems_.add(draft.parents_line, "{}: the parent {} is listed twice", draft.variable.name, name);
          draft.broken = true;
        } else {
          parents[id].push_back(found->second);
        }
      }
    }
    return parents;
  }

  void report_cycle(const std::vector<VariableId>& cycle) {
    if (cycle.empty()) return;
    std::string path;
    for (const VariableId id : cycle) path += drafts_[id].variable.name + " -> ";
    const VariableDraft& first = drafts_[cycle.front()];
    problems_.add(first.parents_line, "the arcs form a cycle: {}{}", path, first.variable.name);
  }

  /// A variable whose states stay unknown silences its children, whose tables cannot be judged.
  void finish(VariableId id, std::span<const VariableId> parent_ids) {
    VariableDraft& draft = drafts_[id];
    parents_.clear();
    for (const VariableId parent : parent_ids) {
      parents_.push_back(&states_[parent]);
      if (states_[parent].size() == 0) draft.broken = true;
    }
    if (!check_bins(draft) || !check_one_form(draft)) return;
    const bool parametric = !draft.variable.distribution.empty();
    if (parametric && (draft.broken || !expand_distribution(draft))) return;
    if (!index_states(id) || draft.broken || parametric) return;

    const Family family{states_[id], parents_, problems_};
    if (draft.noisy || draft.variable.noisy_max) {
      if (reserve(draft, noisy_entries(family))) build_noisy_max(family, draft);
    } else {
      fill_table(family, draft);
    }
  }

  bool check_bins(VariableDraft& draft) {
    Variable& v = draft.variable;
    if (v.edges.empty()) return true;
    if (v.edges.size() < 2 || !all_finite(v.edges) || !is_increasing(v.edges)) {
      problems_.add(draft.bins_line, "{}: bins need two or more edges, each above the one before", v.name);
      return false;
    }
    if (!v.states.empty() && v.states.size() + 1 != v.edges.size()) {
      problems_.add(draft.bins_line, "{} has {} but {}", v.name, counted(v.edges.size() - 1, "bin"),
                    counted(v.states.size(), "state"));
      return false;
    }
    if (v.states.empty()) v.states = bin_names(v.edges);
    return true;
  }

  bool check_one_form(const VariableDraft& draft) {
    const Variable& v = draft.variable;
    const bool derived = !v.counts.empty() || !v.distribution.empty();
    const int forms =
        !v.counts.empty() + !v.distribution.empty() + v.noisy_max.has_value() + (!derived && !v.table.empty());
    if (forms > 1) problems_.add(draft.line, "{}: give only one of table, counts, distribution and noisy_max", v.name);
    return forms <= 1;
  }

  bool expand_distribution(VariableDraft& draft) {
    std::vector<const Variable*> parents;
    parents.reserve(parents_.size());
    for (const StateIndex* parent : parents_) parents.push_back(&parent->variable());
    try {
      apply_distribution(draft.variable, parents);
    } catch (const InputError& error) {
      problems_.add(draft.table_line, "{}", error.what());
      return false;
    }
    return reserve(draft, static_cast<double>(draft.variable.table.size()));
  }

  bool index_states(VariableId id) {
    const VariableDraft& draft = drafts_[id];
    const Variable& v = draft.variable;
    const std::size_t before = problems_.count();
    if (v.states.empty() && !draft.broken) problems_.add(draft.line, "{} has no states", v.name);
    StateIndex index(v);
    for (std::size_t i = 0; i < v.states.size(); ++i) {
      check_text(draft.states_line, {&v.states[i]});
      if (trim(v.states[i]).empty()) problems_.add(draft.states_line, "{}: a state has an empty name", v.name);
      if (index.find(v.states[i]) != i) {
        problems_.add(draft.states_line, "{}: the state '{}' is listed twice", v.name, v.states[i]);
      }
    }
    if (v.states.empty()) return false;
    if (!v.values.empty() && (v.values.size() != v.states.size() || !all_finite(v.values))) {
      problems_.add(draft.values_line, "{}: expected a finite value for each of its {}; found {}", v.name,
                    counted(v.states.size(), "state"), counted(v.values.size(), "value"));
    }
    if (v.position && !all_finite(std::array{v.position->x, v.position->y})) {
      problems_.add(draft.line, "{}: the position must be two finite numbers", v.name);
    }
    if (problems_.count() > before) return false;
    states_[id] = std::move(index);
    return true;
  }

  static double noisy_entries(const Family& family) {
    double rows = 1;
    for (const StateIndex* parent : family.parents) rows += static_cast<double>(parent->size());
    return rows * static_cast<double>(family.child.size());
  }

  void check_total(const VariableDraft& draft, double total) {
    if (total <= most_network_entries) return;
    problems_.stop(draft.line, "{}: with this table the network would have {} entries; the limit is 2^29",
                   draft.variable.name, roughly(total));
  }

  /// Before any table is filled in. The states that distributions will supply can only add to the total.
  void check_total_in_advance(const Dag& dag) {
    const auto size = [&](VariableId id) {
      const Variable& v = drafts_[id].variable;
      return std::max({static_cast<double>(v.states.size()), static_cast<double>(v.edges.size()) - 1, 1.0});
    };
    double total = 0;
    for (VariableId id = 0; id < drafts_.size(); ++id) {
      if (drafts_[id].noisy || drafts_[id].variable.noisy_max) continue;
      double entries = size(id);
      for (const VariableId parent : dag.parents(id)) entries *= size(parent);
      if (entries <= most_table_entries) check_total(drafts_[id], total += entries);
    }
  }

  /// Sizes are doubles, since a product of many can overflow any integer.
  bool reserve(const VariableDraft& draft, double entries) {
    if (entries > most_table_entries) {
      problems_.add(draft.parents_line ? draft.parents_line : draft.line,
                    "{}: with {}, its table would have {} entries; the limit is 2^28 (noisy_or and noisy_max need "
                    "no full table)",
                    draft.variable.name, counted(draft.variable.parents.size(), "parent"), roughly(entries));
      return false;
    }
    check_total(draft, entries_ += entries);
    return true;
  }

  void fill_table(const Family& family, VariableDraft& draft) {
    Variable& v = draft.variable;
    double entries = static_cast<double>(v.states.size());
    for (const StateIndex* parent : family.parents) entries *= static_cast<double>(parent->size());
    if (!reserve(draft, entries)) return;
    if (!draft.table && v.table.empty() && v.counts.empty()) {
      if (!default_counts_) return problems_.add(draft.line, "{} has no table of probabilities", v.name);
      v.counts.assign(static_cast<std::size_t>(entries), 1);
    }
    build_table(family, static_cast<std::size_t>(entries) / v.states.size(), draft);
  }

  NetworkInfo& info_;
  std::vector<VariableDraft>& drafts_;
  Problems& problems_;
  bool default_counts_;

  std::unordered_map<std::string_view, VariableId> ids_;
  std::vector<std::string> names_;
  /// Empty for a variable whose states are not known, or not yet.
  std::vector<StateIndex> states_;
  std::vector<const StateIndex*> parents_;
  double entries_ = 0;
};

}  // namespace

Network build(NetworkDraft draft, Problems& problems, bool default_counts) {
  return Validator(draft, problems, default_counts).run();
}

}  // namespace detail

Network NetworkBuilder::build() const {
  detail::NetworkDraft draft{.info = info_};
  draft.variables.reserve(variables_.size());
  for (const Variable& variable : variables_) draft.variables.push_back({.variable = variable});
  detail::Problems problems;
  return detail::build(std::move(draft), problems);
}

}  // namespace credence
