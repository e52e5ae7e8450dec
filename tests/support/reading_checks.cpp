#include "support/reading_checks.hpp"

#include <stdexcept>

#include "credence/error.hpp"
#include "credence/io.hpp"
#include "io/formats.hpp"
#include "io/yaml/document.hpp"

namespace credence::testing {
namespace {

void require(bool holds, const char* fault) {
  if (!holds) throw std::logic_error(fault);
}

/// The document with the line of each node, or nothing if it is refused.
std::string outline(const std::string& text, bool lift) {
  const auto lines = [](const detail::yaml::Node& node, const auto& self) -> std::string {
    std::string all = node.is_blank() ? " " : " " + std::to_string(node.line());
    for (const auto& item : node.items()) all += self(item, self);
    return all;
  };
  try {
    detail::Source source("", text);
    const detail::yaml::Document document(source, lift);
    return to_flow(document.root()) + lines(document.root(), lines);
  } catch (const InputError&) {
    return {};
  }
}

bool is_small(const Network& network) {
  std::size_t entries = 0;
  for (VariableId id = 0; id < network.size(); ++id) {
    entries += network[id].table.size() + (network[id].noisy_max ? network.parents(id).size() * 200 : 0);
  }
  return entries < 1000;
}

void write_and_read(const Network& network, std::size_t choice) {
  const Network again = parse(serialize(network));
  require(again.info() == network.info() && again.size() == network.size(), "YAML changed the network");
  for (VariableId id = 0; id < network.size(); ++id) require(again[id] == network[id], "YAML changed a variable");

  constexpr const char* formats[] = {"bif", "net", "xmlbif", "xdsl", "uai"};
  const char* const format = formats[choice % std::size(formats)];
  require(parse(serialize(network, format), format).size() == network.size(), "a writer lost a variable");
}

void read_evidence(const std::string& text, bool yaml) {
  static const Network network = load(CREDENCE_SOURCE_DIR "/tests/io/fixtures/version1.yaml");
  try {
    detail::Source source("", text);
    yaml ? detail::read_yaml_evidence(source, network) : detail::read_uai_evidence(source, network);
  } catch (const InputError&) {
  }
}

std::optional<Network> read(const std::string& text, const std::string& format) {
  try {
    return parse(text, format);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace

bool check_reading(const std::string& text, const std::string& format) {
  if (format == "yaml") require(outline(text, true) == outline(text, false), "lifting changed the document");
  if (format == "yaml" || format == "uai") read_evidence(text, format == "yaml");
  const auto network = read(text, format);
  if (network && is_small(*network)) write_and_read(*network, text.size());
  return network.has_value();
}

}  // namespace credence::testing
