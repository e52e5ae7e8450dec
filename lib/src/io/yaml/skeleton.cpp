#include "io/yaml/skeleton.hpp"

#include <tao/pegtl.hpp>

#include <algorithm>
#include <memory>

namespace credence::detail::yaml {
namespace {

using namespace tao::pegtl;
using Input = memory_input<tracking_mode::lazy, eol::lf, const char*>;

// Words that mean the same in any YAML list, and lists of them up to two deep.
using Letter = ranges<'0', '9', 'a', 'z', 'A', 'Z', '_'>;
using WordStart = seq<opt<one<'-', '+'>>, opt<one<'.'>>, Letter>;
struct Word : seq<WordStart, star<sor<Letter, one<'.', '-', '+', '/'>>>> {};
struct Quoted : seq<one<'"'>, star<not_one<'"', '\\', '\n'>>, one<'"'>> {};
using Spaces = star<one<' '>>;
struct Open : one<'['> {};
struct Close : one<']'> {};
template <class Item>
using ListOf = seq<Open, Spaces, list<seq<Item, Spaces>, seq<one<','>, Spaces>>, Close>;
using List = ListOf<sor<Word, Quoted, ListOf<sor<Word, Quoted>>>>;

struct ListState {
  Line line;
  std::vector<Node>& stack;
  std::pmr::memory_resource& memory;
  std::size_t firsts[2] = {}, depth = 0;
};

template <class Rule>
struct Collect : nothing<Rule> {};
template <>
struct Collect<Word> {
  static void apply(const auto& in, ListState& s) { s.stack.emplace_back(Node::Kind::plain, s.line, in.string_view()); }
};
template <>
struct Collect<Quoted> {
  static void apply(const auto& in, ListState& s) {
    s.stack.emplace_back(Node::Kind::quoted, s.line, in.string_view().substr(1, in.size() - 2));
  }
};
template <>
struct Collect<Open> {
  static void apply0(ListState& s) { s.firsts[s.depth++] = s.stack.size(); }
};
template <>
struct Collect<Close> {
  static void apply0(ListState& s) {
    const auto items = store(s.stack, s.firsts[--s.depth], s.memory);
    s.stack.emplace_back(Node::Kind::list, s.line, items);
  }
};

class Lifter {
 public:
  explicit Lifter(std::string_view text) : rest_(text) {}

  Skeleton run() {
    while (!rest_.empty()) {
      const std::string_view line = take_line();
      ++lines_;
      const std::string_view code = line.substr(0, line.find('#'));
      lift_lists(code);
      out_.text += line.substr(code.size());
      if (code.ends_with(": |\n")) lift_block();
    }
    return std::move(out_);
  }

 private:
  std::string_view take_line() {
    const std::string_view line = rest_.substr(0, std::min(rest_.find('\n'), rest_.size() - 1) + 1);
    rest_.remove_prefix(line.size());
    return line;
  }

  void lift_lists(std::string_view line) {
    for (std::size_t at = 0; (at = line.find(" [", at)) != std::string_view::npos;) {
      const bool is_value = at > 0 && (line[at - 1] == ':' || line[at - 1] == '-');
      Input in(line.data() + ++at, line.data() + line.size(), "");
      if (!is_value || !parse<List>(in)) continue;
      out_.text += line.substr(0, at);
      out_.pieces.push_back({out_.text.size(), {line.data() + at, in.current()}});
      out_.text += "[]";
      line.remove_prefix(in.current() - line.data());
      at = 0;
    }
    out_.text += line;
  }

  void lift_block() {
    const std::size_t indent = rest_.find_first_not_of(' ');
    const auto continues = [&] {
      return indent < rest_.size() && rest_.find_first_not_of(' ') == indent && rest_[indent] > ' ' &&
             rest_.find('\n') != std::string_view::npos;
    };
    if (indent == 0 || !continues()) return;
    const std::size_t place = out_.text.size() - 2;
    const char* const first = rest_.data();
    out_.text += take_line();
    for (; continues(); ++lifted_) take_line();
    out_.pieces.push_back({place, {first, rest_.data()}});
    out_.lifted_lines.emplace_back(++lines_, lifted_);
  }

  std::string_view rest_;
  Skeleton out_;
  Line lines_ = 0, lifted_ = 0;
};

}  // namespace

Line Skeleton::original_line(Line line) const {
  const auto after = std::ranges::lower_bound(lifted_lines, line, {}, &std::pair<Line, Line>::first);
  return after == lifted_lines.begin() ? line : line + (after - 1)->second;
}

Skeleton lift_bulk(std::string_view text) { return Lifter(text).run(); }

Node read_lifted_list(std::string_view list, Line line, std::vector<Node>& stack, std::pmr::memory_resource& memory) {
  ListState state{line, stack, memory};
  parse<List, Collect>(Input(list.data(), list.data() + list.size(), ""), state);
  const Node node = stack.back();
  stack.pop_back();
  return node;
}

std::span<const Node> store(std::vector<Node>& stack, std::size_t first, std::pmr::memory_resource& memory) {
  const auto nodes = std::span(stack).subspan(first);
  auto* const stored = static_cast<Node*>(memory.allocate(nodes.size_bytes(), alignof(Node)));
  std::uninitialized_copy(nodes.begin(), nodes.end(), stored);
  stack.resize(first);
  return {stored, nodes.size()};
}

}  // namespace credence::detail::yaml
