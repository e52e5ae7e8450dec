#include "io/formats.hpp"
#include "model/names.hpp"

namespace credence::detail {
namespace {

/// UAI files have no grammar to speak of: they are numbers, some of which count those that follow.
class Words {
 public:
  explicit Words(Source& source) : problems_(source.problems), rest_(source.text()) { skip(); }

  bool done() const { return rest_.empty(); }
  /// Of the next word.
  Line line() const { return line_; }

  std::string_view next(std::string_view expected) {
    if (done()) problems_.stop(last_line_, "found the end of the file; expected {}", expected);
    std::size_t size = 1;
    while (size < rest_.size() && !is_space(rest_[size]) && rest_[size] != '#') ++size;
    const std::string_view word = rest_.substr(0, size);
    rest_.remove_prefix(size);
    last_line_ = line_;
    skip();
    return word;
  }

  /// A whole number below `end`.
  std::size_t index(std::string_view expected, std::size_t end) {
    const std::string_view word = next(expected);
    const auto number = to_count(word);
    if (!number || *number >= end) {
      problems_.stop(last_line_, "found '{}'; expected {}, from 0 to {}", excerpt(word), expected, end - 1);
    }
    return *number;
  }

  /// A count of things that must follow, so that nothing is allocated for what a file only claims.
  std::size_t count(std::string_view expected) {
    const std::string_view word = next(expected);
    const auto number = to_count(word);
    if (!number) problems_.stop(last_line_, "found '{}'; expected {}", excerpt(word), expected);
    if (*number > rest_.size())
      problems_.stop(last_line_, "{} is given as {}, but the file ends too soon", expected, *number);
    return *number;
  }

  void expect_end() {
    if (!done())
      problems_.stop(line_, "found '{}'; expected the end of the file", excerpt(rest_.substr(0, rest_.find('\n'))));
  }

 private:
  static bool is_space(char c) { return static_cast<unsigned char>(c) <= ' '; }

  void skip() {
    while (!done() && (is_space(rest_[0]) || rest_[0] == '#')) {
      line_ += rest_[0] == '\n';
      rest_.remove_prefix(rest_[0] == '#' ? std::min(rest_.find('\n'), rest_.size()) : 1);
    }
  }

  Problems& problems_;
  std::string_view rest_;
  Line line_ = 1, last_line_ = 1;
};

void read_states(Source& source, Words& words, NetworkDraft& draft) {
  const std::size_t count = words.count("the number of variables");
  std::vector<std::pair<std::size_t, Line>> sizes;
  std::size_t total = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const Line line = words.line();
    sizes.emplace_back(words.count("a variable's number of states"), line);
    total += sizes.back().first + 1;  // every state needs a number further on, and every variable a scope
    if (2 * total > source.text().size())
      source.problems.stop(line, "the file is too short for tables of so many states");
  }
  for (const auto& [size, line] : sizes) {
    Variable variable{.name = std::to_string(draft.variables.size())};
    for (std::size_t s = 0; s < size; ++s) variable.states.push_back(std::to_string(s));
    draft.variables.push_back({.variable = std::move(variable), .line = line});
  }
}

/// The owner of a table is the last variable of its scope.
VariableDraft& read_scope(Words& words, NetworkDraft& draft, Problems& problems) {
  const Line line = words.line();
  const std::size_t size = words.count("the number of variables in a table");
  if (size == 0) problems.stop(line, "found a table over no variables; expected one for each variable");
  std::vector<std::string> parents;
  while (parents.size() + 1 < size)
    parents.push_back(std::to_string(words.index("a variable", draft.variables.size())));
  VariableDraft& owner = draft.variables[words.index("a variable", draft.variables.size())];
  if (owner.parents_line) {
    problems.stop(line, "variable {} comes last in a second scope; in a Bayesian network each variable has one table",
                  owner.variable.name);
  }
  owner.parents_line = line;
  owner.variable.parents = std::move(parents);
  return owner;
}

void read_table(Source& source, Words& words, VariableDraft& owner) {
  TableDraft& table = owner.table.emplace();
  table.layout = TableDraft::Layout::flat;
  table.line = words.line();
  Line last = 0;
  for (std::size_t left = words.count("the size of a table"); left > 0; --left) {
    if (words.line() != last) table.begin_row(last = words.line());
    table.numbers.push_back(source.number(words.next("a probability"), last, owner.variable.name));
  }
}

}  // namespace

NetworkDraft read_uai(Source& source) {
  Words words(source);
  const Line first = words.line();
  if (const std::string_view type = words.next("BAYES"); fold(type) != "bayes") {
    source.problems.stop(first, "found '{}'; expected BAYES{}", excerpt(type),
                         fold(type) == "markov" ? ", as Credence reads no Markov networks" : "");
  }
  NetworkDraft draft;
  read_states(source, words, draft);
  if (draft.variables.empty()) return draft;
  std::vector<VariableDraft*> owners;
  for (std::size_t left = words.count("the number of tables"); left > 0; --left) {
    owners.push_back(&read_scope(words, draft, source.problems));
  }
  for (VariableDraft* owner : owners) read_table(source, words, *owner);
  words.expect_end();
  return draft;
}

Evidence read_uai_evidence(Source& source, const Network& network) {
  std::size_t total = 0;
  for (Words all(source); !all.done(); all.next("")) ++total;
  Words words(source);
  Evidence evidence;
  if (total == 0) return evidence;
  std::size_t count = words.count("the number of observations");
  // Files from before 2014 begin with the number of cases.
  if (count == 1 && total % 2 == 0) count = words.count("the number of observations");
  for (; count > 0; --count) {
    const Variable& variable = network[static_cast<VariableId>(words.index("a variable", network.size()))];
    evidence.observe(variable.name,
                     variable.states[words.index("a state of " + variable.name, variable.states.size())]);
  }
  words.expect_end();
  return evidence;
}

}  // namespace credence::detail
