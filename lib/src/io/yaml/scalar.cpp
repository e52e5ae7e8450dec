#include <boost/locale/utf.hpp>

#include <algorithm>

#include "io/yaml/document.hpp"

namespace credence::detail::yaml {
namespace {

using CodePoint = boost::locale::utf::code_point;

CodePoint next(const char*& at, const char* end) { return boost::locale::utf::utf_traits<char>::decode(at, end); }

/// Neither a control character nor something that a version of YAML takes for a line end or a byte order mark.
bool is_printable(CodePoint c) {
  return (c >= ' ' && c < 0x7F) ||
         (c >= 0xA0 && c != 0x2028 && c != 0x2029 && c != 0xFEFF && c != 0xFFFE && c != 0xFFFF);
}

bool can_be_plain(std::string_view text) {
  constexpr std::string_view indicators = " !&*|>'\"%@`#", never = ",[]{}?";
  if (text.empty() || indicators.find(text.front()) != text.npos || text.back() == ' ' || text.back() == ':')
    return false;
  if (text == "-" || text.starts_with("- ") || text.starts_with("---") || text.starts_with(':')) return false;
  if (text.find(": ") != text.npos || text.find(" #") != text.npos) return false;
  for (const char *at = text.data(), *end = at + text.size(); at != end;) {
    if (never.find(*at) != text.npos || !is_printable(next(at, end))) return false;
  }
  return true;
}

std::string quoted(std::string_view text) {
  std::string out = "\"";
  for (const char *at = text.data(), *end = at + text.size(); at != end;) {
    const char* const first = at;
    const CodePoint c = next(at, end);
    if (c == '"' || c == '\\') out += '\\';
    if (is_printable(c)) {
      out.append(first, at);
    } else {
      out += c == '\n' ? "\\n" : fmt::format("\\u{:04X}", c);
    }
  }
  return out + '"';
}

void append_flow(std::string& out, const Node& node) {
  if (node.is_blank()) {
    out += "null";
  } else if (node.is_scalar()) {
    out +=
        node.kind() == Node::Kind::plain && can_be_plain(node.text()) ? std::string(node.text()) : quoted(node.text());
  } else {
    out += node.is_map() ? '{' : '[';
    for (std::size_t i = 0; i < node.items().size(); ++i) {
      if (i > 0) out += node.is_map() && i % 2 == 1 ? ": " : ", ";
      if (node.is_map() && i % 2 == 0 && is_long_key(node.items()[i].text())) out += "? ";
      append_flow(out, node.items()[i]);
    }
    out += node.is_map() ? '}' : ']';
  }
}

}  // namespace

std::string scalar(std::string_view text) {
  constexpr std::string_view special[] = {"null", "Null", "NULL", "~", "<<", "="};
  return can_be_plain(text) && std::ranges::count(special, text) == 0 ? std::string(text) : quoted(text);
}

std::string to_flow(const Node& node) {
  std::string out;
  append_flow(out, node);
  return out;
}

}  // namespace credence::detail::yaml
