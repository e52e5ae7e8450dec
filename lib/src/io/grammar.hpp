#pragma once

#include <tao/pegtl.hpp>

#include <algorithm>
#include <type_traits>

#include "io/attribute_reader.hpp"

// What the grammars of BIF, DSC, NET and DNE share. Each is matched with a reader, derived from BlockReader, whose
// methods its rules call. A rule that has called one is never backed out of: after it, Need<> takes over.

namespace credence::detail::grammar {

using namespace tao::pegtl;

template <std::size_t N>
struct Literal {
  constexpr Literal(const char (&literal)[N]) { std::copy_n(literal, N, text); }
  char text[N];
};

template <auto Method>
struct Call {
  template <class Input, class Reader>
  static void apply(const Input& in, Reader& reader) {
    if constexpr (std::is_invocable_v<decltype(Method), Reader&>) {
      (reader.*Method)();
    } else {
      (reader.*Method)(in.string_view());
    }
  }
};

/// Once Rule has matched, calls the reader's method, with the text if it takes any.
template <class Rule, auto Method>
using On = if_apply<Rule, Call<Method>>;

template <Literal Expected>
struct Complain {
  template <class Input>
  static void apply(const Input& in, BlockReader& reader) {
    reader.unexpected(in.begin(), Expected.text);
  }
};

/// Rule must match here, or else the reading stops with "found ...; expected ...".
template <class Rule, Literal Expected>
using Need = sor<Rule, if_apply<success, Complain<Expected>>>;

template <Literal Word, std::size_t... I>
istring<Word.text[I]...> spell(std::index_sequence<I...>);

/// A whole word, in any letter case.
template <Literal Word>
using Keyword = seq<decltype(spell<Word>(std::make_index_sequence<sizeof(Word.text) - 1>())), not_at<identifier_other>>;

using Identifier = plus<sor<identifier_other, not_range<0, 127>>>;
using Quoted = seq<one<'"'>, star<sor<not_one<'"', '\\'>, seq<one<'\\'>, any>>>, one<'"'>>;
/// Anything that may be meant as a number, so that the message can quote it whole.
using Numeral = seq<ranges<'0', '9', '-', '.', '+'>, star<ranges<'0', '9', '-', '.', 'a', 'z', 'A', 'Z', '+'>>>;

using RestOfLine = star<not_one<'\n'>>;
using BlockComment = seq<string<'/', '*'>, Need<until<string<'*', '/'>>, "*/ to close the comment that starts here">>;
using SlashComment = sor<seq<two<'/'>, RestOfLine>, BlockComment>;

/// Tokens, each with the white space and comments after it.
template <class Comment>
struct Tokens {
  struct Gap : star<sor<space, Comment>> {};
  template <class Rule>
  using Token = seq<Rule, Gap>;
  template <char... C>
  using Sign = Token<one<C...>>;
  template <Literal Word>
  using Key = Token<Keyword<Word>>;
  template <class Rule, auto Method>
  using Take = Token<On<Rule, Method>>;

  /// `key = value;` for an AttributeReader. A value has words made of `Letter`, strings and whatever `Other` matches.
  template <class Letter, class Other>
  using Attribute = seq<at<Token<Identifier>, one<'='>>, Take<Identifier, &AttributeReader::begin_attribute>, Sign<'='>,
                        star<sor<Take<sor<plus<Letter>, Quoted>, &AttributeReader::atom>, Sign<'(', ')', ','>, Other>>,
                        Need<Sign<';'>, "';'">>;
};

template <class Grammar, class Reader>
NetworkDraft read_with(Source& source) {
  Reader reader(source);
  const std::string_view text = source.text();
  parse<Grammar>(memory_input<tracking_mode::lazy, eol::lf, const char*>(text.data(), text.data() + text.size(), ""),
                 reader);
  return reader.finish();
}

}  // namespace credence::detail::grammar
