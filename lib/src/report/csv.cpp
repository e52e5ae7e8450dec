#include "credence/csv.hpp"

#include <algorithm>
#include <cstring>
#include <unordered_map>

#include "model/names.hpp"
#include "report/decimal.hpp"

namespace credence {
namespace {

/// Cells up to this long are copied with one fixed-size move.
constexpr std::size_t short_cell = 16;

bool is_formula(std::string_view cell) {
  cell = detail::trim(cell);
  return cell.size() > 1 && std::string_view("=+-@").find(cell[0]) != std::string_view::npos &&
         !detail::to_number(cell);
}

/// Semicolons and tabs too, for spreadsheets that split at them.
bool needs_quotes(std::string_view cell) {
  return std::ranges::any_of(cell, [](char c) { return c == ',' || c == '"' || c == ';' || (c >= '\t' && c <= '\r'); });
}

}  // namespace

char* CsvWriter::room(std::size_t bytes) {
  if (buffer_.size() < size_ + bytes) buffer_.resize(size_ + size_ / 4 + bytes);
  return buffer_.data() + size_;
}

void CsvWriter::append(std::string_view bytes) { size_ += bytes.copy(room(bytes.size()), bytes.size()); }

CsvWriter& CsvWriter::text(std::string_view cell) {
  char* out = room(2 * cell.size() + 4);
  const bool quoted = needs_quotes(cell);
  if (quoted) *out++ = '"';
  if (is_formula(cell)) *out++ = '\'';
  for (const char c : cell) {
    if (c == '"') *out++ = c;
    *out++ = c;
  }
  if (quoted) *out++ = '"';
  *out++ = ',';
  size_ = out - buffer_.data();
  return *this;
}

CsvWriter& CsvWriter::numbers(std::span<const double> values) {
  size_ = detail::write_decimals(room(values.size() * detail::decimal_room), values) - buffer_.data();
  return *this;
}

CsvWriter& CsvWriter::empty(std::size_t cells) {
  std::fill_n(room(cells), cells, ',');
  size_ += cells;
  return *this;
}

CsvWriter& CsvWriter::end_row() {
  if (size_ <= row_start_ + 1) {  // a lone empty cell must not be a blank line, which readers skip
    size_ = row_start_;
    append("\"\",");
  }
  buffer_[size_ - 1] = '\n';
  row_start_ = size_;
  return *this;
}

std::vector<std::string> distinct_names(std::vector<std::string> names) {
  std::unordered_map<std::string, std::size_t> uses;
  for (const std::string& name : names) uses.emplace(name, 0);
  for (std::string& name : names) {
    std::size_t& count = uses[name];
    if (++count == 1) continue;
    while (!uses.emplace(name + "_" + std::to_string(count), 1).second) ++count;
    name += "_" + std::to_string(count);
  }
  return names;
}

CaseWriter::CaseWriter(const Network& network, std::span<const VariableId> columns) {
  CsvWriter names, cells;
  for (const VariableId id : columns) {
    names.text(network[id].name);
    cell_starts_.push_back(cells.str().size());
    cells.empty();
    first_cells_.push_back(cell_starts_.size());
    std::size_t longest = 1;
    for (const std::string& state : network[id].states) {
      cell_starts_.push_back(cells.str().size());
      longest = std::max(longest, cells.text(state).str().size() - cell_starts_.back());
    }
    longest_row_ += longest;
  }
  cell_starts_.push_back(cells.str().size());
  header_ = names.str();
  cells_ = cells.empty(short_cell).str();
}

CsvWriter& CaseWriter::header(CsvWriter& csv) const {
  csv.append(header_);
  return csv;
}

CsvWriter& CaseWriter::states(CsvWriter& csv, std::span<const StateId> row) const {
  char* out = csv.room(longest_row_ + short_cell);
  const char* const cells = cells_.data();
  const std::size_t *const starts = cell_starts_.data(), *const firsts = first_cells_.data();
  for (std::size_t column = 0; column < row.size(); ++column) {
    const std::size_t* const start = starts + firsts[column] + row[column];
    const std::size_t size = start[1] - start[0];
    if (size <= short_cell) {
      std::memcpy(out, cells + *start, short_cell);
    } else {
      std::memcpy(out, cells + *start, size);
    }
    out += size;
  }
  csv.size_ = out - csv.buffer_.data();
  return csv;
}

CsvWriter& CaseWriter::rows(CsvWriter& csv, const Cases& cases) const {
  for (std::size_t r = 0; r < cases.rows; ++r) states(csv, cases.row(r)).end_row();
  return csv;
}

}  // namespace credence
