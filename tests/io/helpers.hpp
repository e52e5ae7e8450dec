#pragma once

#include <gmock/gmock.h>
#include <unistd.h>

#include <filesystem>
#include <string>

#include "credence/error.hpp"
#include "credence/files.hpp"
#include "credence/io.hpp"

namespace credence::testing {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Pointwise;
using ::testing::StartsWith;

/// The message of the InputError that `action` throws.
template <class Action>
std::string input_error(Action action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "(nothing was thrown)";
}

inline std::filesystem::path fixture(const std::string& name) {
  return CREDENCE_SOURCE_DIR "/tests/io/fixtures/" + name;
}

inline std::vector<Variable> variables_of(const Network& network) {
  std::vector<Variable> variables;
  for (VariableId id = 0; id < network.size(); ++id) variables.push_back(network[id]);
  return variables;
}

/// Why the text cannot be read.
inline std::string refusal(const std::string& text, const std::string& format = "yaml") {
  return input_error([&] { parse(text, format); });
}

/// Why a fixture cannot be read once the first `from` in it is changed to `to`.
inline std::string refusal_of_changed(const std::string& name, const std::string& from, const std::string& to) {
  std::string text = read_file(fixture(name));
  return refusal(text.replace(text.find(from), from.size(), to), fixture(name).extension().string());
}

inline std::string repeated(const std::string& text, std::size_t times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

/// A test with a folder of its own.
class InFolder : public ::testing::Test {
 protected:
  InFolder() { std::filesystem::create_directories(folder); }
  ~InFolder() override { std::filesystem::remove_all(folder); }

  const std::filesystem::path folder =
      std::filesystem::temp_directory_path() / ("credence-io-" + std::to_string(getpid()));
};

}  // namespace credence::testing
