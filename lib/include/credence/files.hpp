#pragma once

#include <cstddef>
#include <filesystem>
#include <iosfwd>
#include <memory>
#include <span>
#include <string>
#include <string_view>

// Reading and writing files. Every failure is an InputError that names the file and the cause.

namespace credence {

/// The most bytes, after gunzip, that are read into memory at once.
inline constexpr std::size_t largest_file = std::size_t{1} << 30;

/// A file or pipe, read piece by piece, and gunzipped if it is gzipped. It may be of any size.
class InputFile {
 public:
  explicit InputFile(const std::filesystem::path& file);
  static InputFile standard_input();
  InputFile(InputFile&&) noexcept;
  InputFile& operator=(InputFile&&) noexcept;
  ~InputFile();

  /// Fills the buffer, unless the file ends first. Returns the number of bytes read.
  std::size_t read(std::span<char> buffer);
  /// How much of the file has been read, from 0 to 1; always 0 for a pipe.
  double share_read() const;

 private:
  InputFile(std::string name, int descriptor);

  struct State;
  std::unique_ptr<State> state_;
};

/// All the bytes of an InputFile. One with more than `limit` is refused.
std::string read_file(const std::filesystem::path& file, std::size_t limit = largest_file);

/// The text of a whole file as UTF-8, without a byte order mark. It is UTF-16 if its mark says so, and Windows-1252
/// (which covers Latin-1) if it is not UTF-8.
std::string decode_text(std::string bytes);

/// A file that takes the place of its target only on commit(), and leaves nothing behind otherwise.
///
/// A name that ends in .gz is gzipped. A symbolic link is followed, and a file that is replaced keeps its permissions.
/// A device, a pipe or /dev/stdout is written to directly.
class OutputFile {
 public:
  explicit OutputFile(const std::filesystem::path& file);
  OutputFile(OutputFile&&) noexcept;
  OutputFile& operator=(OutputFile&&) noexcept;
  ~OutputFile();

  void write(std::string_view bytes);
  /// The same file, for code that writes to streams.
  std::ostream& stream();
  void commit();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Writes and commits an OutputFile.
void write_file(const std::filesystem::path& file, std::string_view bytes);

}  // namespace credence
