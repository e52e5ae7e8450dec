// Fuzzes the notation of distributions, through to the table that one gives.

#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <numeric>
#include <string>

#include "credence/builder.hpp"
#include "credence/error.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace credence;
  try {
    const Network network = NetworkBuilder()
                                .add({.name = "x", .states = {"0.25", "2"}, .table = {0.5, 0.5}})
                                .add({.name = "y",
                                      .parents = {"x"},
                                      .distribution = std::string(data, data + size),
                                      .edges = {-1, 0, 0.5, 1, 30}})
                                .build();
    const std::vector<double>& table = network["y"].table;
    if (!(std::abs(std::accumulate(table.begin(), table.end(), 0.0) - 2) < 1e-9)) std::abort();
  } catch (const InputError&) {
  }
  return 0;
}
