#include "model/utf8.hpp"

#include <boost/locale/utf.hpp>

#include <cstdint>
#include <cstring>

namespace credence::detail {

bool is_utf8(std::string_view text) {
  namespace utf = boost::locale::utf;
  const char* at = text.data();
  const char* const end = at + text.size();
  while (at != end) {
    std::uint64_t eight = 0x80;
    if (end - at >= 8) std::memcpy(&eight, at, 8);
    if ((eight & 0x8080808080808080) == 0) {
      at += 8;
    } else if (const utf::code_point c = utf::utf_traits<char>::decode(at, end);
               c == utf::illegal || c == utf::incomplete) {
      return false;
    }
  }
  return true;
}

}  // namespace credence::detail
