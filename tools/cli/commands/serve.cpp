#include "drawing.hpp"
#include "inputs.hpp"
#include "output.hpp"
#include "viewer/server.hpp"

namespace credence::cli {
namespace {

constexpr Parameter port{"--port", "N", "Default: 8470, or any free port if that is taken; 0 is any free port"};
constexpr Parameter max_seconds{"--max-seconds", "S",
                                "Refuse a request that would take longer on one core; default 10"};

void run(const Arguments& arguments) {
  viewer::Settings settings{.file = arguments.text(network_argument),
                            .placement = read_placement(arguments),
                            .limits = read_limits(arguments)};
  if (!arguments.has(max_seconds)) settings.limits.max_seconds = 10;
  if (arguments.count(port) > 65535) arguments.reject(port, "a number from 0 to 65535");
  if (arguments.has(port)) settings.port = static_cast<int>(arguments.count(port));
  viewer::serve(settings, [](const std::string& address) {
    write_standard_output(address + '\n');
    write_message("Open this address in a browser. Ctrl-C stops the server.");
  });
}

Parameters limit_parameters() {
  Parameters limits = resource_parameters();
  for (Parameter& limit : limits) {
    if (limit.name == max_seconds.name) limit = max_seconds;
  }
  return limits;
}

}  // namespace

Command serve_command() {
  return {
      .name = "serve",
      .summary = "Explore the network in a browser",
      .details =
          "Prints the address of a page on which a click observes a state. The page follows the file as it is\nedited, "
          "and only this machine can reach it.",
      .parameters = join({{network_argument, port, layout_option}, limit_parameters()}),
      .examples = {{"Explore the chest clinic", "networks/asia.yaml"}},
      .run = run,
  };
}

}  // namespace credence::cli
