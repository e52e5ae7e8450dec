#include "stats/notation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <numbers>
#include <tao/pegtl.hpp>
#include <utility>

#include "credence/error.hpp"
#include "model/names.hpp"

namespace credence::detail {
namespace {

namespace peg = tao::pegtl;
using Kind = Expression::Step::Kind;

bool in_word(char c) { return std::isalnum(static_cast<unsigned char>(c)) || c == '_' || c == '.' || (c & 0x80); }

/// What the grammar's actions build.
struct Reader {
  Scope scope;
  Formula formula{};
  Expression expression{};
  /// Calls whose operands are still being read, each with the number seen so far.
  std::vector<std::pair<const Function*, std::size_t>> open{};
  std::size_t depth = 0;

  Expression take() { return std::exchange(expression, {}); }

  void open_call(std::string_view name) {
    std::vector<std::string> names;
    for (const Function& function : functions()) {
      if (function.name == fold(name)) return open.push_back({&function, 0});
      if (in_word(function.name[0])) names.emplace_back(function.name);
    }
    const std::string hint = did_you_mean(name, names);
    throw InputError(fmt::format("there is no function '{}'{}", name,
                                 hint.empty() ? "; the functions are " + list_names(names) : hint));
  }

  void close_call() {
    expression.steps.push_back({.kind = Kind::call, .function = open.back().first});
    open.pop_back();
  }

  /// An exact name, else the only one that differs in letter case, else a constant.
  void push_name(std::string_view name) {
    const auto loosely = [folded = fold(name)](const std::string& known) { return fold(known) == folded; };
    auto found = std::ranges::find(scope.names, name);
    if (found == scope.names.end() && std::ranges::count_if(scope.names, loosely) == 1) {
      found = std::ranges::find_if(scope.names, loosely);
    }
    if (found != scope.names.end()) {
      expression.steps.push_back({.kind = Kind::input, .input = static_cast<std::size_t>(found - scope.names.begin())});
    } else if (loosely("pi") || loosely("inf")) {
      expression.steps.push_back({.kind = Kind::number, .number = loosely("pi") ? std::numbers::pi : HUGE_VAL});
    } else if (scope.noun.empty()) {
      throw InputError(fmt::format("found '{}'; expected a number", name));
    } else {
      std::string hint = did_you_mean(name, scope.names);
      if (hint.empty() && !scope.names.empty()) hint = "; expected one of " + list_names(scope.names);
      throw InputError(fmt::format("there is no {} '{}'{}", scope.noun, name, hint));
    }
  }

