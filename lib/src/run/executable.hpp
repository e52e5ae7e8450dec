#pragma once

#include <mutex>
#include <optional>

#include "plan/plan.hpp"
#include "plan/program.hpp"
#include "plan/search.hpp"

namespace credence::detail {

/// A problem that is planned and compiled: in doubles, and in Wide once that is needed. Threads may share one.
class Executable {
 public:
  struct Version {
    Version(const Problem& problem, Plan fitted);
    Plan plan;
    Program program;
  };

  /// Takes the search's tree. The problem must outlive this object. Throws TooCostly.
  Executable(const Problem& source, Search& search, Job& job, std::uint32_t lanes = 1, bool may_slice = true);

  const Version& fast() const { return fast_; }
  /// Throws TooCostly.
  const Version& wide(Job& job) const;

  const Problem& problem;

 private:
  bool may_slice_;
  Version fast_;
  mutable std::mutex mutex_;
  mutable std::optional<Version> wide_;
};

}  // namespace credence::detail
