#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <cerrno>
#include <ostream>
#include <random>
#include <system_error>
#include <utility>

#include "credence/error.hpp"
#include "credence/files.hpp"
#include "model/names.hpp"

namespace credence {
namespace {

namespace fs = std::filesystem;

/// The descriptor that a path such as /dev/fd/1 stands for.
std::optional<int> own_descriptor(const fs::path& path) {
  std::error_code ignored;
  if (!fs::equivalent(path.parent_path(), "/dev/fd", ignored)) return std::nullopt;
  const auto number = detail::to_number(path.filename().string());
  return number && fs::exists(path, ignored) ? std::optional(static_cast<int>(*number)) : std::nullopt;
}

/// Where a chain of symbolic links ends, whether or not there is a file yet.
fs::path follow_links(fs::path path) {
  constexpr int most_links = 40;
  for (int i = 0; i < most_links && !own_descriptor(path); ++i) {
    std::error_code not_a_link;
    const fs::path next = fs::read_symlink(path, not_a_link);
    if (not_a_link) break;
    path = path.parent_path() / next;
  }
  return path;
}

}  // namespace

/// zlib buffers the writes, and passes them through unchanged where no gzip is wanted.
struct OutputFile::State : std::streambuf {
  std::string name;
  fs::path target, temporary;
  int descriptor = -1;
  gzFile file = nullptr;
  std::ostream stream{this};

  ~State() override {
    if (file) gzclose(file);
    if (descriptor >= 0) close(descriptor);
    if (!temporary.empty()) unlink(temporary.c_str());
  }

  void check(bool succeeded) const {
    if (succeeded) return;
    const std::string cause = std::generic_category().message(errno);
    throw InputError(fmt::format("{}: cannot write the file: {}", name, cause));
  }

  void open_target() {
    struct stat old {};
    const bool exists = stat(target.c_str(), &old) == 0;
    check(exists || errno == ENOENT);
    if (const auto own = own_descriptor(target)) {
      descriptor = fcntl(*own, F_DUPFD_CLOEXEC, 0);
    } else if (exists && !S_ISREG(old.st_mode)) {
      descriptor = open(target.c_str(), O_WRONLY | O_CLOEXEC);
    } else {
      check(!exists || access(target.c_str(), W_OK) == 0);
      const fs::path fresh = target.parent_path() / fmt::format(".credence-{:08x}.tmp", std::random_device()());
      descriptor = open(fresh.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, exists ? 0600 : 0666);
      check(descriptor >= 0);
      temporary = fresh;
      if (exists) {  // best effort: not every user may give files away, and not every file system has permissions
        [[maybe_unused]] const int ignored = fchown(descriptor, old.st_uid, old.st_gid);
        fchmod(descriptor, old.st_mode & 0777);
      }
    }
    check(descriptor >= 0);
  }

  std::streamsize xsputn(const char* bytes, std::streamsize count) override {
    if (!file) throw Error(name + ": the file is already committed");
    check(count == 0 || gzfwrite(bytes, 1, count, file) == static_cast<std::size_t>(count));
    return count;
  }

  int_type overflow(int_type c) override {
    const char byte = traits_type::to_char_type(c);
    if (c != traits_type::eof()) xsputn(&byte, 1);
    return traits_type::not_eof(c);
  }
};

OutputFile::OutputFile(const fs::path& file) : state_(std::make_unique<State>()) {
  State& s = *state_;
  s.name = file.string();
  s.target = follow_links(file);
  s.open_target();
  // zlib closes its own descriptor; ours stays open for fsync.
  s.file =
      gzdopen(fcntl(s.descriptor, F_DUPFD_CLOEXEC, 0), detail::fold(file.extension().string()) == ".gz" ? "wb" : "wbT");
  s.check(s.file != nullptr);
  gzbuffer(s.file, 1 << 16);
  s.stream.exceptions(std::ios::badbit);
}

OutputFile::OutputFile(OutputFile&&) noexcept = default;
OutputFile& OutputFile::operator=(OutputFile&&) noexcept = default;
OutputFile::~OutputFile() = default;

void OutputFile::write(std::string_view bytes) { state_->stream.write(bytes.data(), std::ssize(bytes)); }

std::ostream& OutputFile::stream() { return state_->stream; }

void OutputFile::commit() {
  State& s = *state_;
  if (!s.file) return;
  if (s.stream.bad()) throw InputError(s.name + ": cannot write the file: an earlier write failed");
  s.check(gzclose(std::exchange(s.file, nullptr)) == Z_OK);
  if (!s.temporary.empty()) {
    s.check(fsync(s.descriptor) == 0 || errno == EINVAL);
    s.check(rename(s.temporary.c_str(), s.target.c_str()) == 0);
    s.temporary.clear();
  }
  close(std::exchange(s.descriptor, -1));
}

void write_file(const fs::path& file, std::string_view bytes) {
  OutputFile output(file);
  output.write(bytes);
  output.commit();
}

}  // namespace credence
