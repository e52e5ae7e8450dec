#include "system/buffer.hpp"

#include <fmt/core.h>
#include <sys/mman.h>

#include "credence/error.hpp"

namespace credence::detail {

void Buffer::reserve(std::size_t bytes) {
  if (bytes <= bytes_) return;
  constexpr std::size_t huge_page = 2 << 20;
  const std::size_t alignment = bytes >= huge_page ? huge_page : 64;
  const std::size_t rounded = (bytes + alignment - 1) / alignment * alignment;
  data_.reset();
  data_.reset(std::aligned_alloc(alignment, rounded));
  bytes_ = data_ ? rounded : 0;
  if (!data_) throw TooCostly(fmt::format("the system refused {} MiB of memory; give a lower --memory", bytes >> 20));
  if (alignment == huge_page) madvise(data_.get(), bytes / huge_page * huge_page, MADV_HUGEPAGE);
}

}  // namespace credence::detail
