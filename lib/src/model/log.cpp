#include "model/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <atomic>

namespace credence {
namespace {
std::atomic<LogLevel> wanted = LogLevel::off;
}

void set_log_level(LogLevel level) { wanted = level; }

bool detail::logging(LogLevel level) { return level <= wanted.load(std::memory_order_relaxed); }

void detail::write_log(LogLevel level, const std::string& message) {
  static spdlog::logger logger = [] {
    spdlog::logger made("credence", std::make_shared<spdlog::sinks::stderr_sink_mt>());
    made.set_level(spdlog::level::debug);
    made.set_pattern("%T.%e %n: %v");
    return made;
  }();
  logger.log(level == LogLevel::debug ? spdlog::level::debug : spdlog::level::info, spdlog::string_view_t(message));
}

}  // namespace credence
