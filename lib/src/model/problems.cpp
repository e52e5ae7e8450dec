#include "model/problems.hpp"

#include <algorithm>

#include "credence/error.hpp"

namespace credence::detail {
namespace {

constexpr std::size_t most_problems = 50;

std::string cut(std::string_view text, std::size_t size) {
  if (text.size() <= size) return std::string(text);
  while (size > 0 && (static_cast<unsigned char>(text[size]) & 0xC0) == 0x80) --size;  // inside a UTF-8 character
  return std::string(text.substr(0, size)) + "...";
}

}  // namespace

void Problems::record(Line line, std::string message) {
  // Input that is quoted in a message must neither break the line nor steer a terminal.
  std::ranges::replace_if(
      message, [](unsigned char c) { return c < ' '; }, ' ');
  found_.emplace_back(line, cut(message, 2000));
  if (found_.size() == most_problems) raise();
}

void Problems::raise() const {
  auto sorted = found_;
  std::ranges::stable_sort(sorted, {}, &std::pair<Line, std::string>::first);
  if (sorted.size() >= most_problems) sorted.emplace_back(0, fmt::format("stopped after {} problems", most_problems));
  std::string text;
  for (const auto& [line, message] : sorted) {
    if (!text.empty()) text += '\n';
    if (!file_.empty()) text += line ? fmt::format("{}:{}: ", file_, line) : file_ + ": ";
    text += message;
  }
  throw InputError(text);
}

std::string excerpt(std::string_view text) { return cut(text, 40); }

std::string roughly(double size) { return size > 1e300 ? "over 1e+300" : fmt::format("{:.3g}", size); }

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace credence::detail
