#include "credence/text.hpp"

#include "model/names.hpp"

namespace credence {

std::optional<double> read_number(std::string_view text) { return detail::to_number(text); }

std::string spelling_hint(std::string_view name, std::span<const std::string> candidates) {
  return detail::did_you_mean(name, candidates);
}

}  // namespace credence
