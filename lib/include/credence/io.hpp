#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "credence/evidence.hpp"
#include "credence/network.hpp"

namespace credence {

struct LoadOptions {
  /// A variable with no probabilities gets counts of 1, as learning needs. Otherwise it is an error.
  bool default_counts = false;
};

struct FileFormat {
  /// What parse() and serialize() call it: "yaml", "bif", ...
  std::string_view name;
  std::string_view title;
  /// With their dots, the usual one first.
  std::vector<std::string_view> extensions;
  bool writable = false;
};

std::vector<FileFormat> file_formats();

/// Reads a network in the format that its extension names, gzipped or not. A file with no extension, such as a pipe,
/// is YAML. Throws InputError with every problem found.
Network load(const std::filesystem::path& file, const LoadOptions& options = {});

/// Writes the format that the extension names, and replaces the file only once the new one is whole.
/// Returns a sentence for each thing that the format could not keep as it was.
std::vector<std::string> save(const Network& network, const std::filesystem::path& file);

/// As load(), from text. Messages call it "<text>".
Network parse(std::string_view text, std::string_view format = "yaml", const LoadOptions& options = {});

/// As save(), to text. YAML keeps everything; what another format could not keep is added to `notes`.
std::string serialize(const Network& network, std::string_view format = "yaml",
                      std::vector<std::string>* notes = nullptr);

/// Reads observations from a YAML mapping or a UAI .evid file.
Evidence load_evidence(const std::filesystem::path& file, const Network& network);

}  // namespace credence
