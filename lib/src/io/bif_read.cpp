#include <unordered_set>

#include "io/formats.hpp"
#include "io/grammar.hpp"
#include "model/names.hpp"

namespace credence::detail {
namespace {

using Layout = TableDraft::Layout;

/// Names as BIF lists them. Some dialects separate them by spaces; others by commas, and leave spaces in them.
class NameList {
 public:
  void add(std::string_view text, bool quoted) {
    if (joinable_ && !quoted) {
      phrases_.back() = {phrases_.back().data(), text.data() + text.size()};
    } else {
      phrases_.push_back(text);
    }
    words_.push_back(text);
    joinable_ = !quoted;
  }
  void comma() { joinable_ = false; }
  void clear() {
    words_.clear();
    phrases_.clear();
    joinable_ = false;
  }

  const std::vector<std::string_view>& words() const { return words_; }
  const std::vector<std::string_view>& phrases() const { return phrases_; }
  /// Commas decide where there are any, and so does the count.
  const std::vector<std::string_view>& names(std::size_t expected) const {
    return phrases_.size() > 1 || expected == 1 ? phrases_ : words_;
  }

 private:
  std::vector<std::string_view> words_, phrases_;
  bool joinable_ = false;
};

class BifReader : public BlockReader {
 public:
  using BlockReader::BlockReader;

  void begin_list(std::string_view token) {
    list_.clear();
    list_line_ = line(token);
  }
  void word(std::string_view token) { list_.add(token, false); }
  void quoted(std::string_view token) { list_.add(unquote(token), true); }
  void comma() { list_.comma(); }

  void name_network() { draft.info.name = list_.phrases().empty() ? "" : list_.phrases()[0]; }
  void network_property(std::string_view text) { read_property(unquoted_property(text), draft.info); }

  void name_variable() {
    if (list_.phrases().size() != 1) problems.stop(list_line_, "expected the variable's name before its '{{'");
    declare(list_.phrases()[0], list_line_);
    if (list_.words().size() > 1) spaced_names_.insert(list_.phrases()[0]);
  }
  void variable_property(std::string_view text) { read_property(unquoted_property(text), declared().variable); }
  void other_type(std::string_view type) {
    refuse_node(line(type), declared().variable.name, type);
    problems.raise();
  }
  void state_count(std::string_view digits) { state_count_ = to_count(digits).value_or(0); }
  void states() {
    Variable& variable = declared().variable;
    if (!variable.states.empty()) problems.add(list_line_, "{} has its states declared twice", variable.name);
    const auto& names = list_.names(state_count_);
    variable.states.assign(names.begin(), names.end());
    declared().states_line = list_line_;
    check_state_count(state_count_);
  }

  /// Without a '|', the first name is the child and the rest are its parents.
  void child() {
    const auto names = variables_listed();
    if (names.empty()) problems.stop(list_line_, "expected a variable's name after 'probability ('");
    define(names[0], list_line_, Layout::keyed);
    defined().variable.parents.assign(names.begin() + 1, names.end());
  }
  void parents() {
    if (!defined().variable.parents.empty()) problems.stop(list_line_, "expected one variable before the '|'");
    const auto names = variables_listed();
    defined().variable.parents.assign(names.begin(), names.end());
  }
  void table_property(std::string_view text) {
    if (!trim(text).starts_with("function")) return;
    problems.add(line(text), "{}: cannot read a table with 'property {}', whose meaning BIF does not define",
                 defined().variable.name, excerpt(trim(text)));
    defined().broken = true;
  }

  void begin_table(std::string_view token) {
    if (defined().table->size() > 0) mixed(line(token));
    defined().table->layout = Layout::flat_child_slowest;
  }
  void row_keys() {
    TableDraft& table = *defined().table;
    if (table.layout != Layout::keyed) mixed(list_line_);
    const auto& keys = list_.names(defined().variable.parents.size());
    table.keys.insert(table.keys.end(), keys.begin(), keys.end());
  }

 private:
  std::vector<std::string_view> variables_listed() const {
    if (std::ranges::any_of(list_.phrases(), [&](auto name) { return spaced_names_.contains(name); }))
      return list_.phrases();
    return list_.words();
  }

