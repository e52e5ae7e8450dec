#include "table.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "credence/csv.hpp"
#include "display.hpp"

namespace credence::cli {
namespace {

using Kind = Column::Kind;

/// One long name does not push every other row's numbers off the screen.
constexpr std::size_t widest_column = 60;

std::string cell_text(const Cell& cell, Kind kind) {
  if (const auto* text = std::get_if<std::string>(&cell)) return *text;
  if (const auto* probability = std::get_if<Probability>(&cell)) return format_probability(*probability);
  if (const auto* number = std::get_if<double>(&cell); number && !std::isnan(*number)) {
    return kind == Kind::number ? format_number(*number) : format_probability(*number);
  }
  return "-";
}

double cell_number(const Cell& cell) {
  if (const auto* probability = std::get_if<Probability>(&cell)) return probability->value;
  const auto* number = std::get_if<double>(&cell);
  return number ? *number : NAN;
}

/// A column of text may be headed by the name of a variable, which stays as it is.
std::string heading(const Column& column) {
  std::string title = column.title;
  if (column.kind != Kind::text && column.kind != Kind::group) std::ranges::replace(title, '_', ' ');
  return title;
}

}  // namespace

void Table::add(std::vector<Cell> row) {
  if (row.size() != columns_.size()) throw std::logic_error("a row does not fit its table");
  std::ranges::move(row, std::back_inserter(cells_));
}

std::string Table::text() const {
  const std::size_t count = columns_.size();
  std::vector<Printable> shown;
  shown.reserve(count + cells_.size());
  for (const Column& column : columns_) shown.push_back(printable(heading(column)));
  bool same_group = false;
  for (std::size_t i = 0; i < cells_.size(); ++i) {
    const Kind kind = columns_[i % count].kind;
    const std::string text = cell_text(cells_[i], kind);
    if (i % count == 0) same_group = i >= count;
    same_group = same_group && kind == Kind::group && text == cell_text(cells_[i - count], kind);
    shown.push_back(same_group ? Printable() : printable(text));
  }
  std::vector<std::size_t> widths(count);
  for (std::size_t i = 0; i < shown.size(); ++i) {
    widths[i % count] = std::max(widths[i % count], std::min(shown[i].width, widest_column));
  }

  std::string lines;
  for (std::size_t i = 0; i < shown.size(); ++i) {
    const Kind kind = columns_[i % count].kind;
    const std::size_t padding = widths[i % count] - std::min(shown[i].width, widths[i % count]);
    lines.append(kind == Kind::number ? padding : 0, ' ').append(shown[i].text);
    lines.append(kind == Kind::number ? 2 : padding + 2, ' ');
    if (kind == Kind::bar) {
      const double share = i < count ? NAN : cell_number(cells_[i - count]);
      lines.append(std::isnan(share) ? std::string(bar_width, ' ') : format_bar(share)).append(2, ' ');
    }
    if ((i + 1) % count == 0) lines.erase(lines.find_last_not_of(' ') + 1).push_back('\n');
  }
  return lines;
}

std::string Table::csv() const {
  CsvWriter csv;
  std::vector<std::string> titles;
  titles.reserve(columns_.size());
  for (const Column& column : columns_) titles.push_back(column.title);
  for (const std::string& title : distinct_names(std::move(titles))) csv.text(title);
  csv.end_row();
  for (std::size_t i = 0; i < cells_.size(); ++i) {
    const auto* text = std::get_if<std::string>(&cells_[i]);
    text ? csv.text(*text) : csv.number(cell_number(cells_[i]));
    if ((i + 1) % columns_.size() == 0) csv.end_row();
  }
  return std::string(csv.str());
}

}  // namespace credence::cli
