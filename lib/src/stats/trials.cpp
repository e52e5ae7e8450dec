#include <fmt/core.h>

#include <algorithm>

#include "cases/header.hpp"
#include "credence/error.hpp"
#include "credence/estimate.hpp"
#include "model/names.hpp"
#include "model/parametric.hpp"
#include "model/problems.hpp"

namespace credence {
namespace {

using detail::Header;

/// The form in which outcomes compare equal: "Yes " is "yes", and "1.0" is "1".
std::string outcome_word(std::string_view cell) {
  const std::string_view text = detail::trim_cell(cell);
  const std::optional<double> number = text.size() > 1 ? detail::to_number(text) : std::nullopt;
  return number ? fmt::format("{}", *number) : detail::fold(text);
}

std::size_t outcome_column(const Header& header, const std::string& file) {
  std::vector<std::string> names;
  for (const Header::Column& column : header.columns) {
    if (column.kept) return names.size();
    names.push_back(column.name);
  }
  if (std::count(names.begin() + 1, names.end(), "") + 1 == std::ssize(names)) return 0;
  throw InputError(
      fmt::format("{} has the columns {}; name one with --column", file, detail::excerpt(detail::list_names(names))));
}

/// A column with at most two different words.
struct Outcomes {
  std::vector<std::string> words{};
  /// For each trial, whether it has the first word.
  std::vector<bool> first{};

  /// False for a third word.
  bool add(const std::string& word) {
    if (word.empty() || word == "na" || word == "?") return true;
    if (std::ranges::count(words, word) == 0) words.push_back(word);
    first.push_back(word == words[0]);
    return words.size() <= 2;
  }

  /// A file of outcomes alone needs no header: what was taken for one is then the first trial. That cannot be told
  /// where the rest of the column has one word.
  void add_if_outcome(const std::string& heading, const std::string& file) {
    if (std::ranges::count(words, heading) > 0 || (words.size() < 2 && (heading == "0" || heading == "1"))) {
      add(heading);
      std::rotate(first.begin(), first.end() - 1, first.end());
    } else if (words.size() < 2 && (words.empty() || !detail::to_number(words[0]))) {
      throw InputError(fmt::format(
          "{}: '{}' may be a heading or the first outcome; give the file a heading, and name it with --column", file,
          detail::excerpt(heading)));
    }
  }

  bool first_is_success(const std::string& success, const std::string& file) const {
    const std::string listed = detail::excerpt(detail::list_names(words));
    if (!success.empty()) {
      const std::string wanted = outcome_word(success);
      if (words.size() < 2 || std::ranges::count(words, wanted) > 0) return words[0] == wanted;
      throw InputError(fmt::format("{} has no outcome '{}'; its outcomes are {}", file, success, listed));
    }
    const std::optional<bool> truth = detail::to_truth(words[0]);
    if (truth && (words.size() < 2 || detail::to_truth(words[1]) == !*truth)) return *truth;
    throw InputError(fmt::format("{} has the outcomes {}; say which is a success with --success", file, listed));
  }
};

std::string cell_at(std::string_view record, std::size_t column, char separator) {
  for (; column > 0 && !record.empty(); --column) {
    record.remove_prefix(std::min(record.size(), detail::read_cell(record, separator).size + 1));
  }
  return record.empty() ? "" : detail::read_cell(record, separator).text;
}

}  // namespace

Trials::Trials(std::int64_t successes, std::int64_t count) : successes_(successes), count_(count) {
  constexpr std::int64_t most = 100'000'000'000'000;
  if (count < 0 || count > most) throw InputError(fmt::format("found {} trials; expected 0 to 1e14", count));
  if (successes < 0 || successes > count) {
    throw InputError(fmt::format("found {0} successes in {1} trials; expected 0 to {1}", successes, count));
  }
}

Trials::Trials(std::vector<bool> outcomes)
    : successes_(std::count(outcomes.begin(), outcomes.end(), true)),
      count_(static_cast<std::int64_t>(outcomes.size())),
      outcomes_(std::move(outcomes)) {}

Trials parse_trials(std::string_view letters) {
  std::string text = detail::fold(letters);
  std::erase_if(text, [](char c) { return c == ' ' || c == ',' || c == '\n'; });
  // One pair throughout, and never T and F: T is tails, not true.
  for (const char* pair : {"ht", "10", "yn", "sf"}) {
    if (text.find_first_not_of(pair) != std::string::npos) continue;
    std::vector<bool> outcomes;
    for (const char letter : text) outcomes.push_back(letter == pair[0]);
    return Trials(std::move(outcomes));
  }
  throw InputError(fmt::format("found the outcomes '{:.40}'; expected H and T, 1 and 0, Y and N, or S and F", letters));
}

Trials load_trials(const std::filesystem::path& file, const std::string& column, const std::string& success) {
  detail::RecordReader reader(file);
  const Header header = detail::read_header(reader, column);
  const std::size_t place = outcome_column(header, reader.name());
  Outcomes outcomes;
  for (auto records = reader.next(8192); !records.empty(); records = reader.next(8192)) {
    for (const detail::Record& record : records) {
      const std::string cell = cell_at(reader.text(record), place, header.separator);
      if (outcomes.add(outcome_word(cell))) continue;
      throw detail::error_at(reader.name(), record.line,
                             "found a third outcome, '{}', after '{}' and '{}'; expected two", detail::excerpt(cell),
                             detail::excerpt(outcomes.words[0]), detail::excerpt(outcomes.words[1]));
    }
  }
  if (column.empty()) outcomes.add_if_outcome(outcome_word(header.columns[place].name), reader.name());
  if (!outcomes.words.empty() && !outcomes.first_is_success(success, reader.name())) outcomes.first.flip();
  return Trials(std::move(outcomes.first));
}

}  // namespace credence
