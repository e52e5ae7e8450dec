#pragma once

#include <filesystem>
#include <mutex>
#include <string>

#include "credence/network.hpp"

namespace credence::viewer {

/// A network that follows its file.
class LiveNetwork {
 public:
  struct Snapshot {
    /// The last that loaded.
    Network network;
    /// Differs for each saving of the file that loads, also between runs of the server.
    std::string version;
    /// What is wrong with the file now, if anything.
    std::string error{};
  };

  /// Throws as load() does.
  explicit LiveNetwork(std::filesystem::path file);

  const std::filesystem::path& file() const { return file_; }
  /// Loads the file again if it has changed.
  Snapshot now();

 private:
  std::filesystem::path file_;
  std::mutex mutex_;
  std::string seen_;
  Snapshot snapshot_;
};

}  // namespace credence::viewer