  /// JavaBayes quotes the whole of `key = value`, and aGrUM the value.
  std::string unquoted_property(std::string_view text) {
    text = trim(text);
    if (text.starts_with('"')) return std::string(unquote(text));
    const std::size_t value = text.find('=') + 1;
    return std::string(text.substr(0, value)).append(unquote(trim(text.substr(value))));
  }

  [[noreturn]] void mixed(Line at) {
    problems.stop(at, "{}: expected either one 'table' or rows listed by the parents' states", defined().variable.name);
  }

  NameList list_;
  Line list_line_ = 0;
  std::size_t state_count_ = 0;
  std::unordered_set<std::string_view> spaced_names_;
};

using namespace grammar;
using R = BifReader;

struct Bif : Tokens<SlashComment> {
  template <class Letter>
  using Names = seq<On<success, &R::begin_list>,
                    star<sor<Take<one<','>, &R::comma>, Take<Quoted, &R::quoted>, Take<plus<Letter>, &R::word>>>>;
  template <char... Ends>
  using Until = not_one<' ', ',', '\n', '\t', ';', '{', '}', Ends...>;
  using Parenthesis = seq<one<'('>, star<not_one<'(', ')', '\n'>>, one<')'>>;
  template <char... Ends>
  using NamesInParentheses = Names<sor<Until<'(', ')', Ends...>, Parenthesis>>;
  using Open = Need<Sign<'{'>, "'{'">;

  // A property's text is free, and its ';' is now and then missing.
  using QuotedOnALine = seq<one<'"'>, star<sor<not_one<'"', '\\', '\n'>, seq<one<'\\'>, not_one<'\n'>>>>, one<'"'>>;
  using PropertyText = sor<seq<Quoted, at<star<blank>, one<';'>>>,
                           seq<star<sor<QuotedOnALine, not_one<';', '\n', '"'>>>, star<not_one<';', '\n'>>>>;
  template <auto Method>
  using Property = seq<Keyword<"property">, star<blank>, Take<PropertyText, Method>, opt<Sign<';'>>>;

  using Discrete = seq<Key<"discrete">, Need<Sign<'['>, "'[' and the number of states">,
                       Need<Take<plus<digit>, &R::state_count>, "the number of states">, Need<Sign<']'>, "']'">, Open,
                       On<Names<Until<>>, &R::states>, Need<Sign<'}'>, "a state or '}'">, opt<Sign<';'>>>;
  using Type = seq<Key<"type">, Need<sor<Discrete, On<Identifier, &R::other_type>>, "'discrete'">>;
  struct Variable
      : seq<Key<"variable">, On<Names<Until<>>, &R::name_variable>, Open,
            star<sor<Type, Property<&R::variable_property>>>, Need<Sign<'}'>, "'type', 'property' or '}'">> {};

  template <auto Method>
  using Numbers = seq<star<sor<Take<Numeral, Method>, Sign<','>>>, Need<Sign<';'>, "a number or ';'">>;
  using Row = seq<Take<one<'('>, &R::begin_row>, On<NamesInParentheses<>, &R::row_keys>,
                  Need<Sign<')'>, "a state or ')'">, Numbers<&R::row_number>>;
  using Table = seq<Take<Keyword<"table">, &R::begin_table>, Numbers<&R::add_flat_number>>;
  using Default = seq<Take<Keyword<"default">, &R::begin_default>, Numbers<&R::row_number>>;
  using Family = seq<Need<Sign<'('>, "'('">, On<NamesInParentheses<'|'>, &R::child>,
                     opt<Sign<'|'>, On<NamesInParentheses<'|'>, &R::parents>>, Need<Sign<')'>, "a variable or ')'">>;
  struct Probability
      : seq<Key<"probability">, Family, Open, star<sor<Row, Table, Default, Property<&R::table_property>>>,
            Need<Sign<'}'>, "a row such as '(yes) 0.9, 0.1;', 'table', 'default' or '}'">> {};

  // The network's block may enclose all the others.
  using Network =
      seq<Key<"network">, On<Names<Until<>>, &R::name_network>, Open,
          star<sor<Property<&R::network_property>, Variable, Probability>>, Need<Sign<'}'>, "'property' or '}'">>;
  using File =
      seq<Gap, opt<Network>, star<sor<Variable, Probability, Sign<';'>>>, Need<eof, "'variable' or 'probability'">>;
};

}  // namespace

NetworkDraft read_bif(Source& source) { return read_with<Bif::File, BifReader>(source); }

}  // namespace credence::detail
