#pragma once

#include <string>
#include <vector>

#include "credence/evidence.hpp"
#include "io/source.hpp"

namespace credence::detail {

/// A sentence for each thing that a format could not keep as it was.
using Notes = std::vector<std::string>;

NetworkDraft read_yaml(Source& source);
NetworkDraft read_bif(Source& source);
NetworkDraft read_dne(Source& source);
NetworkDraft read_dsc(Source& source);
NetworkDraft read_net(Source& source);
NetworkDraft read_uai(Source& source);
/// XMLBIF or XDSL, as the root element says.
NetworkDraft read_xml(Source& source);

std::string write_yaml(const Network& network, Notes& notes);
std::string write_bif(const Network& network, Notes& notes);
std::string write_net(const Network& network, Notes& notes);
std::string write_uai(const Network& network, Notes& notes);
std::string write_xdsl(const Network& network, Notes& notes);
std::string write_xmlbif(const Network& network, Notes& notes);

Evidence read_yaml_evidence(Source& source, const Network& network);
Evidence read_uai_evidence(Source& source, const Network& network);

}  // namespace credence::detail
