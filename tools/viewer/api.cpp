#include "viewer/api.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <nlohmann/json.hpp>

#include "credence/error.hpp"
#include "credence/explain.hpp"
#include "credence/intervals.hpp"
#include "credence/json.hpp"
#include "credence/map.hpp"
#include "credence/suggest.hpp"

namespace credence::viewer {
namespace {

using Json = nlohmann::json;

std::string text_of(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n'; }

/// A request's body, and what it is asked of.
struct Question {
  Network network;
  Json body;
  Placement placement;
  Options options;

  template <class Value>
  Value get(const char* key, Value otherwise, const char* expected) const {
    try {
      return body.value(key, std::move(otherwise));
    } catch (const Json::type_error&) {
      throw InputError(fmt::format("'{}' must be {}", key, expected));
    }
  }
  std::string text(const char* key) const {
    if (!body.contains(key)) throw InputError(fmt::format("the request needs '{}'", key));
    return get<std::string>(key, "", "text");
  }
  std::vector<std::string> names(const char* key) const {
    return get<std::vector<std::string>>(key, {}, "a list of names");
  }
  int count(const char* key, int otherwise, int least, int most) const {
    const auto number = get<double>(key, otherwise, "a number");
    if (number >= least && number <= most && number == std::floor(number)) return static_cast<int>(number);
    throw InputError(fmt::format("'{}' must be a whole number from {} to {}", key, least, most));
  }
  /// The state is apart from the name, since either may hold '='.
  Target target() const {
    const VariableId id = network.id(text("target"));
    return {id, body.contains("state") ? network.state(id, text("state")) : unobserved};
  }
  std::size_t top(int otherwise) const { return count("top", otherwise, 1, 1000); }
  Evidence evidence() const {
    Evidence all;
    using Given = std::map<std::string, std::string>;
    for (const auto& [name, state] : get<Given>("given", {}, "an object of states, as text")) all.observe(name, state);
    return all;
  }
};

std::string answer_query(const Question& q) {
  const std::vector<Target> targets = parse_targets(q.network, q.names("targets"));
  const Evidence evidence = q.evidence();
  if (q.body.contains("interval")) {
    const IntervalOptions interval{.level = q.get<double>("interval", 0, "a number")};
    return to_json(credible_intervals(q.network, evidence, variable_names(q.network, targets), interval, q.options));
  }
  const Posterior answer = posterior(q.network, evidence, variable_names(q.network, targets), q.options);
  return to_json(answer, event_probabilities(answer, targets, evidence, q.options));
}

std::string answer_map(const Question& q) {
  return to_json(most_probable(q.network, q.evidence(), q.names("targets"), q.top(1), q.options));
}

std::string answer_explain(const Question& q) {
  return to_json(explain(q.network, q.target(), q.evidence(), q.top(1000), q.options));
}

std::string answer_suggest(const Question& q) {
  return to_json(suggest(q.network, q.target(), q.evidence(), {}, q.top(1000), q.options));
}

std::string answer_diagram(const Question& q) {
  return to_json(lay_out(q.network, {q.names("around"), q.count("radius", 1, 0, 1'000'000), q.placement}));
}

std::string answer_variable(const Question& q) { return to_json(q.network, q.network.id(q.text("name")), 2000); }

struct Route {
  std::string_view path;
  std::vector<std::string_view> keys;
  std::string (*answer)(const Question&);
};

const std::vector<Route>& routes() {
  static const std::vector<Route> all{
      {"/api/query", {"given", "targets", "interval"}, answer_query},
      {"/api/map", {"given", "targets", "top"}, answer_map},
      {"/api/explain", {"given", "target", "state", "top"}, answer_explain},
      {"/api/suggest", {"given", "target", "state", "top"}, answer_suggest},
      {"/api/diagram", {"around", "radius"}, answer_diagram},
      {"/api/variable", {"name"}, answer_variable},
  };
  return all;
}

Json parse_body(const std::string& text, const Route& route) {
  const auto shallow = [](int depth, Json::parse_event_t, Json&) {
    if (depth > 4) throw InputError("the request is nested too deeply");
    return true;
  };
  Json body = Json::parse(text, shallow, false);
  if (!body.is_object()) throw InputError("the request must be a JSON object");
  for (const auto& member : body.items()) {
    if (std::ranges::count(route.keys, member.key()) > 0) continue;
    throw InputError(fmt::format("{} takes no '{:.60}'", route.path, member.key()));
  }
  return body;
}

/// The limit on the estimate refuses most dear questions at once; the clock stops the rest.
Options limited(Options options, int sharers) {
  options.memory = memory_budget(options) / sharers;
  options.progress = [start = std::chrono::steady_clock::now(), most = options.max_seconds](double) {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() <= 2 * most;
  };
  return options;
}

Response impossible(const Question& q, const ImpossibleEvidence& error) {
  Json names = Json::array();
  const Contradiction conflict = find_contradiction(q.network, q.evidence(), q.options);
  for (const Finding& finding : conflict.findings) names.push_back(finding.variable);
  return {409, text_of({{"error", error.what()}, {"kind", "impossible"}, {"contradiction", names}})};
}

Json describe(const LiveNetwork::Snapshot& now, const std::filesystem::path& file) {
  Json variables = Json::array();
  bool counts = false;
  for (VariableId id = 0; id < now.network.size(); ++id) {
    const Variable& variable = now.network[id];
    variables.push_back({{"name", variable.name}, {"title", variable.title}});
    counts = counts || !variable.counts.empty();
  }
  return {{"version", now.version},
          {"file", file.filename().string()},
          {"name", now.network.info().name},
          {"description", now.network.info().description},
          {"has_counts", counts},
          {"variables", variables}};
}

}  // namespace

Response failure(int status, const std::string& kind, const std::string& message) {
  return {status, text_of({{"error", message}, {"kind", kind}})};
}

Response Api::route(const Request& request) {
  const LiveNetwork::Snapshot now = network_.now();
  if (request.path == "/api/status") return {200, text_of({{"version", now.version}, {"problem", now.error}})};
  if (request.path == "/api/network") return {200, text_of(describe(now, network_.file()))};
  const auto found = std::ranges::find(routes(), request.path, &Route::path);
  if (found == routes().end()) return failure(404, "request", "there is nothing at this address");
  if (request.method != "POST") return failure(405, "request", "expected POST");

  Json body = parse_body(request.body, *found);
  turns_.acquire();
  const auto release = [](auto* turns) { turns->release(); };
  const std::unique_ptr<decltype(turns_), decltype(release)> turn(&turns_, release);
  const Question question{now.network, std::move(body), settings_.placement,
                          limited(settings_.limits, questions_at_once)};
  try {
    return {200, found->answer(question)};
  } catch (const ImpossibleEvidence& error) {
    return impossible(question, error);
  }
}

Response Api::respond(const Request& request) {
  try {
    return route(request);
  } catch (const InputError& error) {
    return failure(400, "input", error.what());
  } catch (const TooCostly& error) {
    return failure(422, "too_costly", error.what());
  } catch (const Cancelled&) {
    return failure(422, "too_costly", "the answer took too long; start the server with a larger --max-seconds");
  } catch (const std::exception& error) {
    return failure(500, "server", error.what());
  }
}

}  // namespace credence::viewer
