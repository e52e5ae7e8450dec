#pragma once

#include "credence/query.hpp"

namespace credence {

/// Findings that are impossible together, none of which could be left out; empty if the evidence is possible.
/// Interventions stay in force throughout and are not listed. Throws as probability() does.
Evidence contradiction(const Network& network, const Evidence& evidence, const Options& options = {});

}  // namespace credence
