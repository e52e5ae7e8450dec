#pragma once

#include "credence/learn.hpp"
#include "output.hpp"

namespace credence::cli {

/// What was learned and how, in lines for people.
std::string describe(const Learned& learned, const LearnOptions& learning);

}  // namespace credence::cli