  /// The length of the longest name that the text starts with; it may hold spaces or signs, as in "x-ray dose".
  std::size_t known_name(std::string_view text) const {
    std::size_t longest = 0;
    for (const std::string& name : scope.names) {
      if (name.size() <= longest || name.size() > text.size() || to_number(name)) continue;
      const std::string_view rest = text.substr(name.size());
      if ((!rest.empty() && in_word(rest[0])) || trim(rest).starts_with('(')) continue;
      if (fold(text.substr(0, name.size())) == fold(name)) longest = name.size();
    }
    return longest;
  }
};

// The signature that PEGTL asks of a rule that does its own matching.
#define CREDENCE_MATCH                                                                                               \
  template <peg::apply_mode A, peg::rewind_mode M, template <class...> class Act, template <class...> class Control, \
            class Input>                                                                                             \
  static bool match(Input& in, [[maybe_unused]] Reader& reader)

template <const char* Expected>
struct Refuse : peg::failure {
  CREDENCE_MATCH {
    if (!in.empty()) {
      const std::string_view rest(in.current(), in.size());
      throw InputError(fmt::format("found '{:.20}'; expected {}", rest, Expected));
    }
    const bool split = std::count(in.begin(), in.end(), '(') + std::count(in.begin(), in.end(), '[') >
                       std::count(in.begin(), in.end(), ')') + std::count(in.begin(), in.end(), ']');
    throw InputError(fmt::format("the text ends early; expected {}{}", Expected,
                                 split && reader.scope.noun == "parent"
                                     ? " (inside { }, YAML splits text at a comma: put the distribution in quotes)"
                                     : ""));
  }
};

template <class Rule>
struct Nested : peg::success {
  CREDENCE_MATCH {
    if (++reader.depth > Expression::deepest) {
      throw InputError(fmt::format("the arithmetic is nested more than {} deep", Expression::deepest));
    }
    const bool matched = Control<Rule>::template match<A, M, Act, Control>(in, reader);
    --reader.depth;
    return matched;
  }
};

struct KnownName : peg::any {
  CREDENCE_MATCH {
    const std::size_t length = reader.known_name({in.current(), in.size()});
    in.bump(length);
    return length > 0;
  }
};
#undef CREDENCE_MATCH

constexpr char a_value[] = "a number, a name or '('", a_close[] = "')'", a_bracket[] = "']'", a_comma[] = "','",
               an_open[] = "'('", a_family[] = "a distribution such as beta(1, 1)", an_operator[] = "an operator",
               an_ending[] = "a truncation T[low, high], 'censored' or nothing more";

using Blank = peg::star<peg::space>;
template <class Rule>
using Token = peg::seq<Rule, Blank>;
template <char... C>
using Sign = Token<peg::one<C...>>;
template <class Rule, const char* Expected>
using Expect = peg::sor<Rule, Refuse<Expected>>;

struct Comparison;
struct Signed;
using Letter = peg::sor<peg::identifier_first, peg::not_range<0, 127>>;
using Word = peg::seq<Letter, peg::star<peg::sor<Letter, peg::digit, peg::one<'.'>>>>;
using Digits = peg::plus<peg::digit>;
struct Number
    : peg::seq<peg::sor<peg::seq<Digits, peg::opt<peg::one<'.'>, peg::opt<Digits>>>, peg::seq<peg::one<'.'>, Digits>>,
               peg::opt<peg::one<'e', 'E'>, peg::opt<peg::one<'+', '-'>>, Digits>> {};
struct Name : peg::sor<KnownName, peg::seq<Word, Blank, peg::not_at<peg::one<'('>>>> {};
template <char Quote>
using Between = peg::seq<peg::one<Quote>, peg::until<peg::one<Quote>>>;
struct Quoted : peg::sor<Between<'\''>, Between<'"'>, Between<'`'>> {};
template <class Rule>
struct Callee : Token<Rule> {};
struct Operand : peg::seq<Comparison> {};
struct Call : peg::seq<Callee<Word>, Sign<'('>, peg::list<Operand, Sign<','>>, Expect<Sign<')'>, a_close>> {};
struct Group : peg::seq<Sign<'('>, Comparison, Expect<Sign<')'>, a_close>> {};
struct Value : Expect<peg::sor<Token<Name>, Token<Number>, Token<Quoted>, Call, Group>, a_value> {};
template <class Symbol, class Right>
struct Operation : peg::seq<Callee<Symbol>, Right> {};
struct Negation : peg::seq<Sign<'-'>, Signed> {};
struct Power : peg::seq<Value, peg::opt<Operation<peg::one<'^'>, Signed>>> {};
struct Signed : Nested<peg::sor<Negation, peg::seq<peg::opt<Sign<'+'>>, Power>>> {};
struct Product : peg::seq<Signed, peg::star<Operation<peg::one<'*', '/'>, Signed>>> {};
struct Sum : peg::seq<Product, peg::star<Operation<peg::one<'+', '-'>, Product>>> {};
using Relation = peg::sor<peg::seq<peg::one<'<', '>', '=', '!'>, peg::one<'='>>, peg::one<'<', '>'>>;
struct Comparison : peg::seq<Sum, peg::opt<Operation<Relation, Sum>>> {};

struct FamilyName : Word {};
struct Argument : peg::seq<Comparison> {};
struct Low : peg::seq<peg::not_at<peg::one<','>>, Comparison> {};
struct High : peg::seq<peg::not_at<peg::one<']', ')'>>, Comparison> {};
struct Truncation : peg::seq<Sign<'T', 't'>, Sign<'[', '('>, peg::opt<Low>, Expect<Sign<','>, a_comma>, peg::opt<High>,
                             Expect<Sign<']', ')'>, a_bracket>> {};
struct Censored : Token<TAO_PEGTL_ISTRING("censored")> {};
struct WholeFormula
    : peg::seq<Blank, Expect<Token<FamilyName>, a_family>, Expect<Sign<'('>, an_open>, peg::list<Argument, Sign<','>>,
               Expect<Sign<')'>, a_close>, peg::opt<Truncation>, peg::opt<Censored>, Expect<peg::eof, an_ending>> {};
struct WholeExpression : peg::seq<Blank, Comparison, Expect<peg::eof, an_operator>> {};

// What to do with the text that a rule has matched.
void act(const Name&, std::string_view text, Reader& reader) { reader.push_name(trim(text)); }
void act(const Quoted&, std::string_view text, Reader& reader) { reader.push_name(text.substr(1, text.size() - 2)); }
void act(const Operand&, std::string_view, Reader& reader) { ++reader.open.back().second; }
void act(const FamilyName&, std::string_view text, Reader& reader) { reader.formula.family = family_named(text); }
void act(const Argument&, std::string_view, Reader& reader) { reader.formula.arguments.push_back(reader.take()); }
void act(const Low&, std::string_view, Reader& reader) { reader.formula.low = reader.take(); }
void act(const High&, std::string_view, Reader& reader) { reader.formula.high = reader.take(); }
void act(const Censored&, std::string_view, Reader& reader) { reader.formula.censored = true; }

template <class Rule>
void act(const Callee<Rule>&, std::string_view text, Reader& reader) {
  reader.open_call(trim(text));
}

template <class Symbol, class Right>
void act(const Operation<Symbol, Right>&, std::string_view, Reader& reader) {
  reader.close_call();
}

void act(const Number&, std::string_view text, Reader& reader) {
  const std::optional<double> number = to_number(text);
  if (!number) throw InputError(fmt::format("the number {:.30} is out of range", text));
  reader.expression.steps.push_back({.kind = Kind::number, .number = *number});
}

void act(const Negation&, std::string_view, Reader& reader) {
  reader.open_call("~");
  reader.close_call();
}

void act(const Call&, std::string_view, Reader& reader) {
  const auto [function, operands] = reader.open.back();
  if (operands != function->arity) {
    throw InputError(fmt::format("{} takes {} argument{}; found {}", function->name, function->arity,
                                 function->arity == 1 ? "" : "s", operands));
  }
  reader.close_call();
}

template <class Rule>
concept Acted = requires(const Rule& rule, Reader& reader) {
  act(rule, "", reader);
};

template <class Rule>
struct Action : peg::nothing<Rule> {};

template <Acted Rule>
struct Action<Rule> {
  template <class Input>
  static void apply(const Input& in, Reader& reader) {
    act(Rule(), in.string_view(), reader);
  }
};

template <class Grammar>
Reader parse(std::string_view text, const Scope& scope) {
  constexpr std::size_t longest = 1'000'000;
  if (text.size() > longest) throw InputError(fmt::format("the text is longer than {} characters", longest));
  Reader reader{scope};
  peg::memory_input<peg::tracking_mode::lazy> input(text.data(), text.size(), "");
  peg::parse<Grammar, Action>(input, reader);
  return reader;
}

}  // namespace

void Formula::evaluate(std::span<const double> inputs, Distribution& result) const {
  result.family = family;
  result.arguments.clear();
  for (const Expression& argument : arguments) result.arguments.push_back(argument(inputs));
  result.low = low ? (*low)(inputs) : -HUGE_VAL;
  result.high = high ? (*high)(inputs) : HUGE_VAL;
  check(result);
}

std::vector<std::size_t> Formula::inputs() const {
  Expression all;
  const auto add = [&](const Expression& part) {
    all.steps.insert(all.steps.end(), part.steps.begin(), part.steps.end());
  };
  std::ranges::for_each(arguments, add);
  if (low) add(*low);
  if (high) add(*high);
  return all.inputs();
}

Formula parse_formula(std::string_view text, const Scope& scope) {
  Formula formula = parse<WholeFormula>(text, scope).formula;
  check_arity(formula.family, formula.arguments.size());
  return formula;
}

Expression parse_expression(std::string_view text, const Scope& scope) {
  return parse<WholeExpression>(text, scope).expression;
}

}  // namespace credence::detail
