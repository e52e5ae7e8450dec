// Fuzzes the reader of case files. Every cell that it accepts must be a state.

#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>

#include "credence/case_file.hpp"
#include "credence/error.hpp"
#include "credence/io.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace credence;
  static const Network network = load(CREDENCE_SOURCE_DIR "/tests/io/fixtures/version1.yaml");
  static const int file = memfd_create("cases", 0);
  if (ftruncate(file, 0) != 0 || pwrite(file, data, size, 0) != static_cast<ssize_t>(size)) std::abort();
  try {
    CaseReader reader(network, "/dev/fd/" + std::to_string(file), {.drop_unknown = size % 2 == 0, .threads = 1});
    for (CaseBlock block; reader.next(block, 3);) {
      for (std::size_t i = 0; i < block.cases.states.size(); ++i) {
        const Variable& variable = network[reader.columns()[i % reader.columns().size()]];
        if (block.cases.states[i] < unobserved || block.cases.states[i] >= std::ssize(variable.states)) std::abort();
      }
    }
  } catch (const InputError&) {
  }
  return 0;
}
