#include <utility>

#include "io/formats.hpp"
#include "io/grammar.hpp"
#include "model/names.hpp"

namespace credence::detail {
namespace {

class DneReader : public AttributeReader {
 public:
  using AttributeReader::AttributeReader;

  void block_type(std::string_view word) {
    descend(word);
    path_.push_back(word);
    if (word == "define")
      problems.stop(line(word), "cannot read 'define': save the network from Netica without inheritance");
    if (in({"bnet"}) && std::exchange(seen_network_, true))
      problems.stop(line(word), "found a second network; expected one");
  }
  void block_name(std::string_view name) {
    if (in({"bnet"})) draft.info.name = name;
    if (!in({"bnet", "node"})) return;
    declare(name, line(name));
    define(name, line(name), TableDraft::Layout::flat_last_optional);
    node_ = {};
  }
  void end_block() {
    if (in({"bnet", "node"})) end_node();
    path_.pop_back();
    ascend();
  }
  void begin_font(std::string_view brace) {
    descend(brace);
    path_.push_back(brace);
  }
  void end_font() {
    end_block();
    key = {};
  }

  void attribute() {
    if (in({"bnet"}) && key == "comment") draft.info.description = text();
    if (in({"bnet", "node"})) node_attribute();
    if (in({"bnet", "node", "visual"}) && key == "center") declared().variable.position = position();
  }

 private:
  /// What is known of a node only once its block ends.
  struct Node {
    std::string kind;
    bool continuous = false, dynamic = false, has_equation = false;
    std::size_t state_count = 0;
    std::vector<std::string_view> levels, state_titles, outcomes;
  };

  bool in(std::initializer_list<std::string_view> path) const { return std::ranges::equal(path_, path); }

  void node_attribute() {
    if (key == "kind") node_.kind = fold(text());
    if (key == "discrete") node_.continuous = fold(text()) == "false";
    if (key == "delays") node_.dynamic = std::ranges::any_of(atoms, [](auto delay) { return to_number(delay) != 0; });
    if (key == "equation") node_.has_equation = true;
    if (key == "states") read_states();
    if (key == "numstates") node_.state_count = to_count(text()).value_or(0);
    if (key == "levels") node_.levels = atoms;
    if (key == "statetitles") node_.state_titles = atoms;
    if (key == "parents") defined().variable.parents.assign(atoms.begin(), atoms.end());
    if (key == "probs") read_numbers();
    if (key == "functable") node_.outcomes = atoms;
    if (key == "title") declared().variable.title = text();
    if (key == "comment") declared().variable.description = text();
  }

  void end_node() {
    VariableDraft& node = declared();
    name_states(node.variable.states);
    // Netica keeps the notes on its canvas as constants that have no value.
    if (node_.kind == "constant" && node.variable.states.empty() && !node_.has_equation) return discard();
    const bool chance = node_.kind.empty() || node_.kind == "nature";
    if (!chance || node_.continuous || node_.dynamic) {
      refuse_node(node.line, node.variable.name, !chance ? node_.kind : node_.dynamic ? "dynamic" : "continuous");
      return;
    }
    for (const std::string_view level : node_.levels) node.variable.values.push_back(number(level));
    if (defined().table->size() == 0) read_outcomes(node.variable.states);
    if (defined().table->size() == 0 && node_.has_equation) {
      problems.add(node.line, "{} has an equation and no table; in Netica, choose Equation To Table",
                   node.variable.name);
      node.broken = true;
    }
  }

  /// Netica's states need no names.
  void name_states(std::vector<std::string>& states) {
    if (!states.empty()) return;
    for (const std::string_view name : node_.state_titles.empty() ? node_.levels : node_.state_titles) {
      states.emplace_back(trim(unquote(name)));
    }
    if (!states.empty()) return;
    unnamed_states_ += std::min(node_.state_count, source.text().size());
    if (unnamed_states_ >= source.text().size()) {
      problems.stop(declared().line, "the file is too short for tables of {} states", node_.state_count);
    }
    while (states.size() < node_.state_count) states.push_back(std::to_string(states.size()));
  }

  /// An outcome is a state's name, or '#' and its place.
  void read_outcomes(const std::vector<std::string>& states) {
    for (const std::string_view outcome : node_.outcomes) {
      const std::size_t place =
          outcome.starts_with('#') ? to_count(outcome.substr(1)).value_or(states.size()) : states.size();
      add_certain_row(place < states.size() ? source.keep(states[place]) : outcome, line(outcome));
    }
  }

  std::vector<std::string_view> path_;
  Node node_;
  bool seen_network_ = false;
  std::size_t unnamed_states_ = 0;
};

using namespace grammar;
using R = DneReader;

struct Dne : Tokens<SlashComment> {
  struct Contents;
  using Letter =
      sor<not_one<' ', '\n', '\t', '(', ')', ',', ';', '"', '=', '{', '}', '/'>, seq<one<'/'>, not_at<one<'/', '*'>>>>;
  using Font = seq<Take<one<'{'>, &R::begin_font>, On<Contents, &R::end_font>>;
  struct Block : seq<Take<Identifier, &R::block_type>, Need<Take<Identifier, &R::block_name>, "a name or '='">,
                     Need<Sign<'{'>, "'{' (inheritance is not read)">, On<Contents, &R::end_block>> {};
  struct Contents : seq<star<sor<On<Attribute<Letter, Font>, &R::attribute>, Block, Sign<';'>>>,
                        Need<Sign<'}'>, "'name = value;', a block or '}'">> {};
  using File =
      seq<Gap, Need<at<Keyword<"bnet">>, "'bnet'">, star<sor<Block, Sign<';'>>>, Need<eof, "the end of the file">>;
};

}  // namespace

NetworkDraft read_dne(Source& source) { return read_with<Dne::File, DneReader>(source); }

}  // namespace credence::detail
