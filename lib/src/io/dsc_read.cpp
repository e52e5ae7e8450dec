#include "io/formats.hpp"
#include "io/grammar.hpp"
#include "model/names.hpp"

namespace credence::detail {
namespace {

class DscReader : public AttributeReader {
 public:
  using AttributeReader::AttributeReader;

  void name_network(std::string_view name) { draft.info.name = unquote(name); }
  void begin_node(std::string_view name) { declare(unquote(name), line(name)); }

  void other_type(std::string_view type) {
    refuse_node(line(type), declared().variable.name, type);
    problems.raise();
  }
  void state_count(std::string_view digits) {
    begin_attribute(digits);
    state_count_ = to_count(digits).value_or(0);
  }
  void states() {
    read_states();
    check_state_count(state_count_);
  }
  void node_attribute() {
    if (key == "name") declared().variable.title = text();
    if (key == "position") declared().variable.position = position();
  }

  void child(std::string_view name) { define(unquote(name), line(name), TableDraft::Layout::indexed); }
  void parent(std::string_view name) { defined().variable.parents.emplace_back(unquote(name)); }
  void function(std::string_view name) {
    problems.add(line(name),
                 "{}: cannot read a table with 'function: {}', as it is not known whether its rows include the leak",
                 defined().variable.name, name);
    defined().broken = true;
  }
  void row_key(std::string_view digits) { defined().table->keys.push_back(digits); }

 private:
  std::size_t state_count_ = 0;
};

using namespace grammar;
using R = DscReader;

struct Dsc : Tokens<SlashComment> {
  using Name = sor<Quoted, seq<Identifier, star<sor<Identifier, one<'.', '-'>>>>>;
  using Is = sor<Sign<':', '='>, Key<"is">>;
  using Open = Need<Sign<'{'>, "'{'">;
  struct Skipped : seq<Take<one<'{'>, &R::descend>, star<sor<Skipped, Token<sor<Quoted, not_one<'}', '"'>>>>>,
                       Need<Take<one<'}'>, &R::ascend>, "'}'">> {};

  using States =
      seq<Open, star<sor<Take<Name, &R::atom>, Sign<','>>>, Need<Take<one<'}'>, &R::states>, "a state or '}'">>;
  using Discrete =
      seq<Key<"discrete">, Need<Sign<'['>, "'['">, Need<Take<plus<digit>, &R::state_count>, "the number of states">,
          Need<Sign<']'>, "']'">, opt<sor<Is, Key<"choice">>>, States, opt<Sign<';'>>>;
  using Type = seq<Key<"type">, opt<Is>, Need<sor<Discrete, On<Identifier, &R::other_type>>, "'discrete'">>;
  using Word = sor<Quoted, plus<not_one<' ', '\n', '\t', '(', ')', ',', ';', '"', '{', '}'>>>;
  using Field = seq<Take<Identifier, &R::begin_attribute>, Need<Is, "':'">,
                    star<sor<Take<Word, &R::atom>, Sign<'(', ')', ','>, Skipped>>, Need<Sign<';'>, "';'">>;
  struct Node : seq<Key<"node">, Need<Take<Name, &R::begin_node>, "the node's name">, Open,
                    star<sor<Type, On<Field, &R::node_attribute>>>, Need<Sign<'}'>, "a field or '}'">> {};

  using Numbers = seq<star<sor<Take<Numeral, &R::row_number>, Sign<','>>>, Need<Sign<';'>, "a number or ';'">>;
  using Keys =
      seq<star<sor<Take<plus<digit>, &R::row_key>, Sign<','>>>, Need<Sign<')'>, "a state's number or ')'">, opt<Is>>;
  using Row =
      sor<seq<Take<one<'('>, &R::begin_row>, Keys, Numbers>, seq<at<Numeral>, On<success, &R::begin_row>, Numbers>,
          seq<Take<Keyword<"default">, &R::begin_default>, opt<Is>, Numbers>>;
  using Function =
      seq<Key<"function">, opt<Is>, Need<Take<Identifier, &R::function>, "a function's name">, opt<Sign<';'>>>;
  struct Probability
      : seq<Key<"probability">, Need<Sign<'('>, "'('">, Need<Take<Name, &R::child>, "a node's name">,
            opt<Sign<'|'>, star<sor<Take<Name, &R::parent>, Sign<','>>>>, Need<Sign<')'>, "'|', a parent or ')'">, Open,
            star<sor<Row, Function>>, Need<Sign<'}'>, "a row such as '(0, 1): 0.9, 0.1;' or '}'">> {};

  using Header = seq<opt<not_at<Keyword<"network">>, Token<Identifier>>, Key<"network">,
                     opt<not_at<Keyword<"node">>, Take<Name, &R::name_network>>, opt<Skipped>>;
  using Other = seq<sor<Key<"properties">, Key<"service">, Key<"partitions">>, Need<Skipped, "'{'">>;
  using File = seq<Gap, Need<Header, "'belief network'">, star<sor<Node, Probability, Other>>,
                   Need<eof, "'node' or 'probability'">>;
};

}  // namespace

NetworkDraft read_dsc(Source& source) { return read_with<Dsc::File, DscReader>(source); }

}  // namespace credence::detail
