#include "stats/learning/labels.hpp"

#include <cmath>

namespace credence::detail {
namespace {

void list_entries(const Prior& prior, VariableId family, VariableId v,
                  std::vector<std::pair<std::uint32_t, std::uint32_t>>& entries) {
  const auto scope = prior.graph.families[family].scope;
  std::uint32_t stride = 1;
  for (std::size_t i = scope.size() - 1; scope[i] != v; --i) stride *= prior.graph.sizes[scope[i]];
  for (std::uint32_t at = prior.starts[family]; at < prior.starts[family + 1]; at += stride * prior.graph.sizes[v]) {
    for (std::uint32_t i = 0; i < stride; ++i) entries.emplace_back(at + i, stride);
  }
}

}  // namespace

Labels::Labels(const Prior& prior, const Gaps& gaps) {
  if (gaps.hidden.empty()) return;
  const Entries tables = prior.tables(), counts = prior.counts();
  const auto near = [](double a, double b) { return std::abs(a - b) <= 1e-12 * a; };
  for (const VariableId v : gaps.hidden) {
    Hidden hidden{v, {}, {}};
    list_entries(prior, v, v, hidden.entries);
    for (const VariableId child : prior.graph.children(v)) {
      if (gaps.touched[child]) list_entries(prior, child, v, hidden.entries);
    }
    for (std::uint32_t a = 0; a < prior.graph.sizes[v]; ++a) {
      for (std::uint32_t b = 0; b < a; ++b) {
        const auto same = [&](const auto& entry) {
          const std::uint32_t i = entry.first + a * entry.second, j = entry.first + b * entry.second;
          return near(tables[i], tables[j]) && near(counts[i], counts[j]);
        };
        if (std::ranges::all_of(hidden.entries, same)) hidden.alike.emplace_back(a, b);
      }
    }
    if (!hidden.alike.empty()) hidden_.push_back(std::move(hidden));
  }
}

std::vector<VariableId> Labels::interchangeable() const {
  std::vector<VariableId> variables;
  variables.reserve(hidden_.size());
  for (const Hidden& hidden : hidden_) variables.push_back(hidden.variable);
  return variables;
}

void Labels::set_reference(const Entries& tables) {
  if (hidden_.empty()) return;
  log_reference_ = tables;
  for (double& entry : log_reference_) entry = std::log(std::max(entry, 1e-300));
}

void Labels::align(Entries& counts) const {
  for (bool swapped = true; swapped;) {
    swapped = false;
    for (const Hidden& hidden : hidden_) {
      for (const auto& [a, b] : hidden.alike) {
        double gain = 0;
        for (const auto& [first, stride] : hidden.entries) {
          const std::uint32_t i = first + a * stride, j = first + b * stride;
          gain += (counts[i] - counts[j]) * (log_reference_[j] - log_reference_[i]);
        }
        if (gain <= 1e-6) continue;
        for (const auto& [first, stride] : hidden.entries)
          std::swap(counts[first + a * stride], counts[first + b * stride]);
        swapped = true;
      }
    }
  }
}

}  // namespace credence::detail
