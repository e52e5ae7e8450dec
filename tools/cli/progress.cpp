#include "progress.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <cmath>
#include <csignal>
#include <cstdio>

#include "display.hpp"

namespace credence::cli {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

std::atomic<int> caught_signal = 0;

/// A piece of work, over which the share done only grows.
struct Stretch {
  Clock::time_point start = Clock::now(), next_update = start + 500ms;
  double first = 0, latest = 0;
};

std::atomic<bool> line_shown = false;

void on_signal(int number) {
  if (interrupted()) return die_if_interrupted();
  caught_signal = number;
  alarm(2);
}

std::string progress_line(const Stretch& stretch) {
  const double elapsed = std::chrono::duration<double>(Clock::now() - stretch.start).count();
  if (stretch.latest <= stretch.first) return fmt::format("working for {}", format_duration(std::ceil(elapsed)));
  const double left = elapsed * (1 - stretch.latest) / (stretch.latest - stretch.first);
  return fmt::format("{} {:3}%  about {} left", format_bar(stretch.latest), static_cast<int>(100 * stretch.latest),
                     format_duration(std::ceil(left)));
}

}  // namespace

void catch_interrupts() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    if (std::signal(number, on_signal) == SIG_IGN) std::signal(number, SIG_IGN);  // as under nohup
  }
  std::signal(SIGALRM, on_signal);
}

bool interrupted() { return caught_signal != 0; }

void die_if_interrupted() {
  if (!interrupted()) return;
  std::signal(caught_signal, SIG_DFL);
  std::raise(caught_signal);
}

bool show_progress(double done) {
  static const bool terminal = isatty(STDERR_FILENO) != 0;
  static Stretch stretch{.first = done};
  if (done < stretch.latest) stretch = {.first = done};
  stretch.latest = done;
  if (terminal && Clock::now() >= stretch.next_update) {
    stretch.next_update = Clock::now() + 200ms;
    std::fputs(fmt::format("\r{}\033[K", progress_line(stretch)).c_str(), stderr);
    line_shown = true;
  }
  return !interrupted();
}

void clear_progress() {
  if (line_shown.exchange(false)) std::fputs("\r\033[K", stderr);
}

}  // namespace credence::cli
