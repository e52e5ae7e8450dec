#include "cases/header.hpp"

#include <algorithm>

#include "model/log.hpp"
#include "model/names.hpp"
#include "model/network_data.hpp"
#include "model/problems.hpp"

namespace credence::detail {
namespace {

/// The header is looked for among this many lines.
constexpr std::size_t first_lines = 50;

std::optional<VariableId> find_variable(const Network& network, std::string_view name) {
  for (const std::string_view form : {name, trim_cell(name), unguarded(name)}) {
    if (const auto found = network.find(form)) return found;
  }
  return std::nullopt;
}

bool same_name(std::string_view a, std::string_view b) { return fold(trim_cell(a)) == fold(trim_cell(b)); }

/// One line, split at one separator.
struct Candidate {
  std::size_t record = 0, line = 0;
  char separator = ',';
  std::vector<std::string> cells{};
  std::size_t filled = 0, known = 0;
};

class HeaderSearch {
 public:
  HeaderSearch(const Network& network, const CaseFileOptions& options) : network_(network), options_(options) {}

  /// The first line that names a column. A later one takes over only if it names more and is also wider, as a header
  /// is beside a title, and a row of data never is beside its header.
  Candidate find(RecordReader& reader) const {
    const std::span<const Record> records = reader.next(first_lines);
    std::string separators(usual_separators);
    std::optional<Candidate> best;
    for (std::size_t index = 0; index < records.size(); ++index) {
      const std::string_view line = reader.text(records[index]);
      if (const char declared = declared_separator(line); declared != 0 && index == 0) {
        separators = declared;
        continue;
      }
      Candidate candidate = split_best(line, separators);
      candidate.record = index;
      candidate.line = records[index].line;
      if (!best || replaces(candidate, *best)) best = std::move(candidate);
    }
    if (!best) throw error_at(reader.name(), 1, "the file is empty; expected a header that names variables");
    if (best->record > 0) log(LogLevel::info, "{}: the header is on line {}", reader.name(), best->line);
    reader.resume_after(best->record, best->separator);
    return std::move(*best);
  }

 private:
  /// Excel's "sep=;".
  static char declared_separator(std::string_view line) {
    if (line.starts_with('"')) line.remove_prefix(1);
    return line.size() > 4 && line.size() < 7 && fold(line.substr(0, 4)) == "sep=" ? line[4] : '\0';
  }

  static bool replaces(const Candidate& later, const Candidate& best) {
    if (best.known == 0) return later.known > 0 || later.filled > best.filled;
    return later.known > best.known && later.filled > best.filled;
  }

  bool is_known(std::string_view name) const {
    const auto matches = [&](const std::string& other) { return same_name(name, other); };
    return find_variable(network_, name) || std::ranges::any_of(options_.keep, matches) ||
           std::ranges::any_of(options_.drop, matches);
  }

  Candidate split(std::string_view line, char separator) const {
    Candidate candidate{.separator = separator};
    for (std::size_t at = 0; at <= line.size();) {
      CellText cell = read_cell(line.substr(at), separator);
      at += cell.size + 1;
      if (!trim_cell(cell.text).empty()) {
        ++candidate.filled;
        candidate.known += is_known(cell.text);
      }
      candidate.cells.push_back(std::move(cell.text));
    }
    return candidate;
  }

  Candidate split_best(std::string_view line, std::string_view separators) const {
    const auto merit = [](const Candidate& c) { return std::pair(c.known, c.cells.size()); };
    Candidate best = split(line, separators[0]);
    for (const char separator : separators.substr(1)) {
      if (line.find(separator) == std::string_view::npos) continue;
      if (Candidate other = split(line, separator); merit(other) > merit(best)) best = std::move(other);
    }
    return best;
  }

  const Network& network_;
  const CaseFileOptions& options_;
};

/// Gives each column of the header its use.
class ColumnRoles {
 public:
  ColumnRoles(const Network& network, const std::vector<std::string>& names, const std::string& file, std::size_t line)
      : network_(network), names_(names), problems_(file), line_(static_cast<Line>(line)) {
    for (const std::string& name : names) header_.columns.push_back({std::string(trim_cell(name))});
  }

