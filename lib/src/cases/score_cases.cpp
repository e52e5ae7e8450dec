#include <algorithm>
#include <bit>
#include <cmath>
#include <unordered_map>
#include <utility>

#include "credence/case_file.hpp"
#include "credence/csv.hpp"
#include "credence/error.hpp"
#include "credence/event.hpp"
#include "report/json_writer.hpp"
#include "system/threads.hpp"

namespace credence {
namespace {

/// The columns of the output, and how a case's scores fill them.
class RowLayout {
 public:
  RowLayout(const CaseReader& reader, std::span<const Target> targets, const std::vector<VariableId>& scored)
      : kept_(reader.kept_names().size()) {
    const Network& network = reader.network();
    std::unordered_map<VariableId, std::size_t> offsets;
    for (const VariableId id : scored) {
      offsets[id] = width_;
      width_ += network[id].states.size();
    }
    std::vector<bool> shown(width_);
    std::vector<std::string> names;
    for (const Target& target : targets) {
      const Variable& variable = network[target.variable];
      for (StateId s = 0; s < std::ssize(variable.states); ++s) {
        const std::size_t place = offsets[target.variable] + s;
        if (!target.covers(s) || shown[place]) continue;
        shown[place] = true;
        names.push_back("P(" + variable.name + "=" + variable.states[s] + ")");
        if (runs_.empty() || runs_.back().first + runs_.back().count != place) runs_.push_back({place, 0});
        ++runs_.back().count;
      }
    }
    // A kept column gives way where names clash, and then moves to the front.
    names.insert(names.end(), {"log10_evidence", "status"});
    names.insert(names.end(), reader.kept_names().begin(), reader.kept_names().end());
    names_ = distinct_names(std::move(names));
    std::rotate(names_.begin(), names_.end() - static_cast<std::ptrdiff_t>(kept_), names_.end());
  }

  const std::vector<std::string>& names() const { return names_; }
  /// Of the scores.
  std::size_t width() const { return width_; }

  /// A row's numbers are gathered first, since they format fastest together.
  void write(CsvWriter& csv, std::vector<double>& numbers, const CaseBlock& block, const Scores& scores,
             std::size_t row) const {
    for (std::size_t k = 0; k < kept_; ++k) csv.text(block.kept[row * kept_ + k]);
    const bool possible = gather(numbers, scores, row);
    csv.numbers(numbers).text(status(possible)).end_row();
  }

  std::string json(std::vector<double>& numbers, const CaseBlock& block, const Scores& scores, std::size_t row) const {
    detail::JsonWriter json(0);
    auto name = names_.begin();
    json.begin_object();
    for (std::size_t k = 0; k < kept_; ++k) json.key(*name++).text(block.kept[row * kept_ + k]);
    const bool possible = gather(numbers, scores, row);
    for (const double number : numbers) json.key(*name++).number(number);
    json.key(*name).text(status(possible));
    std::string text = json.end_object().finish();
    text.pop_back();
    return text;
  }

 private:
  /// Scores that lie side by side in the output too.
  struct Run {
    std::size_t first, count;
  };

  /// The probabilities shown and the logarithm of the evidence; all NaN, and false, for an impossible case.
  bool gather(std::vector<double>& numbers, const Scores& scores, std::size_t row) const {
    numbers.resize(names_.size() - kept_ - 1);
    auto out = numbers.begin();
    for (const Run& run : runs_) out = std::copy_n(&scores.probabilities[row * width_ + run.first], run.count, out);
    *out = scores.log10_evidence[row];
    const bool possible = std::isfinite(*out);
    if (!possible) std::ranges::fill(numbers, NAN);
    return possible;
  }

  static std::string_view status(bool possible) { return possible ? "ok" : "impossible"; }

  std::size_t kept_, width_ = 0;
  std::vector<Run> runs_;
  std::vector<std::string> names_;
};

/// Formats pieces of a block side by side, each small enough to stay in the cache, and writes them in order.
class ScoreWriter {
 public:
  ScoreWriter(const RowLayout& layout, ScoreFormat format, const std::function<void(std::string_view)>& write,
              unsigned threads)
      : layout_(layout),
        is_json_(format == ScoreFormat::json),
        write_(write),
        threads_(threads),
        pieces_(threads == 1 ? 1 : 2 * threads) {}

