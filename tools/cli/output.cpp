#include "output.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>

#include "credence/error.hpp"
#include "display.hpp"
#include "progress.hpp"

namespace credence::cli {
namespace {

Format choose_format(const Arguments& arguments, Format usual) {
  std::filesystem::path file = arguments.text(output_option);
  if (file.extension() == ".gz") file.replace_extension();
  const std::string name =
      arguments.has(format_option) ? "." + arguments.text(format_option) : file.extension().string();
  if (strcasecmp(name.c_str(), ".json") == 0) return Format::json;
  if (strcasecmp(name.c_str(), ".csv") == 0) return Format::csv;
  return arguments.has(format_option) ? Format::table : usual;
}

}  // namespace

Output::Output(const Arguments& arguments, Format usual) : format_(choose_format(arguments, usual)) {
  if (const std::string file = arguments.text(output_option, "-"); file != "-") {
    catch_interrupts();
    file_.emplace(file);
  }
}

void Output::write(std::string_view bytes) { file_ ? file_->write(bytes) : write_standard_output(bytes); }

void Output::print(const Table& table) { write(format_ == Format::csv ? table.csv() : table.text()); }

void Output::say(std::string_view line) {
  if (format_ == Format::table) write(printable(line).text + '\n');
}

void Output::finish() {
  if (interrupted()) throw Cancelled();
  if (file_) file_->commit();
  clear_progress();
}

void write_answer(const Arguments& arguments, const std::function<std::string()>& json,
                  const std::function<void(Output&)>& show) {
  Output output(arguments);
  output.format() == Format::json ? output.write(json()) : show(output);
  output.finish();
}

void write_standard_output(std::string_view bytes) {
  static const bool terminal = isatty(STDOUT_FILENO) != 0;
  if (terminal) clear_progress();
  if (bytes.empty()) return;
  if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size() || std::fflush(stdout) != 0) {
    throw InputError(std::string("cannot write to standard output: ") + std::strerror(errno));
  }
}

void write_message(std::string_view lines) {
  clear_progress();
  std::string text;
  while (!lines.empty()) {
    const std::string_view line = lines.substr(0, lines.find('\n'));
    text += printable(line).text + '\n';
    lines.remove_prefix(std::min(line.size() + 1, lines.size()));
  }
  std::fputs(text.c_str(), stderr);
}

}  // namespace credence::cli
