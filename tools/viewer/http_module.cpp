#include <httplib.h>

#include <memory>

#include "http.hpp"

namespace {

using credence::viewer::Request;
using credence::viewer::Response;

Request translate(const httplib::Request& from) {
  Request request{.method = from.method, .path = from.path, .host = from.get_header_value("Host")};
  if (from.has_header("Origin")) request.origin = from.get_header_value("Origin");
  if (from.has_header("Content-Length") && !from.has_header("Transfer-Encoding") &&
      !from.has_header("Content-Encoding")) {
    request.length = std::strtoull(from.get_header_value("Content-Length").c_str(), nullptr, 10);
  }
  return request;
}

/// Through a provider, since httplib would otherwise spend longer on Brotli than the engine does on the answer.
void send(Response response, httplib::Response& to) {
  const auto body = std::make_shared<std::string>(std::move(response.body));
  to.status = response.status;
  to.set_content_provider(
      body->size(), response.type, [body](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
        return offset < body->size() && sink.write(body->data() + offset, std::min(length, body->size() - offset));
      });
}

int bind_loopback(httplib::Server& server, const std::vector<int>& ports) {
  const std::string loopback = "127.0.0.1";
  for (const int port : ports) {
    if (port == 0) return server.bind_to_any_port(loopback);
    if (server.bind_to_port(loopback, port)) return port;
  }
  return -1;
}

}  // namespace

extern "C" int credence_listen(const credence::viewer::Site* site) {
  using Handled = httplib::Server::HandlerResponse;
  httplib::Server server;
  // A browser opens connections ahead of need, and each holds a thread.
  server.new_task_queue = [] { return new httplib::ThreadPool(24); };
  // The default is SO_REUSEPORT, with which two servers would share a port without a word.
  server.set_socket_options([](int socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });
  // One request a connection: the unread body of a refused request must never be taken for the next one.
  server.set_keep_alive_max_count(1);
  server.set_tcp_nodelay(true);
  server.set_default_headers({site->headers.begin(), site->headers.end()});
  server.set_pre_routing_handler([site](const httplib::Request& request, httplib::Response& response) {
    std::optional<Response> refusal = site->screen(translate(request));
    if (!refusal) return Handled::Unhandled;
    send(std::move(*refusal), response);
    return Handled::Handled;
  });
  server.Get(".*", [site](const httplib::Request& request, httplib::Response& response) {
    send(site->respond(translate(request)), response);
  });
  // Read here, so that httplib does not take the body for a form, as `curl -d` labels it.
  server.Post(".*",
              [site](const httplib::Request& from, httplib::Response& response, const httplib::ContentReader& read) {
                Request request = translate(from);
                if (!from.is_multipart_form_data()) {
                  read([&](const char* bytes, std::size_t size) {
                    return request.body.append(bytes, size).size() <= request.length;
                  });
                }
                send(site->respond(request), response);
              });

  const int port = bind_loopback(server, site->ports);
  if (port < 0) return errno;
  site->listening(port);
  server.listen_after_bind();
  return errno;
}
