#pragma once

#include <string_view>

namespace credence::detail {

bool is_utf8(std::string_view text);

}  // namespace credence::detail
