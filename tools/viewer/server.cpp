#include "viewer/server.hpp"

#include <dlfcn.h>
#include <fmt/core.h>

#include <cstring>

#include "credence/error.hpp"
#include "viewer/api.hpp"
#include "viewer/assets.hpp"
#include "viewer/http.hpp"

namespace credence::viewer {
namespace {

constexpr int usual_port = 8470;
constexpr std::size_t largest_request = 1 << 20;

/// At any port, so that an SSH tunnel works. A name that merely resolves to this machine is another site's.
bool is_loopback(std::string_view host) {
  const std::size_t colon = std::min(host.find(':'), host.size());
  const std::string_view name = host.substr(0, colon);
  return (name == "127.0.0.1" || name == "localhost") && host.find_first_not_of("0123456789", colon + 1) == host.npos;
}

std::optional<Response> screen(const Request& request) {
  if (!is_loopback(request.host)) return failure(403, "forbidden", "the Host header must be localhost or 127.0.0.1");
  if (request.origin && *request.origin != "http://" + request.host) {
    return failure(403, "forbidden", "requests from other sites are refused");
  }
  if (request.method == "GET" || request.method == "HEAD") return std::nullopt;
  if (request.method != "POST") return failure(405, "request", "expected GET or POST");
  if (!request.length) return failure(411, "request", "expected an uncompressed body with a Content-Length");
  if (*request.length > largest_request) return failure(413, "request", "the request is larger than 1 MiB");
  return std::nullopt;
}

Response asset(const std::string& path) {
  static const auto files = assets();
  const auto found = files.find(path == "/" ? "/index.html" : std::string_view(path));
  if (found == files.end()) return failure(404, "request", "there is nothing at this address");
  const std::string_view name = found->first;
  const char* type = name.ends_with(".js")    ? "text/javascript; charset=utf-8"
                     : name.ends_with(".css") ? "text/css; charset=utf-8"
                     : name.ends_with(".svg") ? "image/svg+xml"
                                              : "text/html; charset=utf-8";
  return {200, std::string(found->second), type};
}

decltype(&credence_listen) load_module() {
  const auto file = std::filesystem::canonical("/proc/self/exe").parent_path() / CREDENCE_HTTP_MODULE;
  void* handle = dlopen(file.lexically_normal().c_str(), RTLD_NOW);
  void* entry = handle ? dlsym(handle, "credence_listen") : nullptr;
  if (!entry)
    throw Error(fmt::format("cannot load the web server, which is installed beside the program: {}", dlerror()));
  return reinterpret_cast<decltype(&credence_listen)>(entry);
}

}  // namespace

void serve(const Settings& settings, const std::function<void(const std::string& address)>& listening) {
  Api api(settings);
  const Site site{
      .ports = settings.port ? std::vector{*settings.port} : std::vector{usual_port, 0},
      .headers = {{"Content-Security-Policy", "default-src 'self'; base-uri 'none'; frame-ancestors 'none'"},
                  {"Cross-Origin-Resource-Policy", "same-origin"},
                  {"X-Content-Type-Options", "nosniff"},
                  {"Cache-Control", "no-store"}},
      .listening = [&](int port) { listening(fmt::format("http://127.0.0.1:{}/", port)); },
      .screen = screen,
      .respond =
          [&](const Request& request) {
            return request.path.starts_with("/api/") ? api.respond(request) : asset(request.path);
          },
  };
  const int cause = load_module()(&site);
  throw InputError(
      fmt::format("cannot listen on port {}: {}; choose another with --port", site.ports[0], std::strerror(cause)));
}

}  // namespace credence::viewer
