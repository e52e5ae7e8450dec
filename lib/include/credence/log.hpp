#pragma once

namespace credence {

enum class LogLevel { off, info, debug };

/// The library is silent until asked; it then logs to standard error through spdlog.
void set_log_level(LogLevel level);

}  // namespace credence
