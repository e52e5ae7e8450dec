#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

// What the program and its HTTP module say to each other. The module knows nothing of networks.

namespace credence::viewer {

struct Request {
  std::string method{}, path{}, host{};
  std::optional<std::string> origin{};
  /// Of the body; none if it is not declared, as with chunks, or if the body is compressed.
  std::optional<std::size_t> length{};
  std::string body{};
};

struct Response {
  int status = 200;
  std::string body{};
  std::string type = "application/json";
};

struct Site {
  /// Tried in turn on the loopback address; 0 is any that is free.
  std::vector<int> ports;
  /// Sent with every response.
  std::vector<std::pair<std::string, std::string>> headers;
  std::function<void(int port)> listening;
  /// May refuse a request before its body is read. This and `respond` run on several threads at once.
  std::function<std::optional<Response>(const Request&)> screen;
  std::function<Response(const Request&)> respond;
};

}  // namespace credence::viewer

/// Serves until the process ends. Returns only if it cannot listen, with the errno.
extern "C" int credence_listen(const credence::viewer::Site* site);
