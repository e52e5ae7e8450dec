#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "credence/draw.hpp"
#include "credence/options.hpp"

namespace credence::viewer {

struct Settings {
  std::filesystem::path file;
  /// None: 8470, or any free one if that is taken. 0: any free one.
  std::optional<int> port{};
  Placement placement = Placement::automatic;
  /// `max_seconds` holds for each request, and `memory` for all together.
  Options limits{};
};

/// Serves the page and its API on the loopback address until the process ends. Throws the library's errors.
[[noreturn]] void serve(const Settings& settings, const std::function<void(const std::string& address)>& listening);

}  // namespace credence::viewer
