#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <boost/locale/encoding_utf.hpp>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "credence/error.hpp"
#include "credence/files.hpp"
#include "model/utf8.hpp"

namespace credence {
namespace {

std::string from_utf16(std::string_view bytes, bool big_endian) {
  std::u16string units(bytes.size() / 2, u'\0');
  for (std::size_t i = 0; i < units.size(); ++i) {
    const auto high = static_cast<unsigned char>(bytes[2 * i + !big_endian]);
    const auto low = static_cast<unsigned char>(bytes[2 * i + big_endian]);
    units[i] = static_cast<char16_t>(high << 8 | low);
  }
  return boost::locale::conv::utf_to_utf<char>(units);
}

std::string from_windows_1252(std::string_view bytes) {
  constexpr std::u16string_view from_0x80 = u"€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008DŽ\u008F\u0090‘’“”•–—˜™š›œ\u009DžŸ";
  std::u16string units;
  units.reserve(bytes.size());
  for (const unsigned char c : bytes) units += c >= 0x80 && c < 0xA0 ? from_0x80[c - 0x80] : char16_t{c};
  return boost::locale::conv::utf_to_utf<char>(units);
}

/// The descriptor, or minus the number of the error.
int or_error(int descriptor) { return descriptor < 0 ? -errno : descriptor; }

}  // namespace

struct InputFile::State {
  std::string name;
  off_t size = 0;
  std::unique_ptr<gzFile_s, int (*)(gzFile)> file{nullptr, gzclose};

  [[noreturn]] void fail(std::string_view cause) const {
    throw InputError(fmt::format("{}: cannot read the file: {}", name, cause));
  }
};

InputFile::InputFile(const std::filesystem::path& file)
    : InputFile(file.string(), or_error(open(file.c_str(), O_RDONLY | O_CLOEXEC))) {}

InputFile InputFile::standard_input() { return {"stdin", or_error(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0))}; }

InputFile::InputFile(std::string name, int descriptor) : state_(std::make_unique<State>()) {
  state_->name = std::move(name);
  if (descriptor < 0) state_->fail(std::generic_category().message(-descriptor));
  if (struct stat status{}; fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode)) state_->size = status.st_size;
  state_->file.reset(gzdopen(descriptor, "rb"));
  if (!state_->file) throw std::bad_alloc();
  gzbuffer(state_->file.get(), 1 << 16);
}

double InputFile::share_read() const {
  if (state_->size == 0) return 0;
  return std::clamp(static_cast<double>(gzoffset(state_->file.get())) / static_cast<double>(state_->size), 0.0, 1.0);
}

InputFile::InputFile(InputFile&&) noexcept = default;
InputFile& InputFile::operator=(InputFile&&) noexcept = default;
InputFile::~InputFile() = default;

std::size_t InputFile::read(std::span<char> buffer) {
  const std::size_t count = gzfread(buffer.data(), 1, buffer.size(), state_->file.get());
  int status = Z_OK;
  gzerror(state_->file.get(), &status);
  if (status == Z_ERRNO) state_->fail(std::generic_category().message(errno));
  if (status != Z_OK) state_->fail("its gzip data is damaged or cut short");
  return count;
}

std::string read_file(const std::filesystem::path& file, std::size_t limit) {
  const auto too_large = [&] {
    return InputError(fmt::format("{}: the file holds more than the limit of {} bytes", file.string(), limit));
  };
  InputFile input(file);
  std::error_code no_size;
  const std::uintmax_t on_disk = std::filesystem::file_size(file, no_size);
  if (!no_size && on_disk > limit) throw too_large();

  std::string bytes;
  std::size_t piece = no_size ? 1 << 16 : on_disk + 1;
  for (;; piece = std::clamp<std::size_t>(bytes.size(), 1 << 16, 1 << 24)) {
    const std::size_t filled = bytes.size();
    if (filled == limit) {
      char more = 0;
      if (input.read({&more, 1}) > 0) throw too_large();
      return bytes;
    }
    piece = std::min(piece, limit - filled);
    bytes.resize(filled + piece);
    bytes.resize(filled + input.read(std::span(bytes).subspan(filled)));
    if (bytes.size() < filled + piece) return bytes;
  }
}

std::string decode_text(std::string bytes) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    return from_utf16(std::string_view(bytes).substr(2), bytes[0] == '\xFE');
  }
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
  if (detail::is_utf8(bytes)) return bytes;
  return from_windows_1252(bytes);
}

}  // namespace credence
