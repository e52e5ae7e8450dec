#include "cases/records.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "model/names.hpp"

namespace credence::detail {
namespace {

constexpr std::size_t piece_bytes = 1 << 17, block_bytes = 8 << 20, longest_record = 64 << 20;

std::size_t line_breaks(std::string_view text) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    count += text[i] == '\r' || (text[i] == '\n' && (i == 0 || text[i - 1] != '\r'));
  }
  return count;
}

std::string as_utf8(std::string text) {
  const bool ascii = std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; });
  return ascii ? text : decode_text(std::move(text));
}

}  // namespace

RecordReader::RecordReader(const std::filesystem::path& file)
    : name_(file == "-" ? "stdin" : file.string()),
      file_(file == "-" ? InputFile::standard_input() : InputFile(file)),
      buffer_(2, '\0') {
  filled_ = file_.read(buffer_);
  if (buffer_ == "\xFF\xFE" || buffer_ == "\xFE\xFF") {
    utf16_mark_ = buffer_;
    filled_ = 0;
  }
  fill();
  if (buffer_.starts_with("\xEF\xBB\xBF")) position_ = 3;
  if (buffer_.starts_with("PK\x03\x04") || buffer_.starts_with("\xD0\xCF\x11\xE0")) {
    throw error_at(name_, 1, "this is a workbook or a zip archive; expected CSV, which a spreadsheet can save");
  }
}

double RecordReader::share_read() const {
  const auto seen = static_cast<double>(discarded_ + filled_);
  return seen == 0 ? 0 : file_.share_read() * static_cast<double>(discarded_ + position_) / seen;
}

/// A piece never ends between the halves of a surrogate pair.
std::string RecordReader::read_utf16() {
  std::string bytes = utf16_mark_ + std::string(piece_bytes, '\0');
  bytes.resize(2 + file_.read(std::span(bytes).subspan(2)));
  const std::size_t high_byte = bytes.size() - (utf16_mark_[0] == '\xFF' ? 1 : 2);
  if (std::array<char, 2> half{}; (bytes[high_byte] & 0xFC) == 0xD8) bytes.append(half.data(), file_.read(half));
  return decode_text(std::move(bytes));
}

/// Reads on, and ends the last line if the file does not. False if there is no more.
bool RecordReader::fill() {
  if (ended_) return false;
  if (filled_ - position_ > longest_record) {
    throw error_at(name_, line_, "this row is longer than the limit of {} MiB; is a quote left open?",
                   longest_record >> 20);
  }
  const std::string decoded = utf16_mark_.empty() ? "" : read_utf16();
  const std::size_t wanted = std::max(piece_bytes, decoded.size());
  if (buffer_.size() < filled_ + wanted + padding) buffer_.resize(filled_ + wanted + padding);
  const std::span<char> space(&buffer_[filled_], wanted);
  const std::size_t count = utf16_mark_.empty() ? file_.read(space) : decoded.copy(space.data(), wanted);
  filled_ += count;
  ended_ = count == 0;
  if (ended_) buffer_[filled_++] = '\n';
  return true;
}

/// `filled_` if the byte is not there. `from` only grows until restart_at().
std::size_t RecordReader::find(Lookout& lookout, std::size_t from) {
  lookout.at = std::max(lookout.at, from);
  if (lookout.at < filled_ && buffer_[lookout.at] != lookout.byte) {
    lookout.at = std::min(std::string_view(buffer_.data(), filled_).find(lookout.byte, lookout.at), filled_);
  }
  return lookout.at;
}

/// A quote anywhere else, as in 5", is plain text.
bool RecordReader::opens_cell(std::size_t quote) const {
  while (quote > position_ && buffer_[quote - 1] == ' ') --quote;
  return quote == position_ || std::ranges::find(separators_, buffer_[quote - 1]) != separators_.end();
}

/// The place after the closing quote.
std::size_t RecordReader::skip_quoted(std::size_t quote) {
  for (std::size_t at = quote + 1;;) {
    at = find(quote_, at);
    if (at + 1 >= filled_) {
      if (!fill()) throw error_at(name_, line_, "a quote opens a cell in this row and is never closed");
    } else if (buffer_[at + 1] == '"') {
      at += 2;
    } else {
      return at + 1;
    }
  }
}

/// The line break that ends the record at `position_`, with the byte after it read too; `filled_` if there is none.
std::size_t RecordReader::find_end() {
  std::size_t breaks = 0;
  for (std::size_t at = position_;;) {
    const std::size_t end = std::min(find(line_feed_, at), find(carriage_return_, at)), quote = find(quote_, at);
    if (quote < end) {
      at = opens_cell(quote) ? skip_quoted(quote) : quote + 1;
      if (at > end) breaks += line_breaks({&buffer_[quote], at - quote});
    } else if (end + 1 < filled_ || !fill()) {
      line_ += breaks;
      return end;
    }
  }
}

bool RecordReader::is_blank(std::string_view record) const {
  return std::ranges::all_of(record, [&](char c) { return c == ' ' || (c == '\t' && c != separator_); });
}

void RecordReader::restart_at(std::size_t position) {
  position_ = line_feed_.at = carriage_return_.at = quote_.at = position;
}

std::span<const Record> RecordReader::next(std::size_t most) {
  records_.clear();
  for (std::size_t bytes = 0; records_.size() < most && bytes < block_bytes;) {
    if (records_.empty() && position_ >= piece_bytes) {
      std::memmove(buffer_.data(), &buffer_[position_], filled_ - position_);
      discarded_ += position_;
      filled_ -= position_;
      restart_at(0);
    }
    const std::size_t start = position_, line = line_, end = find_end();
    if (end == filled_) break;
    position_ = end + 1 + (buffer_[end] == '\r' && buffer_[end + 1] == '\n');
    bytes += records_.empty() ? 0 : position_ - start;
    ++line_;
    if (is_blank({&buffer_[start], end - start})) continue;
    records_.push_back({start, end - start, line});
    if (separator_ != 0) buffer_[end] = separator_;
  }
  return records_;
}

void RecordReader::resume_after(std::size_t index, char separator) {
  const Record& record = records_[index];
  line_ = record.line + line_breaks(text(record));
  restart_at(record.start + record.size);  // its line break then reads as a blank line
  separators_ = separator_ = separator;
}

CellText read_cell(std::string_view rest, char separator) {
  std::string text;
  std::size_t at = 0;
  const std::size_t first = rest.find_first_not_of(' ');
  const bool quoted = first != std::string_view::npos && rest[first] == '"';
  if (quoted) {
    for (at = first + 1; at < rest.size(); ++at) {
      if (rest[at] == '"' && (++at == rest.size() || rest[at] != '"')) break;
      text += rest[at];
    }
  }
  const std::string_view tail = rest.substr(at, rest.find(separator, at) - at);
  if (!quoted || !trim(tail).empty()) text += tail;
  return {as_utf8(std::move(text)), at + tail.size()};
}

std::string_view trim_cell(std::string_view text) {
  constexpr std::string_view no_break_space = "\xC2\xA0";
  text = trim(text);
  while (text.starts_with(no_break_space)) text = trim(text.substr(2));
  while (text.ends_with(no_break_space)) text = trim(text.substr(0, text.size() - 2));
  return text;
}

}  // namespace credence::detail
