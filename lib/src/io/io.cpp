#include "credence/io.hpp"

#include <algorithm>

#include "credence/error.hpp"
#include "credence/files.hpp"
#include "io/formats.hpp"
#include "model/names.hpp"

namespace credence {
namespace {

using detail::fold;

struct Codec {
  std::string_view name, title, extensions;
  detail::NetworkDraft (*read)(detail::Source&);
  std::string (*write)(const Network&, detail::Notes&);
};

constexpr Codec codecs[] = {
    {"yaml", "Credence YAML", ".yaml .yml", detail::read_yaml, detail::write_yaml},
    {"bif", "Bayesian Interchange Format", ".bif", detail::read_bif, detail::write_bif},
    {"xmlbif", "XMLBIF", ".xmlbif .xml .bifxml .xbif .xml03", detail::read_xml, detail::write_xmlbif},
    {"net", "Hugin NET", ".net .hugin", detail::read_net, detail::write_net},
    {"xdsl", "GeNIe XDSL", ".xdsl", detail::read_xml, detail::write_xdsl},
    {"dne", "Netica DNE", ".dne .dnet", detail::read_dne, nullptr},
    {"dsc", "Microsoft DSC", ".dsc", detail::read_dsc, nullptr},
    {"uai", "UAI", ".uai", detail::read_uai, detail::write_uai},
};

enum class Use { reading, writing };

std::vector<std::string_view> extensions_of(const Codec& codec) {
  std::vector<std::string_view> extensions;
  detail::for_each_word(codec.extensions, [&](std::string_view word, detail::Line) { extensions.push_back(word); });
  return extensions;
}

/// `extension` is in lower case. `lead` begins the message if there is no such format.
const Codec& codec_for(const std::string& extension, Use use, const std::string& lead) {
  std::vector<std::string> usable;
  for (const Codec& codec : codecs) {
    if (use == Use::writing && !codec.write) continue;
    const auto extensions = extensions_of(codec);
    if (std::ranges::count(extensions, extension) > 0) return codec;
    usable.emplace_back(extensions.front());
  }
  throw InputError(fmt::format("{}cannot {} a network as '{}'; expected one of {}", lead,
                               use == Use::reading ? "read" : "write", extension, detail::list_names(usable)));
}

/// In lower case, and the one before .gz.
std::string extension_of(const std::filesystem::path& file) {
  const std::string last = fold(file.extension().string());
  return last == ".gz" ? fold(file.stem().extension().string()) : last;
}

const Codec& codec_of_file(const std::filesystem::path& file, Use use) {
  const std::string extension = extension_of(file);
  return extension.empty() ? codecs[0] : codec_for(extension, use, file.string() + ": ");
}

const Codec& codec_named(std::string_view format, Use use) {
  return codec_for((format.starts_with('.') ? "" : ".") + fold(format), use, "");
}

Network read(const Codec& codec, std::string name, std::string bytes, const LoadOptions& options) {
  detail::Source source(std::move(name), std::move(bytes));
  if (detail::trim(source.text()).empty()) source.problems.stop(0, "the file is empty; expected a network");
  return detail::build(codec.read(source), source.problems, options.default_counts);
}

}  // namespace

std::vector<FileFormat> file_formats() {
  std::vector<FileFormat> formats;
  for (const Codec& codec : codecs) {
    formats.push_back({codec.name, codec.title, extensions_of(codec), codec.write != nullptr});
  }
  return formats;
}

Network load(const std::filesystem::path& file, const LoadOptions& options) {
  try {
    std::string bytes = read_file(file);
    return read(codec_of_file(file, Use::reading), file.string(), std::move(bytes), options);
  } catch (const std::bad_alloc&) {
    throw InputError(file.string() + ": there is not enough memory to load the network");
  }
}

Network parse(std::string_view text, std::string_view format, const LoadOptions& options) {
  if (text.size() > largest_file)
    throw InputError(fmt::format("the text is longer than the limit of {} bytes", largest_file));
  return read(codec_named(format, Use::reading), "<text>", std::string(text), options);
}

std::vector<std::string> save(const Network& network, const std::filesystem::path& file) {
  detail::Notes notes;
  write_file(file, codec_of_file(file, Use::writing).write(network, notes));
  return notes;
}

std::string serialize(const Network& network, std::string_view format, std::vector<std::string>* notes) {
  detail::Notes unwanted;
  return codec_named(format, Use::writing).write(network, notes ? *notes : unwanted);
}

Evidence load_evidence(const std::filesystem::path& file, const Network& network) {
  detail::Source source(file.string(), read_file(file));
  Evidence evidence = extension_of(file) == ".evid" ? detail::read_uai_evidence(source, network)
                                                    : detail::read_yaml_evidence(source, network);
  if (source.problems.count() > 0) source.problems.raise();
  return evidence;
}

}  // namespace credence
