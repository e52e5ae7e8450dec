#include "support/vector_targets.hpp"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <set>

#include "credence/query.hpp"

namespace credence::testing {

void for_each_vector_target(const std::function<void()>& test) {
  std::set<std::string> done;
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    if (done.insert(vector_target()).second) {
      SCOPED_TRACE(vector_target());
      test();
    }
    hwy::SetSupportedTargetsForTest(0);
  }
}

}  // namespace credence::testing
