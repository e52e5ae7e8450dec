#include <exception>

#include "cases/row_parser.hpp"
#include "credence/case_file.hpp"
#include "system/threads.hpp"

namespace credence {

struct CaseReader::State {
  State(Network net, const std::filesystem::path& file, const CaseFileOptions& options)
      : network(std::move(net)),
        records(file),
        header(detail::read_header(records, network, options)),
        threads(detail::usable_threads(thread_count({.threads = options.threads}))),
        slots(threads == 1 ? 1 : 2 * threads) {}

  /// The fault that is reported is the first in the file, whichever thread meets one first.
  void parse(std::span<const detail::Record> found, CaseBlock& block) {
    constexpr std::size_t cells_per_piece = 1 << 14;
    const std::size_t per_piece = 1 + cells_per_piece / header.columns.size();
    const auto work = [&](std::size_t piece) {
      Slot& slot = slots[piece % slots.size()];
      if (!slot.parser) slot.parser.emplace(network, header, records.name());
      try {
        for (std::size_t row = piece * per_piece; row < std::min(found.size(), (piece + 1) * per_piece); ++row) {
          block.lines[row] = found[row].line;
          slot.parser->parse(records.text(found[row]), found[row].line,
                             block.cases.states.data() + row * header.variables.size(),
                             block.kept.data() + row * header.kept_names.size());
        }
      } catch (const InputError&) {
        slot.fault = std::current_exception();
      }
      return true;
    };
    detail::parallel_in_order(threads, slots.size(), (found.size() + per_piece - 1) / per_piece, work,
                              [&](std::size_t piece) {
                                if (const std::exception_ptr& fault = slots[piece % slots.size()].fault)
                                  std::rethrow_exception(fault);
                              });
  }

  struct alignas(64) Slot {
    std::optional<detail::RowParser> parser;
    std::exception_ptr fault;
  };

  Network network;
  detail::RecordReader records;
  detail::Header header;
  unsigned threads;
  std::vector<Slot> slots;
};

CaseReader::CaseReader(const Network& network, const std::filesystem::path& file, const CaseFileOptions& options)
    : state_(std::make_unique<State>(network, file, options)) {}
CaseReader::CaseReader(CaseReader&&) noexcept = default;
CaseReader& CaseReader::operator=(CaseReader&&) noexcept = default;
CaseReader::~CaseReader() = default;

const Network& CaseReader::network() const { return state_->network; }
const std::string& CaseReader::name() const { return state_->records.name(); }
const std::vector<VariableId>& CaseReader::columns() const { return state_->header.variables; }
const std::vector<std::string>& CaseReader::kept_names() const { return state_->header.kept_names; }
double CaseReader::share_read() const { return state_->records.share_read(); }

bool CaseReader::next(CaseBlock& block, std::size_t most_rows) {
  const std::span<const detail::Record> found = state_->records.next(std::max<std::size_t>(most_rows, 1));
  block.cases.columns = columns();
  block.cases.rows = found.size();
  block.cases.states.resize(found.size() * columns().size());
  block.kept.resize(found.size() * kept_names().size());
  block.lines.resize(found.size());
  state_->parse(found, block);
  return !found.empty();
}

Cases CaseReader::read_all() {
  Cases all{columns()};
  for (CaseBlock block; next(block);) {
    all.rows += block.cases.rows;
    all.states.insert(all.states.end(), block.cases.states.begin(), block.cases.states.end());
  }
  return all;
}

}  // namespace credence
