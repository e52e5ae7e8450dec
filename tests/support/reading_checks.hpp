#pragma once

#include <string>

namespace credence::testing {

/// What must hold for any text at all: it is refused with an InputError, or gives a network that survives the writers.
/// Throws otherwise. Returns whether it gave a network.
bool check_reading(const std::string& text, const std::string& format);

}  // namespace credence::testing