  void add(const CaseBlock& block, const Scores& scores) {
    constexpr std::size_t cells_per_piece = 1 << 13;
    const std::size_t rows = block.cases.rows, per_piece = 1 + cells_per_piece / layout_.names().size();
    const bool first_block = start();
    const auto format = [&](std::size_t index) {
      Piece& piece = pieces_[index % pieces_.size()];
      piece.csv.clear();
      piece.json.clear();
      for (std::size_t row = index * per_piece; row < std::min(rows, (index + 1) * per_piece); ++row) {
        if (is_json_) {
          piece.json.append(first_block && row == 0 ? "\n  " : ",\n  ")
              .append(layout_.json(piece.numbers, block, scores, row));
        } else {
          layout_.write(piece.csv, piece.numbers, block, scores, row);
        }
      }
      return true;
    };
    detail::parallel_in_order(threads_, pieces_.size(), (rows + per_piece - 1) / per_piece, format,
                              [&](std::size_t index) {
                                const Piece& piece = pieces_[index % pieces_.size()];
                                write_(is_json_ ? piece.json : piece.csv.str());
                              });
  }

  void finish() {
    start();
    if (is_json_) write_("\n]\n");
  }

 private:
  struct alignas(64) Piece {
    CsvWriter csv;
    std::string json;
    std::vector<double> numbers;
  };

  /// The header waits for the first scores, so that a file that is refused at once gives no output at all.
  bool start() {
    if (std::exchange(started_, true)) return false;
    CsvWriter header;
    for (const std::string& name : layout_.names()) header.text(name);
    write_(is_json_ ? "[" : header.end_row().str());
    return true;
  }

  const RowLayout& layout_;
  bool is_json_, started_ = false;
  const std::function<void(std::string_view)>& write_;
  unsigned threads_;
  std::vector<Piece> pieces_;
};

/// Answers may depend on how cases are grouped, so this looks at the widths of a row alone. A block is a few
/// megabytes, and longer where rows are so wide that this would leave too few cases to share out.
std::size_t rows_per_block(std::size_t cells) {
  constexpr std::size_t usual_cells = 1 << 19, most_cells = 1 << 22;
  const std::size_t rows = std::max(usual_cells / cells, std::min<std::size_t>(most_cells / cells, 256));
  return std::bit_floor(std::clamp<std::size_t>(rows, 8, 1 << 14));
}

void tally(ScoreSummary& summary, const CaseBlock& block, const Scores& scores) {
  summary.cases += block.cases.rows;
  for (std::size_t row = 0; row < block.cases.rows; ++row) {
    if (!std::isfinite(scores.log10_evidence[row]) && summary.impossible++ == 0)
      summary.first_impossible_line = block.lines[row];
  }
}

}  // namespace

ScoreSummary score_cases(CaseReader& reader, const FileQuestion& question,
                         const std::function<void(std::string_view)>& write, const Options& options) {
  double before = reader.share_read(), after = before;
  Options per_block = options;
  if (options.progress) {
    per_block.progress = [&](double done) { return options.progress(before + done * (after - before)); };
  }
  const std::vector<Target> targets = parse_targets(reader.network(), question.targets);
  Batch batch(reader.network(), variable_names(reader.network(), targets), question.shared, per_block);
  const RowLayout layout(reader, targets, batch.targets());
  ScoreWriter writer(layout, question.format, write, detail::usable_threads(thread_count(options)));

  ScoreSummary summary;
  const std::size_t rows = rows_per_block(1 + layout.width() + reader.columns().size() + reader.kept_names().size());
  for (CaseBlock block; reader.next(block, rows);) {
    before = std::exchange(after, std::max(after, reader.share_read()));
    const Scores scores = batch.score(block.cases);
    tally(summary, block, scores);
    writer.add(block, scores);
    if (options.progress && !options.progress(after)) throw Cancelled();
  }
  writer.finish();
  return summary;
}

}  // namespace credence
