#pragma once

#include <map>
#include <string_view>

namespace credence::viewer {

/// The files of page/, built in: the text for "/main.js" and so on.
std::map<std::string_view, std::string_view> assets();

}  // namespace credence::viewer
