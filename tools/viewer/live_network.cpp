#include "viewer/live_network.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include "credence/error.hpp"
#include "credence/io.hpp"

namespace credence::viewer {
namespace {

/// Editors write in place or rename a new file over the old; either changes this.
std::string stamp(const std::filesystem::path& file) {
  struct stat about {};
  if (stat(file.c_str(), &about) != 0) return "missing";
  if (!S_ISREG(about.st_mode)) return "stream";
  return fmt::format("{:x}-{:x}-{:x}.{:x}", about.st_ino, about.st_size, about.st_ctim.tv_sec, about.st_ctim.tv_nsec);
}

}  // namespace

LiveNetwork::LiveNetwork(std::filesystem::path file)
    : file_(std::move(file)), seen_(stamp(file_)), snapshot_{load(file_), seen_} {}

LiveNetwork::Snapshot LiveNetwork::now() {
  const std::scoped_lock lock(mutex_);
  if (std::string current = stamp(file_); current != seen_) {
    seen_ = std::move(current);
    try {
      snapshot_ = {load(file_), seen_};
    } catch (const Error& error) {
      snapshot_.error = error.what();
    }
  }
  return snapshot_;
}

}  // namespace credence::viewer
