#pragma once

#include <fmt/core.h>

#include "credence/log.hpp"

namespace credence::detail {

bool logging(LogLevel level);
void write_log(LogLevel level, const std::string& message);

template <class... Args>
void log(LogLevel level, fmt::format_string<Args...> format, Args&&... args) {
  if (logging(level)) write_log(level, fmt::format(format, std::forward<Args>(args)...));
}

}  // namespace credence::detail
