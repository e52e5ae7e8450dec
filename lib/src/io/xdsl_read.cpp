#include <unordered_map>

#include "io/xml_reader.hpp"
#include "model/names.hpp"

namespace credence::detail {
namespace {

/// GeNIe writes a line end as the two characters \n.
std::string caption(pugi::xml_node element) {
  const std::string text = text_of(element);
  std::string lines;
  for (std::size_t i = 0; i < text.size(); ++i) lines += text.compare(i, 2, "\\n") == 0 ? (++i, '\n') : text[i];
  return lines;
}

class XdslReader : public XmlReader, pugi::xml_tree_walker {
 public:
  using XmlReader::XmlReader;

  void read(pugi::xml_node root) {
    for (const pugi::xml_node nodes : root.children("nodes")) {
      for (const pugi::xml_node node : nodes) variable(node);
    }
    if (const pugi::xml_node slices = root.child("dynamic"); slices && problems.count() == 0) {
      problems.add(line(slices), "this is a dynamic network; unroll it in GeNIe first");
    }
    if (problems.count() > 0) problems.raise();
    for (const pugi::xml_node node : nodes_) table(node);

    pugi::xml_node genie = root.child("extensions").child("genie");
    draft.info.name = genie.attribute("name").as_string(root.attribute("id").value());
    draft.info.description = caption(genie.child("comment"));
    genie.traverse(*this);
  }

 private:
  void variable(pugi::xml_node node) {
    if (node.type() != pugi::node_element) return;
    const std::string_view id = node.attribute("id").value();
    const std::string_view kind = node.attribute("dynamic") ? "dynamic" : tag(node);
    if (kind != "cpt" && kind != "deterministic" && kind != "noisymax") return refuse_node(line(node), id, kind);
    by_id_.emplace(id, nodes_.size());
    nodes_.push_back(node);
    declare(id, line(node));
    for (const pugi::xml_node state : node.children("state"))
      declared().variable.states.emplace_back(state.attribute("id").value());
  }

  void table(pugi::xml_node node) {
    define(node.attribute("id").value(), line(node), TableDraft::Layout::flat);
    for_each_word_in(node.child("parents"),
                     [&](std::string_view name, Line) { defined().variable.parents.emplace_back(name); });
    const std::string_view kind = tag(node);
    if (kind == "noisymax") return noisy_max(node);
    if (kind == "deterministic") {
      return for_each_word_in(node.child("resultingstates"),
                              [&](std::string_view state, Line at) { add_certain_row(source.keep(state), at); });
    }
    for (const pugi::xml_node numbers : node.children("probabilities")) read_numbers(numbers);
  }

  /// <strengths> lists each parent's states in the order of their rows in <parameters>, where the leak comes last.
  void noisy_max(pugi::xml_node node) {
    const std::string& name = defined().variable.name;
    const std::vector<std::string>& states = draft.variables[by_id_.at(name)].variable.states;
    std::vector<const Variable*> parents;
    std::size_t rows = 0;
    for (const std::string& parent : defined().variable.parents) {
      if (!by_id_.contains(parent)) return;  // the builder reports it
      parents.push_back(&draft.variables[by_id_.at(parent)].variable);
      rows += parents.back()->states.size();
    }
    std::vector<std::string_view> strengths;
    std::vector<std::pair<double, Line>> numbers;
    for_each_word_in(node.child("strengths"), [&](std::string_view word, Line) { strengths.push_back(word); });
    for_each_word_in(node.child("parameters"),
                     [&](std::string_view word, Line at) { numbers.emplace_back(source.number(word, at, name), at); });
    if (states.empty() || strengths.size() != rows || numbers.size() != (rows + 1) * states.size()) {
      problems.stop(line(node), "{}: found {} and {}; expected {} and {}", name, counted(strengths.size(), "strength"),
                    counted(numbers.size(), "parameter"), rows, (rows + 1) * states.size());
    }

    NoisyDraft& noisy = *(defined().noisy = std::make_unique<NoisyDraft>());
    for (std::size_t s = states.size(); s-- > 0;) noisy.ranking.push_back(states[s]);
    std::size_t row = 0;
    const auto add_row = [&](TableDraft& to) {
      to.begin_row(numbers[row * states.size()].second);
      for (std::size_t s = 0; s < states.size(); ++s) to.numbers.push_back(numbers[row * states.size() + s].first);
    };
    for (const Variable* parent : parents) {
      TableDraft& cause = noisy.causes.emplace_back();
      for (const std::size_t end = row + parent->states.size(); row < end; ++row) {
        add_row(cause);
        cause.keys.push_back(state_of(*parent, strengths[row], node));
      }
    }
    add_row(noisy.leak);
  }

  std::string_view state_of(const Variable& parent, std::string_view strength, pugi::xml_node node) {
    const auto place = to_count(strength);
    if (place && *place < parent.states.size()) return parent.states[*place];
    problems.stop(line(node.child("strengths")), "{}: '{}' is not the number of a state of {}", defined().variable.name,
                  excerpt(strength), parent.name);
  }

  /// Visits the elements under <genie>, where nodes may sit in submodels.
  bool for_each(pugi::xml_node& element) override {
    const auto found = by_id_.find(element.attribute("id").value());
    if (std::string_view(element.name()) != "node" || found == by_id_.end()) return true;
    Variable& v = draft.variables[found->second].variable;
    if (std::string title = caption(element.child("name")); title != v.name) v.title = std::move(title);
    v.description = caption(element.child("comment"));
    std::vector<double> box;  // left, top, right, bottom
    for_each_word(element.child_value("position"),
                  [&](std::string_view word, Line) { box.push_back(to_number(word).value_or(0)); });
    if (box.size() == 4) v.position = {box[0] / 2 + box[2] / 2, box[1] / 2 + box[3] / 2};
    return true;
  }

  std::vector<pugi::xml_node> nodes_;
  std::unordered_map<std::string_view, std::size_t> by_id_;
};

}  // namespace

NetworkDraft read_xdsl(Source& source, pugi::xml_node root) {
  XdslReader reader(source);
  reader.read(root);
  return reader.finish();
}

}  // namespace credence::detail
