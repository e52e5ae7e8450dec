#pragma once

#include <filesystem>

#include "credence/evidence.hpp"
#include "credence/network.hpp"

namespace credence {

struct LoadOptions {
  /// A variable with no probabilities gets counts of 1, as learning needs. Otherwise it is an error.
  bool default_counts = false;
};

/// Reads a network in the format that its extension names, gzipped or not. Throws InputError with every problem found.
Network load(const std::filesystem::path& file, const LoadOptions& options = {});

/// Writes the format that the extension names, and replaces the file only once the new one is whole.
/// Returns a sentence for each thing that the format could not keep as it was.
std::vector<std::string> save(const Network& network, const std::filesystem::path& file);

/// Reads observations from a YAML mapping or a UAI .evid file.
Evidence load_evidence(const std::filesystem::path& file, const Network& network);

}  // namespace credence
