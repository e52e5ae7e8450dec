#include "draw/graphviz.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <memory>
#include <thread>

#include "credence/error.hpp"
#include "model/names.hpp"

extern char** environ;

namespace credence::detail {
namespace {

/// A nameless file. Unlike a pipe it never fills, so neither side waits for the other.
class Scratch {
 public:
  explicit Scratch(std::string_view text = "") : file_(std::tmpfile()) {
    if (!file_ || std::fwrite(text.data(), 1, text.size(), file_.get()) != text.size() ||
        std::fflush(file_.get()) != 0) {
      throw Error(fmt::format("cannot write a temporary file for Graphviz: {}", std::strerror(errno)));
    }
    std::rewind(file_.get());
  }

  int descriptor() const { return fileno(file_.get()); }

  std::string text() const {
    std::string all;
    std::array<char, 1 << 16> block{};
    while (true) {
      const ssize_t got = pread(descriptor(), block.data(), block.size(), static_cast<off_t>(all.size()));
      if (got <= 0) return all;
      all.append(block.data(), static_cast<std::size_t>(got));
    }
  }

 private:
  struct Close {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };
  std::unique_ptr<std::FILE, Close> file_;
};

pid_t start(std::vector<std::string>& command, const std::array<int, 3>& streams) {
  std::vector<char*> words;
  words.reserve(command.size() + 1);
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int i = 0; i < 3; ++i) posix_spawn_file_actions_adddup2(&actions, streams[i], i);
  pid_t child = 0;
  const int failure = posix_spawnp(&child, words[0], &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (failure == 0) return child;
  throw Error(fmt::format("cannot run Graphviz's 'dot' ({}); install Graphviz, as with 'apt install graphviz'",
                          std::strerror(failure)));
}

/// Its exit status.
int await(pid_t child) {
  using namespace std::chrono_literals;
  const auto deadline = std::chrono::steady_clock::now() + 60s;
  int status = 0;
  while (waitpid(child, &status, WNOHANG) == 0) {
    if (std::chrono::steady_clock::now() > deadline) {
      kill(child, SIGKILL);
      waitpid(child, &status, 0);
      throw TooCostly("Graphviz was not done after a minute; draw a part of the network with --around VARIABLE");
    }
    std::this_thread::sleep_for(2ms);
  }
  return status;
}

}  // namespace

std::string run_graphviz(std::vector<std::string> arguments, std::string_view graph) {
  const Scratch input(graph), output, errors;
  arguments.insert(arguments.begin(), "dot");
  if (await(start(arguments, {input.descriptor(), output.descriptor(), errors.descriptor()})) != 0) {
    throw Error(fmt::format("Graphviz failed: {:.300}", trim(errors.text())));
  }
  return output.text();
}

}  // namespace credence::detail
