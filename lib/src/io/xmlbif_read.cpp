#include "io/xml_reader.hpp"
#include "model/names.hpp"

namespace credence::detail {
namespace {

class XmlBifReader : public XmlReader {
 public:
  using XmlReader::XmlReader;

  void network(pugi::xml_node element) {
    for (const pugi::xml_node child : element) {
      const std::string_view name = tag(child);
      if (is(name, "name")) draft.info.name = text_of(child);
      if (is(name, "property")) read_property(text_of(child), draft.info);
      if (is(name, "variable")) variable(child);
      // Version 0.3 changed the table's order along with the element's name.
      if (is(name, "definition")) table(child, TableDraft::Layout::flat);
      if (is(name, "probability")) table(child, TableDraft::Layout::flat_child_slowest);
    }
  }

  /// The one child of that name.
  pugi::xml_node only(pugi::xml_node element, std::string_view name) {
    pugi::xml_node found;
    for (const pugi::xml_node child : element) {
      if (!is(tag(child), name)) continue;
      if (found) problems.stop(line(child), "found a second <{}> in <{}>; expected one", name, element.name());
      found = child;
    }
    if (!found) problems.stop(line(element), "<{}> has no <{}>", element.name(), name);
    return found;
  }

 private:
  void variable(pugi::xml_node element) {
    declare(text_of(only(element, "NAME")), line(element));
    Variable& v = declared().variable;
    std::string type;
    for (const pugi::xml_attribute attribute : element.attributes()) {
      if (fold(attribute.name()) == "type") type = fold(attribute.value());
    }
    for (const pugi::xml_node child : element) {
      const std::string_view name = tag(child);
      if (is(name, "outcome") || is(name, "value")) v.states.push_back(text_of(child));
      if (is(name, "property")) read_property(text_of(child), v);
      if (is(name, "type") && type.empty()) type = fold(text_of(child));
    }
    if (type.empty() || type == "nature" || type == "discrete" || type == "chance") return;
    refuse_node(line(element), v.name, type);
  }

  void table(pugi::xml_node element, TableDraft::Layout layout) {
    define(text_of(only(element, "FOR")), line(element), layout);
    for (const pugi::xml_node child : element) {
      const std::string_view name = tag(child);
      if (is(name, "given")) defined().variable.parents.push_back(text_of(child));
      if (is(name, "table")) read_numbers(child);
      if (is(name, "entry") || is(name, "default")) {
        problems.stop(line(child), "{}: cannot read <{}>; expected the whole table in one <TABLE>",
                      defined().variable.name, child.name());
      }
    }
  }
};

}  // namespace

NetworkDraft read_xmlbif(Source& source, pugi::xml_node root) {
  XmlBifReader reader(source);
  reader.network(reader.only(root, "NETWORK"));
  return reader.finish();
}

}  // namespace credence::detail
