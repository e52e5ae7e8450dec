#include "support/vector_targets.hpp"

#include <gtest/gtest.h>

#include <set>

#include "credence/query.hpp"
#include "system/dispatch.hpp"

namespace credence::testing {

void for_each_vector_target(const std::function<void()>& test) {
  std::set<std::string> done;
  for (int level = 0, best = detail::vector_level(); level <= best; ++level) {
    detail::vector_level() = level;
    if (done.insert(vector_target()).second) {
      SCOPED_TRACE(vector_target());
      test();
    }
  }
}

}  // namespace credence::testing
