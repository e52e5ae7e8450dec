#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>

namespace credence::detail {

/// Uninitialised memory on a cache line, in huge pages if it is large. It only grows, and forgets its content then.
class Buffer {
 public:
  /// Throws TooCostly if the system refuses.
  void reserve(std::size_t bytes);

  template <class T>
  T* as() const {
    return static_cast<T*>(data_.get());
  }

 private:
  struct Free {
    void operator()(void* data) const { std::free(data); }
  };
  std::unique_ptr<void, Free> data_;
  std::size_t bytes_ = 0;
};

}  // namespace credence::detail
