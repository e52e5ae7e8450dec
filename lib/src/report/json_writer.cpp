#include "report/json_writer.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>

namespace credence::detail {

JsonWriter& JsonWriter::key(std::string_view name) {
  text(name);
  out_ += ": ";
  after_key_ = true;
  return *this;
}

JsonWriter& JsonWriter::text(std::string_view value) {
  const auto plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  if (!std::ranges::all_of(value, plain)) {
    return literal(nlohmann::json(value).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
  }
  literal("\"");
  out_ += value;
  out_ += '"';
  return *this;
}

JsonWriter& JsonWriter::number(double value) {
  if (!std::isfinite(value)) return null();
  std::array<char, 32> digits{};
  char *const first = digits.data(), *const last = first + digits.size();
  const bool whole = std::abs(value) < 1e15 && value == std::trunc(value);  // 100000, not 1e+05; and no -0
  return literal(
      {first, (whole ? std::to_chars(first, last, std::llround(value)) : std::to_chars(first, last, value)).ptr});
}

JsonWriter& JsonWriter::numbers(std::span<const double> values) {
  begin_array();
  for (const double value : values) number(value);
  return end_array();
}

JsonWriter& JsonWriter::probability(std::string_view name, const Probability& value) {
  key(name);
  std::isnormal(value.value) || !std::isfinite(value.log10) ? number(value.value) : null();
  return key("log10_" + std::string(name)).number(value.log10);
}

JsonWriter& JsonWriter::names(const Network& network, std::span<const VariableId> variables) {
  begin_array();
  for (const VariableId id : variables) text(network[id].name);
  return end_array();
}

JsonWriter& JsonWriter::states(const Network& network, std::span<const VariableId> variables,
                               std::span<const StateId> states) {
  begin_object();
  for (std::size_t i = 0; i < variables.size(); ++i) {
    const Variable& variable = network[variables[i]];
    key(variable.name).text(variable.states[states[i]]);
  }
  return end_object();
}

std::string JsonWriter::finish() {
  out_ += '\n';
  return std::move(out_);
}

JsonWriter& JsonWriter::begin(char bracket) {
  literal({&bracket, 1});
  ++depth_;
  first_ = true;
  return *this;
}

JsonWriter& JsonWriter::end(char bracket) {
  if (depth_-- <= spread_ && !first_) break_line();
  out_ += bracket;
  first_ = false;
  return *this;
}

JsonWriter& JsonWriter::literal(std::string_view value) {
  if (!after_key_ && depth_ > 0) separate();
  out_ += value;
  first_ = after_key_ = false;
  return *this;
}

void JsonWriter::separate() {
  if (!first_) out_ += depth_ <= spread_ ? "," : ", ";
  if (depth_ <= spread_) break_line();
}

void JsonWriter::break_line() {
  out_ += '\n';
  out_.append(2 * static_cast<std::size_t>(depth_), ' ');
}

}  // namespace credence::detail
