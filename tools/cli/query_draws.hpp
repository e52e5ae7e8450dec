#pragma once

#include "question.hpp"

// The modes of `query` that draw random numbers.

namespace credence::cli {

inline constexpr Parameter interval_option{"--interval", "LEVEL",
                                           "Credible intervals, such as 0.95, for a network with counts"};
Parameters interval_settings();
void answer_intervals(const Question& question, const Arguments& arguments);

inline constexpr Parameter method_option{"--method", "gibbs|weighting",
                                         "Approximate the answer by Gibbs sampling or likelihood weighting"};
Parameters method_settings();
void answer_approximately(const Question& question, const Arguments& arguments);

}  // namespace credence::cli
