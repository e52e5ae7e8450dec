#pragma once

#include <string_view>

#include "credence/event.hpp"
#include "query/engine.hpp"

// What the questions about an answer share.

namespace credence::detail {

/// Two weights that differ by a smaller share than this differ by rounding alone.
inline constexpr double rounding = 1e-12;

/// `part / whole`, which rounding does not take above 1.
Probability share_of(Wide part, Wide whole);

/// P(target, evidence) and P(not target, evidence).
struct Odds {
  Wide yes, no;

  Wide total() const { return yes + no; }
  Probability probability() const { return share_of(yes, total()); }
};

double log10_of_evidence(Wide weight, const Context& context);

/// Throws InputError unless the network has the target.
void check_target(const Network& network, Target target);
/// The same, and unless the target names a state.
void check_event(const Network& network, Target target);

/// A weight of 1 for the target's state if it `holds`, and else for each other state.
Likelihood indicator(const Network& network, Target target, bool holds);
/// The context with the further finding that the target holds, or does not.
Context narrowed(Context context, Target target, bool holds);

/// The interventions alone.
Evidence interventions(const Evidence& evidence);

/// The options for run `index` of `runs`, which report progress as that part of the whole.
Options for_run(const Options& options, std::size_t index, std::size_t runs);

}  // namespace credence::detail
