// Fuzzes the reader of the format that CREDENCE_FUZZ names.

#include <cstdint>
#include <cstdlib>

#include "support/reading_checks.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const std::string format = std::getenv("CREDENCE_FUZZ");
  credence::testing::check_reading({data, data + size}, format);
  return 0;
}
