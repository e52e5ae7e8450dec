#pragma once

#include <pugixml.hpp>

#include <string>
#include <string_view>

#include "io/block_reader.hpp"

namespace credence::detail {

/// What the readers of XMLBIF and XDSL share.
class XmlReader : public BlockReader {
 public:
  using BlockReader::BlockReader;

 protected:
  Line line(pugi::xml_node node);

  /// Calls `visit(word, line)` for each word of the element's text, which comments may interrupt.
  template <class Visit>
  void for_each_word_in(pugi::xml_node element, Visit visit) {
    for (const pugi::xml_node part : element) {
      if (part.type() == pugi::node_element)
        problems.stop(line(part), "found <{}> inside <{}>; expected text", part.name(), element.name());
      for_each_word(part.value(),
                    [&, first = line(part)](std::string_view word, Line lines) { visit(word, first + lines); });
    }
  }

  /// Takes the element's text for the numbers of the table being defined.
  void read_numbers(pugi::xml_node element);
};

/// The element's name without a namespace's prefix.
std::string_view tag(pugi::xml_node element);

/// Whether a tag is `name`, in any letter case.
bool is(std::string_view tag, std::string_view name);

/// The element's text, without the white space around it.
std::string text_of(pugi::xml_node element);

NetworkDraft read_xmlbif(Source& source, pugi::xml_node root);
NetworkDraft read_xdsl(Source& source, pugi::xml_node root);

}  // namespace credence::detail