  Header assign(const CaseFileOptions& options) && {
    std::vector<bool> dropped(names_.size()), seen(network_.size());
    for (const std::string& name : options.keep) keep(name);
    for (const std::string& name : options.drop) {
      for (const std::size_t c : columns_named(name, "drop")) dropped[c] = true;
    }
    for (std::size_t c = 0; c < names_.size(); ++c) {
      if (dropped[c]) continue;
      if (const auto id = find_variable(network_, names_[c])) {
        if (seen[*id])
          problems_.add(line_, "column {} is a second one for {}; expected one", c + 1, network_[*id].name);
        seen[*id] = true;
        header_.columns[c].variable = header_.variables.size();
        header_.variables.push_back(*id);
      } else if (!header_.columns[c].kept && !options.drop_unknown) {
        refuse(c);
      }
    }
    if (problems_.count() == 0 && header_.variables.empty() &&
        (options.drop_unknown || (options.keep.empty() && options.drop.empty()))) {
      problems_.add(line_, "no column names a variable; the columns are {}", excerpt(list_names(names_)));
    }
    if (problems_.count() > 0) problems_.raise();
    return std::move(header_);
  }

 private:
  /// Those that match exactly, or else those that match loosely.
  std::vector<std::size_t> columns_named(const std::string& name, std::string_view purpose) {
    std::vector<std::size_t> found;
    const bool exact = std::ranges::count(names_, name) > 0;
    for (std::size_t c = 0; c < names_.size(); ++c) {
      if (exact ? names_[c] == name : same_name(names_[c], name)) found.push_back(c);
    }
    if (found.empty())
      problems_.add(line_, "there is no column '{}' to {}{}", name, purpose, did_you_mean(name, names_));
    return found;
  }

  void keep(const std::string& name) {
    for (const std::size_t c : columns_named(name, "keep")) {
      if (header_.columns[c].kept) continue;
      header_.columns[c].kept = header_.kept_names.size();
      header_.kept_names.push_back(header_.columns[c].name);
    }
  }

  void refuse(std::size_t c) {
    Header::Column& column = header_.columns[c];
    column.stray = column.name.empty();
    if (column.stray) return;
    std::vector<std::string> variables;
    for (VariableId v = 0; v < network_.size(); ++v) variables.push_back(network_[v].name);
    const std::string hint = did_you_mean(column.name, variables);
    problems_.add(line_,
                  "column {}, '{}', is no variable{} --keep copies a column to the output; --drop or --drop-unknown "
                  "leaves it out",
                  c + 1, excerpt(column.name), hint.empty() ? ";" : hint);
  }

  const Network& network_;
  const std::vector<std::string>& names_;
  Problems problems_;
  Line line_;
  Header header_;
};

}  // namespace

Header read_header(RecordReader& records, const Network& network, const CaseFileOptions& options) {
  const Candidate found = HeaderSearch(network, options).find(records);
  Header header = ColumnRoles(network, found.cells, records.name(), found.line).assign(options);
  header.separator = found.separator;
  return header;
}

Header read_header(RecordReader& records, const std::string& wanted) {
  const Network none = make_network({}, {}, Dag({}));
  const CaseFileOptions options{.keep = wanted.empty() ? std::vector<std::string>() : std::vector{wanted}};
  const Candidate found = HeaderSearch(none, options).find(records);
  if (!wanted.empty() && found.known == 0) {
    throw error_at(records.name(), found.line, "there is no column '{}' among {}{}", wanted,
                   excerpt(list_names(found.cells)), did_you_mean(wanted, found.cells));
  }
  Header header =
      ColumnRoles(none, found.cells, records.name(), found.line).assign({.keep = options.keep, .drop = found.cells});
  header.separator = found.separator;
  return header;
}

}  // namespace credence::detail
