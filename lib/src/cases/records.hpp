#pragma once

#include <fmt/core.h>

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "credence/error.hpp"
#include "credence/files.hpp"

namespace credence::detail {

/// The separators that a file may use without saying so.
inline constexpr std::string_view usual_separators = ",;\t";

/// A row of a CSV file: one line, or several where a quoted cell holds a line break.
struct Record {
  std::size_t start, size, line;
};

template <class... Args>
InputError error_at(std::string_view file, std::size_t line, fmt::format_string<Args...> format, Args&&... args) {
  return InputError{fmt::format("{}:{}: {}", file, line, fmt::format(format, std::forward<Args>(args)...))};
}

/// Cuts a file into records without looking at their cells, which threads can then parse side by side.
class RecordReader {
 public:
  /// This many bytes past the end of any record may be read.
  static constexpr std::size_t padding = 16;

  explicit RecordReader(const std::filesystem::path& file);

  const std::string& name() const { return name_; }
  double share_read() const;

  /// The next records, without blank lines; none at the end of the file. They last until the next call.
  std::span<const Record> next(std::size_t most);
  std::string_view text(const Record& record) const { return {buffer_.data() + record.start, record.size}; }

  /// Goes back to just after one of the latest records. From then on each record is followed by `separator` in
  /// memory, so that its last cell ends like the others.
  void resume_after(std::size_t index, char separator);

 private:
  /// Where a byte next occurs, remembered so that a file without that byte is searched for it only once.
  struct Lookout {
    char byte;
    std::size_t at = 0;
  };

  std::size_t find(Lookout& lookout, std::size_t from);
  bool fill();
  std::string read_utf16();
  std::size_t find_end();
  bool opens_cell(std::size_t quote) const;
  std::size_t skip_quoted(std::size_t quote);
  bool is_blank(std::string_view record) const;
  void restart_at(std::size_t position);

  std::string name_;
  InputFile file_;
  std::string utf16_mark_;
  std::string separators_{usual_separators};
  char separator_ = 0;

  std::string buffer_;
  std::size_t position_ = 0, filled_ = 0, discarded_ = 0, line_ = 1;
  bool ended_ = false;
  Lookout line_feed_{'\n'}, carriage_return_{'\r'}, quote_{'"'};
  std::vector<Record> records_;
};

/// One cell of a record.
struct CellText {
  /// Without its quotes, in UTF-8.
  std::string text;
  /// The bytes that it takes, up to the separator.
  std::size_t size;
};

/// The cell at the start of `rest`.
CellText read_cell(std::string_view rest, char separator);

/// Without surrounding spaces, no-break spaces included.
std::string_view trim_cell(std::string_view text);

}  // namespace credence::detail
