#include "io/yaml/document.hpp"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <sstream>
#include <unordered_map>
#include <unordered_set>

#include "io/yaml/skeleton.hpp"

namespace credence::detail::yaml {
namespace {

using Kind = Node::Kind;

/// What aliases may add to a document, counting a node as `node_weight` characters.
constexpr std::size_t most_aliased = std::size_t{1} << 27;
constexpr std::size_t node_weight = 16;

struct Fault {
  Line line;
  std::string message;
  bool too_deep = false;
};

/// Builds nodes from yaml-cpp's events, which take a third of the time of its own node tree.
class TreeBuilder : public YAML::EventHandler {
 public:
  TreeBuilder(Source& source, const Skeleton& skeleton, std::pmr::memory_resource& memory)
      : source_(source), skeleton_(skeleton), memory_(memory) {}

  Node run() {
    // yaml-cpp overlooks an unclosed quote if only white space comes before the end, so a comment is put there.
    std::istringstream stream(skeleton_.text + (skeleton_.text.ends_with('\n') ? "#" : "\n#"));
    try {
      YAML::Parser parser(stream);
      if (parser.HandleNextDocument(*this)) parser.HandleNextDocument(*this);
      if (stack_.size() > 1 && (!stack_[1].is_blank() || parser)) {
        throw Fault{stack_[1].line(), "found more after the end of the YAML document; check the indentation"};
      }
    } catch (const YAML::Exception& error) {
      throw Fault{error.msg == YAML::ErrorMsg::EOF_IN_SCALAR ? last_line_ : line(error.mark), explain(error)};
    }
    if (next_piece_ < skeleton_.pieces.size()) throw Fault{0, "what was lifted is not bulk"};
    return stack_.empty() ? Node() : stack_[0];
  }

  void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const std::string_view word = null_spelling(mark);
    push(anchor, {Kind::plain, word.empty() && expects_value() ? stack_.back().line() : line(mark), word});
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    check_tag(mark, tag);
    const bool block = after_properties(mark).starts_with('|');
    const Kind kind = block ? Kind::block : tag == "!" || tag.ends_with(":str") ? Kind::quoted : Kind::plain;
    const Skeleton::Piece* piece = block ? claim(mark) : nullptr;
    push(anchor, {kind, line(mark), source_.keep(piece ? restore(piece->original, value) : value)});
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) throw Fault{line(mark), "an alias refers to a node that contains it"};
    weigh(found->second, open_.size(), line(mark));
    push(YAML::NullAnchor, found->second);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value style) override {
    begin(mark, tag, anchor, Kind::list);
    if (style == YAML::EmitterStyle::Flow) open_.back().piece = claim(mark);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    begin(mark, tag, anchor, Kind::map);
  }
  void OnSequenceEnd() override { end(); }
  void OnMapEnd() override { end(); }

 private:
  struct Open {
    Kind kind;
    Line line;
    YAML::anchor_t anchor;
    std::size_t first;
    const Skeleton::Piece* piece = nullptr;
  };

  Line line(const YAML::Mark& mark) const { return skeleton_.original_line(std::max(mark.line, 0) + 1); }
  bool expects_value() const {
    return !open_.empty() && open_.back().kind == Kind::map && (stack_.size() - open_.back().first) % 2 == 1;
  }

  /// The text at the mark, past an anchor.
  std::string_view after_properties(const YAML::Mark& mark) const {
    const std::string_view text = skeleton_.text;
    std::size_t at = std::min<std::size_t>(mark.pos, text.size());
    if (at < text.size() && text[at] == '&') at = text.find_first_not_of(' ', text.find_first_of(" \n,]}", at));
    return text.substr(std::min(at, text.size()));
  }

  /// yaml-cpp reports `null`, `~` and nothing at all alike, so the text at the mark must tell. The mark of a missing
  /// value may be at the next key, which is told from the word itself by what follows it.
  std::string_view null_spelling(const YAML::Mark& mark) const {
    const std::string_view rest = after_properties(mark);
    const bool is_key = !open_.empty() && open_.back().kind == Kind::map && !expects_value();
    for (const std::string_view word : {"null", "Null", "NULL", "~"}) {
      if (!rest.starts_with(word)) continue;
      const std::size_t next = rest.find_first_not_of(" \t", word.size());
      if (is_key || next == rest.npos || std::string_view("\n#,]}").find(rest[next]) != rest.npos) return word;
    }
    return {};
  }

  std::string explain(const YAML::Exception& error) const {
    const std::string_view text = skeleton_.text;
    const std::size_t at = std::min<std::size_t>(error.mark.pos, text.size());
    const std::size_t start = text.substr(0, at).rfind('\n') + 1;
    const bool tab = text.substr(start, text.find_first_not_of(" \t", start) - start).find('\t') != text.npos;
    const char* hint = "";
    if (error.msg == YAML::ErrorMsg::MAP_VALUE) hint = "; check the indentation, and put text with ': ' in quotes";
    if (error.msg == YAML::ErrorMsg::END_OF_MAP) hint = "; check the indentation";
    if (error.msg == YAML::ErrorMsg::END_OF_SEQ_FLOW) hint = "; a ']' is missing here or above";
    if (error.msg == YAML::ErrorMsg::END_OF_MAP_FLOW) hint = "; a '}' or ',' is missing here or above";
    if (error.msg == YAML::ErrorMsg::EOF_IN_SCALAR) hint = "; a quote that opens here or below is never closed";
    if (error.msg == YAML::ErrorMsg::UNKNOWN_TOKEN) hint = "; put text that starts with a sign in quotes";
    if (text.substr(0, text.find('\n', at)).find(":\u00A0") != text.npos)
      hint = "; a no-break space follows a colon here or above, where YAML needs a plain one";
    if (text.substr(at).starts_with("```")) hint = "; remove the ``` lines of Markdown around it";
    return fmt::format("this is not valid YAML ({}){}", error.msg, tab ? "; indent with spaces, not tabs" : hint);
  }

