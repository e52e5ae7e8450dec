#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace credence::detail {

/// A line of a file, counted from 1; 0 where there is none.
using Line = std::uint32_t;

/// Gathers what is wrong with one file, to be thrown as one InputError with a line for each problem.
class Problems {
 public:
  /// `file` is empty for a network that is built in code.
  explicit Problems(std::string file = {}) : file_(std::move(file)) {}

  /// Throws at once when there are more problems than anyone would read.
  template <class... Args>
  void add(Line line, fmt::format_string<Args...> format, Args&&... args) {
    record(line, fmt::format(format, std::forward<Args>(args)...));
  }

  /// For a problem after which nothing more can be read.
  template <class... Args>
  [[noreturn]] void stop(Line line, fmt::format_string<Args...> format, Args&&... args) {
    add(line, format, std::forward<Args>(args)...);
    raise();
  }

  std::size_t count() const { return found_.size(); }
  [[noreturn]] void raise() const;

 private:
  void record(Line line, std::string message);

  std::string file_;
  std::vector<std::pair<Line, std::string>> found_;
};

/// The start of a piece of input, short enough to quote in a message.
std::string excerpt(std::string_view text);

/// A size in three digits.
std::string roughly(double size);

/// "1 row", "2 rows".
std::string counted(std::size_t count, std::string_view noun);

}  // namespace credence::detail
