#pragma once

#include <span>
#include <string>
#include <string_view>

#include "credence/numeric.hpp"
#include "credence/query.hpp"

namespace credence::detail {

/// Writes JSON front to back, in linear time. The outer two levels get a line per member.
///
///     JsonWriter json;
///     json.begin_object().key("mean").number(0.75).key("interval").numbers(ends).end_object();
///     return json.finish();
class JsonWriter {
 public:
  /// Containers nested deeper than `spread` stay on one line.
  explicit JsonWriter(int spread = 2) : spread_(spread) {}

  JsonWriter& begin_object() { return begin('{'); }
  JsonWriter& end_object() { return end('}'); }
  JsonWriter& begin_array() { return begin('['); }
  JsonWriter& end_array() { return end(']'); }
  JsonWriter& key(std::string_view name);

  /// Bytes that are not UTF-8 become U+FFFD.
  JsonWriter& text(std::string_view value);
  /// Exact to the last bit; null unless finite.
  JsonWriter& number(double value);
  JsonWriter& boolean(bool value) { return literal(value ? "true" : "false"); }
  JsonWriter& null() { return literal("null"); }
  JsonWriter& numbers(std::span<const double> values);

  /// The members NAME, null if it has left a double's range, and log10_NAME.
  JsonWriter& probability(std::string_view name, const Probability& value);
  /// ["Ice", "Watson"]
  JsonWriter& names(const Network& network, std::span<const VariableId> variables);
  /// {"Ice": "yes", "Watson": "no"}
  JsonWriter& states(const Network& network, std::span<const VariableId> variables, std::span<const StateId> states);

  /// The document, with a final line break.
  std::string finish();

 private:
  JsonWriter& begin(char bracket);
  JsonWriter& end(char bracket);
  JsonWriter& literal(std::string_view value);
  void separate();
  void break_line();

  std::string out_;
  int spread_;
  int depth_ = 0;
  bool first_ = true, after_key_ = false;
};

/// The members of a posterior's object, for answers that add more of their own.
void write_members(JsonWriter& json, const Posterior& posterior, const SummaryRequest& request = {});
/// The member "summaries", if any variable is numeric.
void write_summaries(JsonWriter& json, const Posterior& posterior, const SummaryRequest& request);

}  // namespace credence::detail
