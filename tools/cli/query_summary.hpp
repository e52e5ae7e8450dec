#pragma once

#include "credence/numeric.hpp"
#include "question.hpp"

namespace credence::cli {

/// Whether people are better served by its summary than by a row per state.
bool too_many_rows(const Variable& variable);

/// For people: a row for each variable that was declared numeric or has too many rows.
void say_summaries(Output& output, const Question& question, const Posterior& posterior, bool after_table);

/// The mode of `query` that --summary, or any of its settings, asks for.
inline constexpr Parameter summary_flag{.name = "--summary", .help = "Give means, standard deviations and quantiles"};
Parameters summary_settings();
void answer_summaries(const Question& question, const Arguments& arguments);

}  // namespace credence::cli
