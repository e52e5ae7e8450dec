#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <limits>
#include <string>

#include "credence/options.hpp"

namespace credence {
namespace {

constexpr double unlimited = std::numeric_limits<double>::infinity();

/// The number in a control file, divided by the second if there are two. "max" and -1 mean no limit.
double read_limit(const std::filesystem::path& file) {
  std::ifstream stream(file);
  double limit = 0, period = 0;
  if (!(stream >> limit) || limit <= 0) return unlimited;
  return stream >> period ? limit / period : limit;
}

/// The tightest limit on this process's control group (version 2) and the groups above it.
double group_limit(const char* name) {
  std::filesystem::path folder = "/sys/fs/cgroup";
  double least = read_limit(folder / name);
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    if (!line.starts_with("0::/")) continue;
    for (const auto& part : std::filesystem::path(line.substr(4)))
      least = std::min(least, read_limit((folder /= part) / name));
  }
  return least;
}

unsigned usable_cores() {
  cpu_set_t set;
  const double cores = sched_getaffinity(0, sizeof set, &set) == 0 ? CPU_COUNT(&set) : sysconf(_SC_NPROCESSORS_ONLN);
  return static_cast<unsigned>(std::max(1.0, std::min(cores, std::ceil(group_limit("cpu.max")))));
}

double usable_memory() {
  double bytes = static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) == 0) bytes = std::min(bytes, static_cast<double>(limit.rlim_cur));
  }
  return std::min({bytes, group_limit("memory.max"), read_limit("/sys/fs/cgroup/memory/memory.limit_in_bytes")});
}

}  // namespace

unsigned thread_count(const Options& options) {
  if (options.threads) return options.threads;
  static const unsigned cores = usable_cores();
  return cores;
}

std::size_t memory_budget(const Options& options) {
  if (options.memory) return options.memory;
  static const auto half = static_cast<std::size_t>(usable_memory() / 2);
  return half;
}

}  // namespace credence
