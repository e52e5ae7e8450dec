#include <algorithm>
#include <cctype>
#include <cmath>

#include "credence/text.hpp"
#include "inputs.hpp"
#include "progress.hpp"

namespace credence::cli {
namespace {

constexpr Parameter threads{"--threads", "N", "Default: the cores that the process may use"};
constexpr Parameter memory{"--memory", "SIZE", "For the engine's tables, as in 500M or 2G; default: half of all"};
constexpr Parameter max_seconds{"--max-seconds", "S",
                                "Refuse what would take longer on one core; default 1800, or inf"};

/// "2G", "2GB" and "2 GiB" are all 2^31.
std::size_t read_bytes(const Arguments& arguments) {
  std::string text = arguments.text(memory);
  for (char& c : text) c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
  if (text.ends_with('B')) text.resize(text.size() - (text.ends_with("IB") ? 2 : 1));
  const std::size_t unit = text.empty() ? std::string::npos : std::string_view("KMGT").find(text.back());
  if (unit != std::string::npos) text.pop_back();
  const double bytes = read_number(text).value_or(0) * (unit == std::string::npos ? 1 : std::pow(1024, unit + 1));
  if (bytes < 1 || bytes > 0x1p62) arguments.reject(memory, "a size such as 500M or 2G");
  return static_cast<std::size_t>(bytes);
}

double read_seconds(const Arguments& arguments) {
  const std::string text = arguments.text(max_seconds);
  const double seconds = text == "inf" ? HUGE_VAL : read_number(text).value_or(0);
  if (seconds <= 0) arguments.reject(max_seconds, "a number above 0, or inf");
  return seconds;
}

}  // namespace

Parameters resource_parameters() { return {threads, memory, max_seconds}; }

Options read_limits(const Arguments& arguments) {
  constexpr std::uint64_t most_threads = 4096;
  Options options;
  options.threads = static_cast<unsigned>(std::min(arguments.count(threads, 0, 1), most_threads));
  if (arguments.has(memory)) options.memory = read_bytes(arguments);
  if (arguments.has(max_seconds)) options.max_seconds = read_seconds(arguments);
  return options;
}

Options read_options(const Arguments& arguments) {
  Options options = read_limits(arguments);
  options.progress = show_progress;
  catch_interrupts();
  return options;
}

}  // namespace credence::cli