  void check_tag(const YAML::Mark& mark, const std::string& tag) const {
    if (tag.size() <= 1 || tag.starts_with("tag:yaml.org")) return;
    throw Fault{line(mark),
                fmt::format("found the YAML tag {}; put text that starts with '!' in quotes", excerpt(tag))};
  }

  const Skeleton::Piece* claim(const YAML::Mark& mark) {
    const auto& pieces = skeleton_.pieces;
    if (next_piece_ == pieces.size() || pieces[next_piece_].place != static_cast<std::size_t>(mark.pos)) return nullptr;
    return &pieces[next_piece_++];
  }

  /// A block's text, from its lifted lines and what yaml-cpp made of the first of them and any that follow.
  static std::string restore(std::string_view lines, std::string_view value) {
    const std::size_t indent = lines.find_first_not_of(' ');
    const std::string_view first = lines.substr(indent, lines.find('\n') + 1 - indent);
    if (!value.starts_with(first)) throw Fault{0, "what was lifted is not a block"};
    std::string text;
    text.reserve(lines.size());
    for (std::size_t at = 0, end = 0; at < lines.size(); at = end) {
      end = lines.find('\n', at) + 1;
      text += lines.substr(at + indent, end - at - indent);
    }
    return text += value.substr(first.size());
  }

  void weigh(const Node& node, std::size_t depth, Line at) {
    aliased_ += node_weight + node.text().size();
    if (aliased_ > most_aliased) throw Fault{at, "aliases expand to more than the limit of 128 MiB"};
    if (!node.is_scalar()) check_depth(depth, at);
    for (const Node& item : node.items()) weigh(item, depth + 1, at);
  }

  static void check_depth(std::size_t depth, Line at) {
    if (depth >= deepest_nesting)
      throw Fault{at, fmt::format("nested deeper than the limit of {}", deepest_nesting), true};
  }

  void push(YAML::anchor_t anchor, const Node& node) {
    if (!node.is_scalar() && !open_.empty() && open_.back().kind == Kind::map && !expects_value()) {
      throw Fault{node.line(), "a key is a list or mapping; expected a name. A table nests one level for each parent"};
    }
    if (anchor != YAML::NullAnchor) anchors_[anchor] = node;
    stack_.push_back(node);
    last_line_ = std::max(last_line_, node.line());
  }

  void begin(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor, Kind kind) {
    check_tag(mark, tag);
    check_depth(open_.size(), line(mark));
    open_.push_back({kind, line(mark), anchor, stack_.size()});
  }

  void end() {
    const Open open = open_.back();
    open_.pop_back();
    if (open.piece) return push(open.anchor, read_lifted_list(open.piece->original, open.line, stack_, memory_));
    if (open.kind == Kind::map) merge(open.first);
    push(open.anchor, {open.kind, open.line, store(stack_, open.first, memory_)});
  }

  /// Replaces `<<: *other` with those entries of the other mapping, or mappings, that this one lacks.
  void merge(std::size_t first) {
    std::size_t at = first;
    while (at < stack_.size() && (stack_[at].text() != "<<" || stack_[at].kind() != Kind::plain)) at += 2;
    if (at >= stack_.size()) return;
    const Node from = stack_[at + 1];
    const auto others = from.is_list() ? from.items() : std::span(&from, 1);
    if (!std::ranges::all_of(others, &Node::is_map)) return;
    stack_.erase(stack_.begin() + at, stack_.begin() + at + 2);
    std::unordered_set<std::string_view> keys;
    for (at = first; at < stack_.size(); at += 2) keys.insert(stack_[at].text());
    for (const Node& other : others) {
      other.for_each_entry([&](const Node& key, const Node& value) {
        if (keys.insert(key.text()).second) stack_.insert(stack_.end(), {key, value});
      });
    }
  }

  Source& source_;
  const Skeleton& skeleton_;
  std::pmr::memory_resource& memory_;
  std::vector<Node> stack_;
  std::vector<Open> open_;
  std::unordered_map<YAML::anchor_t, Node> anchors_;
  std::size_t next_piece_ = 0, aliased_ = 0;
  Line last_line_ = 1;
};

/// yaml-cpp scans to the end of all open brackets before its first event. So where they seem to nest far too deep, the
/// text up to there is tried first, which tells real brackets from those in quotes.
void refuse_deep_brackets(Source& source, std::pmr::memory_resource& memory) {
  constexpr int suspect = 10'000;
  const std::string_view text = source.text();
  std::size_t at = 0;
  for (int depth = 0; at < text.size() && depth < suspect; ++at) {
    depth += (text[at] == '[' || text[at] == '{') - (text[at] == ']' || text[at] == '}');
  }
  if (at == text.size()) return;
  try {
    TreeBuilder(source, {std::string(text.substr(0, at)), {}, {}}, memory).run();
  } catch (const Fault& fault) {
    if (fault.too_deep) source.problems.stop(fault.line, "{}", fault.message);
  }
}

}  // namespace

Document::Document(Source& source, bool lift) {
  refuse_deep_brackets(source, nodes_);
  for (const bool lifting : {true, false}) {
    if (lifting && !lift) continue;
    const Skeleton skeleton = lifting ? lift_bulk(source.text()) : Skeleton{std::string(source.text()), {}, {}};
    try {
      root_ = TreeBuilder(source, skeleton, nodes_).run();
      return;
    } catch (const Fault& fault) {
      if (skeleton.pieces.empty()) source.problems.stop(fault.line, "{}", fault.message);
    }
  }
}

}  // namespace credence::detail::yaml
