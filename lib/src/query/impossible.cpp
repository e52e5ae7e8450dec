#include "credence/error.hpp"
#include "query/engine.hpp"

namespace credence::detail {

void throw_impossible(const Network& /*network*/, const Evidence& /*evidence*/, const Options& /*options*/) {
  throw ImpossibleEvidence("the evidence is impossible: its probability is 0");
}

}  // namespace credence::detail
