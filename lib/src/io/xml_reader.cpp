#include "io/xml_reader.hpp"

#include <algorithm>

#include "io/formats.hpp"
#include "model/names.hpp"

namespace credence::detail {
namespace {

Line line_at(Source& source, std::ptrdiff_t offset) {
  return source.line(source.text().data() + std::clamp<std::ptrdiff_t>(offset, 0, std::ssize(source.text()) - 1));
}

/// The source has been decoded as Unicode or Windows-1252; in another encoding, names would come out garbled.
void check_encoding(Source& source, pugi::xml_node declaration) {
  const std::string encoding = fold(declaration.attribute("encoding").value());
  if (encoding.empty() || encoding.starts_with("utf")) return;
  for (const std::string_view known : {"us-ascii", "ascii", "iso-8859-1", "latin1", "windows-1252", "cp1252"}) {
    if (encoding == known) return;
  }
  if (std::ranges::all_of(source.text(), [](unsigned char c) { return c < 0x80; })) return;
  source.problems.stop(1, "cannot read the encoding {}; save the file as UTF-8", excerpt(encoding));
}

}  // namespace

Line XmlReader::line(pugi::xml_node node) { return line_at(source, node.offset_debug()); }

void XmlReader::read_numbers(pugi::xml_node element) {
  TableDraft& table = *defined().table;
  const std::string& name = defined().variable.name;
  if (table.size() > 0) problems.stop(line(element), "{} has a second table", name);
  table.line = line(element);
  for_each_word_in(element, [&](std::string_view word, Line at) { add_number(source.number(word, at, name), at); });
}

std::string_view tag(pugi::xml_node element) {
  const std::string_view name = element.name();
  return name.substr(name.find(':') + 1);
}

bool is(std::string_view tag, std::string_view name) {
  return std::ranges::equal(tag, name, [](char a, char b) { return (a | 0x20) == (b | 0x20); });
}

std::string text_of(pugi::xml_node element) {
  std::string text;
  for (const pugi::xml_node part : element) text += part.value();
  return std::string(trim(text));
}

NetworkDraft read_xml(Source& source) {
  // pugixml opens no other file and expands no declared entity.
  pugi::xml_document document;
  const auto options = pugi::parse_default | pugi::parse_doctype | pugi::parse_declaration;
  const auto result = document.load_buffer(source.text().data(), source.text().size(), options, pugi::encoding_utf8);
  if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
  if (!result)
    source.problems.stop(line_at(source, result.offset), "this is not valid XML ({})", fold(result.description()));

  const pugi::xml_node root = document.document_element();
  for (const pugi::xml_node node : document) {
    const Line line = line_at(source, node.offset_debug());
    if (node.type() == pugi::node_declaration) check_encoding(source, node);
    if (node.type() == pugi::node_doctype &&
        std::string_view(node.value()).find("<!ENTITY") != std::string_view::npos) {
      source.problems.stop(line, "the DOCTYPE declares entities, which Credence does not expand");
    }
    if (node.type() == pugi::node_element && node != root)
      source.problems.stop(line, "found a second root element; expected one");
  }
  if (is(tag(root), "bif")) return read_xmlbif(source, root);
  if (is(tag(root), "smile")) return read_xdsl(source, root);
  source.problems.stop(line_at(source, root.offset_debug()), "found <{}>; expected <BIF> (XMLBIF) or <smile> (XDSL)",
                       excerpt(root.name()));
}

}  // namespace credence::detail
