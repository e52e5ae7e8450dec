#include <fmt/core.h>

#include <array>

#include "credence/numeric.hpp"
#include "report/json_writer.hpp"

namespace credence {
namespace {

using detail::JsonWriter;

void write_summary(JsonWriter& json, const NumericSummary& summary, const SummaryRequest& request) {
  json.begin_object().key("mean").number(summary.mean()).key("variance").number(summary.variance());
  json.key("sd").number(summary.sd()).key("median").number(summary.median()).key("quantiles").begin_object();
  for (const double p : request.quantiles) json.key(fmt::format("{}", p)).number(summary.quantile(p));
  json.end_object();
  if (!request.ranges.empty()) {
    json.key("ranges").begin_array();
    for (const auto& [low, high] : request.ranges) {
      json.begin_object().key("range").numbers(std::array{low, high});
      json.key("probability").number(summary.probability(low, high)).end_object();
    }
    json.end_array();
  }
  json.end_object();
}

}  // namespace

void detail::write_summaries(JsonWriter& json, const Posterior& posterior, const SummaryRequest& request) {
  bool any = false;
  for (const Marginal& marginal : posterior.marginals) {
    const std::optional<NumericSummary> summary = summarise(marginal);
    if (!summary) continue;
    if (!any) json.key("summaries").begin_object();
    any = true;
    write_summary(json.key(marginal.variable().name), *summary, request);
  }
  if (any) json.end_object();
}

std::string to_json(const Posterior& posterior, const SummaryRequest& request) {
  JsonWriter json;
  write_members(json.begin_object(), posterior, request);
  if (!request.expectations.empty()) {
    json.key("expectations").begin_object();
    for (const auto& [expression, answer] : request.expectations) {
      json.key(expression)
          .begin_object()
          .key("mean")
          .number(answer.mean)
          .key("variance")
          .number(answer.variance)
          .end_object();
    }
    json.end_object();
  }
  return json.end_object().finish();
}

}  // namespace credence
