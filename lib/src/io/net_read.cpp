#include <utility>

#include "io/formats.hpp"
#include "io/grammar.hpp"
#include "model/names.hpp"

namespace credence::detail {
namespace {

class NetReader : public AttributeReader {
 public:
  using AttributeReader::AttributeReader;

  void name_class(std::string_view name) { draft.info.name = name; }
  void network_attribute() {
    if (key == "name") draft.info.name = text();
    if (key == "HR_Desc") draft.info.description = text();
  }

  void kind(std::string_view word) {
    if (kind_.empty()) kind_ = fold(word);
  }
  void begin_node(std::string_view name) {
    declare(name, line(name));
    if (!kind_.empty()) refuse_node(line(name), name, std::exchange(kind_, {}));
    subtype_.clear();
    state_values_.clear();
  }
  void instance(std::string_view name) {
    refuse_node(line(name), name, "instance");
    problems.raise();
  }
  void node_attribute() {
    Variable& variable = declared().variable;
    if (key == "states") read_states();
    if (key == "label" && text() != variable.name) variable.title = text();
    if (key == "HR_Desc") variable.description = text();
    if (key == "position") variable.position = position();
    if (key == "subtype") subtype_ = text();
    if (key == "state_values") state_values_ = atoms;
  }
  void end_node() {
    Variable& variable = declared().variable;
    std::vector<double> numbers;
    for (const std::string_view word : state_values_) {
      if (const auto value = to_number(word)) numbers.push_back(*value);
    }
    // An interval that reaches infinity has no midpoint, so such a variable keeps only its names.
    const std::size_t count = variable.states.size();
    const bool finite = numbers.size() == state_values_.size();
    if (finite && subtype_ == "number" && numbers.size() == count) variable.values = numbers;
    if (finite && subtype_ == "interval" && numbers.size() == count + 1 && is_increasing(numbers))
      variable.edges = numbers;
    for (std::size_t s = 0; s < count; ++s) {
      if (variable.states[s].empty()) variable.states[s] = name_for_state(s, count);
    }
  }

  void begin_potential(std::string_view name) {
    stop_if_refused();
    define(name, line(name), TableDraft::Layout::flat);
    model_line_ = 0;
  }
  void parent(std::string_view name) { defined().variable.parents.emplace_back(name); }
  void potential_attribute() {
    if (key == "model_data") model_line_ = key_line;
    if (key == "data") read_numbers();
  }
  void end_potential() {
    if (!model_line_ || defined().table->size() > 0) return;
    problems.stop(model_line_, "{} has an expression and no table; in Hugin, save the network with its tables",
                  defined().variable.name);
  }

 private:
  /// Hugin lets a state go without a label.
  std::string name_for_state(std::size_t state, std::size_t count) const {
    if (subtype_ == "boolean" && count == 2) return state == 0 ? "false" : "true";
    if (subtype_ == "number" && state_values_.size() == count) return std::string(state_values_[state]);
    if (subtype_ == "interval" && state_values_.size() == count + 1) {
      return fmt::format("{}..{}", state_values_[state], state_values_[state + 1]);
    }
    return std::to_string(state);
  }

  std::string kind_, subtype_;
  std::vector<std::string_view> state_values_;
  Line model_line_ = 0;
};

using namespace grammar;
using R = NetReader;

struct Net : Tokens<seq<one<'%'>, RestOfLine>> {
  using Name = seq<Identifier, star<sor<Identifier, one<'.', '-'>>>>;
  using Comparison = seq<one<'=', '<', '>', '!'>, one<'='>>;  // in expressions
  using Letter = sor<Comparison, not_one<' ', '\n', '\t', '(', ')', ',', ';', '"', '=', '{', '}', '%'>>;
  template <auto Method>
  using Attributes = star<On<Attribute<Letter, failure>, Method>>;
  template <auto Method>
  using Body = seq<Need<Sign<'{'>, "'{'">, Attributes<Method>, Need<Sign<'}'>, "'name = value;' or '}'">>;

  template <Literal... Words>
  using Kind = Take<sor<Keyword<Words>...>, &R::kind>;
  using NodeWord = sor<Key<"node">, Kind<"decision", "utility">, seq<Kind<"function">, opt<Key<"node">>>>;
  using NodeHead =
      sor<NodeWord, seq<plus<sor<Key<"discrete">, Kind<"continuous", "temporal">>>, Need<NodeWord, "'node'">>>;
  struct Node
      : seq<NodeHead, Need<Take<Name, &R::begin_node>, "the node's name">, On<Body<&R::node_attribute>, &R::end_node>> {
  };
  using Instance = seq<Key<"instance">, On<Name, &R::instance>>;

  using Parents = opt<Sign<'|'>, star<sor<Take<Name, &R::parent>, Sign<','>>>>;
  struct Potential
      : seq<Key<"potential">, Need<Sign<'('>, "'('">, Need<Take<Name, &R::begin_potential>, "a node's name">, Parents,
            Need<Sign<')'>, "'|', a parent or ')'">, On<Body<&R::potential_attribute>, &R::end_potential>> {};

  using Block = sor<Node, Potential, Instance>;
  using Class =
      seq<Key<"class">, Need<Take<Name, &R::name_class>, "the class's name">, Need<Sign<'{'>, "'{'">,
          Attributes<&R::network_attribute>, star<Block, Attributes<&R::network_attribute>>,
          Need<Sign<'}'>, "'node', 'potential' or '}'">, Need<eof, "the end of the file, as only one class is read">>;
  using Plain = seq<opt<Key<"net">, Body<&R::network_attribute>>, star<Block>, Need<eof, "'node' or 'potential'">>;
  using File = seq<Gap, sor<Class, Plain>>;
};

}  // namespace

NetworkDraft read_net(Source& source) { return read_with<Net::File, NetReader>(source); }

}  // namespace credence::detail
