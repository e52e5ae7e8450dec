#include "learn_report.hpp"

#include <fmt/core.h>

#include <cmath>

#include "display.hpp"

namespace credence::cli {
namespace {

using Method = LearnOptions::Method;

std::string cases(std::uint64_t count) { return fmt::format("{} case{}", count, count == 1 ? "" : "s"); }

std::string variables(const Network& network, std::span<const VariableId> ids) {
  constexpr std::size_t most_named = 5;
  if (ids.empty()) return "nothing";
  if (ids.size() > most_named) return fmt::format("{} variables", ids.size());
  std::string names;
  for (const VariableId v : ids) names += (names.empty() ? "" : ", ") + network[v].name;
  return names;
}

std::string power_of_ten(double log10) {
  return std::abs(log10) < 6 ? format_number(std::pow(10, log10)) : fmt::format("10^{:.2f}", log10);
}

std::string how_estimated(const Learned& learned, const LearnOptions& learning) {
  const std::string which = variables(learned.network, learned.estimated);
  if (learning.method != Method::gibbs) {
    return fmt::format("The tables of {} come from {} passes of EM, and have no counts.", which, learned.iterations);
  }
  return fmt::format(
      "The counts of {} are approximate: matched to {} Gibbs draws (seed {}), worth at least {:.0f} "
      "independent ones.",
      which, learned.draws, learning.seed, learned.effective_draws);
}

std::string verdict(const Learned::Comparison& rival) {
  const double log10 = rival.log10_bayes_factor;
  if (std::isinf(log10)) return fmt::format("Bayes factor over {0}: infinite, since {0} rules a case out.", rival.name);
  return fmt::format("Bayes factor over {}: {}; the cases are {} times as probable under {}.", rival.name,
                     power_of_ten(log10), power_of_ten(std::abs(log10)), log10 >= 0 ? "this network" : "that network");
}

}  // namespace

std::string describe(const Learned& learned, const LearnOptions& learning) {
  std::string text;
  const auto say = [&](const std::string& line) { text += printable(line).text + '\n'; };
  say(fmt::format("Learned {} from {}{}.", variables(learned.network, learned.updated),
                  cases(learned.rows - learned.skipped_rows),
                  learned.incomplete_rows > 0 ? fmt::format(", {} of them incomplete", learned.incomplete_rows) : ""));
  if (learned.skipped_rows > 0) say(fmt::format("Left out as impossible: {}.", cases(learned.skipped_rows)));
  if (!learned.hidden.empty()) say(fmt::format("Hidden: {}.", variables(learned.network, learned.hidden)));
  if (!learned.estimated.empty()) say(how_estimated(learned, learning));
  if (learned.log10_marginal_likelihood) {
    say(fmt::format("log10 marginal likelihood: {:.4f}", *learned.log10_marginal_likelihood));
  } else {
    say(fmt::format("log10 likelihood of the tables learned: {:.4f}", learned.log10_likelihood));
  }
  for (const Learned::Comparison& rival : learned.comparisons) say(verdict(rival));
  for (const std::string& note : learned.notes) say(note);
  return text;
}

}  // namespace credence::cli
