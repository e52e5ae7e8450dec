#include "credence/io.hpp"
#include "inputs.hpp"
#include "output.hpp"
#include "progress.hpp"

namespace credence::cli {
namespace {

constexpr Parameter destination{
    .name = "OUT", .help = "the file to write, in the format that its extension names", .required = true};

void run(const Arguments& arguments) {
  const Network network = read_network(arguments);
  catch_interrupts();
  for (const std::string& loss : save(network, arguments.text(destination))) write_message("note: " + loss);
}

}  // namespace

Command convert_command() {
  return {
      .name = "convert",
      .summary = "Write a network in another format",
      .details =
          "It writes .yaml, .bif, .xmlbif, .net, .xdsl and .uai, each gzipped if .gz follows. Whatever the "
          "format cannot keep is noted on standard error.",
      .parameters = {network_argument, destination},
      .examples = {{"A compressed copy", "networks/asia.yaml asia.yaml.gz"}},
      .run = run,
  };
}

}  // namespace credence::cli
