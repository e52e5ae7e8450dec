#pragma once

#include <semaphore>

#include "viewer/http.hpp"
#include "viewer/live_network.hpp"
#include "viewer/server.hpp"

namespace credence::viewer {

/// {"error": message, "kind": kind}
Response failure(int status, const std::string& kind, const std::string& message);

/// Everything under /api/, as docs/viewer.md describes it. Safe to call from several threads.
class Api {
 public:
  explicit Api(const Settings& settings) : settings_(settings), network_(settings.file) {}
  Response respond(const Request& request);

 private:
  /// So that a slow analysis does not hold up the bars. The questions share the memory budget.
  static constexpr int questions_at_once = 2;

  Response route(const Request& request);

  Settings settings_;
  LiveNetwork network_;
  std::counting_semaphore<questions_at_once> turns_{questions_at_once};
};

}  // namespace credence::viewer
