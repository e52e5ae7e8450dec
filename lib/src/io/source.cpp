#include "io/source.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>

#include "credence/files.hpp"
#include "model/names.hpp"

namespace credence::detail {
namespace {

void unify_line_ends(std::string& text) {
  std::size_t kept = text.find('\r');
  if (kept == std::string::npos) return;
  for (std::size_t i = kept; i < text.size(); ++i) {
    if (text[i] != '\r') {
      text[kept++] = text[i];
    } else if (text[i + 1] != '\n') {
      text[kept++] = '\n';
    }
  }
  text.resize(kept);
}

Line line_ends(std::string_view text) {
  Line count = 0;
  for (std::size_t at = 0; (at = text.find('\n', at)) != std::string_view::npos; ++at) ++count;
  return count;
}

}  // namespace

Source::Source(std::string name, std::string bytes) : problems(std::move(name)), text_(decode_text(std::move(bytes))) {
  unify_line_ends(text_);
  if (text_.ends_with('\x1A')) text_.pop_back();  // the end-of-file mark of DOS
  counted_to_ = text_.data();
  // yaml-cpp takes the second for the end of its input.
  if (const std::size_t at = std::min(text_.find('\0'), text_.find('\4')); at != std::string::npos) {
    problems.stop(line(&text_[at]), "found the byte {}; expected text, in UTF-8", static_cast<int>(text_[at]));
  }
}

Line Source::line(const char* place) {
  line_ = place >= counted_to_ ? line_ + line_ends({counted_to_, place}) : line_ - line_ends({place, counted_to_});
  counted_to_ = place;
  return line_;
}

std::string_view Source::keep(std::string_view text) {
  if (text.empty()) return {};
  return {static_cast<char*>(std::memcpy(kept_.allocate(text.size(), 1), text.data(), text.size())), text.size()};
}

std::optional<double> to_unusual_fraction(std::string_view word) {
  const std::size_t slash = word.find('/');
  if (slash == std::string_view::npos) return to_number(word);
  const auto above = to_number(word.substr(0, slash)), below = to_number(word.substr(slash + 1));
  if (!above || !below || *below == 0 || !std::isfinite(*above / *below)) return std::nullopt;
  return *above / *below;
}

std::optional<std::size_t> to_count(std::string_view word) {
  std::size_t count = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), count);
  if (error != std::errc() || end != word.data() + word.size()) return std::nullopt;
  return count;
}

}  // namespace credence::detail
