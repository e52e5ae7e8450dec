#pragma once

#include <memory_resource>
#include <span>
#include <string>
#include <string_view>

#include "io/source.hpp"

namespace credence::detail::yaml {

inline constexpr std::size_t deepest_nesting = 64;

/// A scalar, list or mapping. Scalars are text as written: YAML's null, true and 01 mean nothing special.
class Node {
 public:
  enum class Kind : std::uint8_t { plain, quoted, block, list, map };

  Node() = default;
  Node(Kind kind, Line line, std::string_view text)
      : data_(text.data()), size_(static_cast<std::uint32_t>(text.size())), line_(line), kind_(kind) {}
  Node(Kind kind, Line line, std::span<const Node> items)
      : data_(items.data()), size_(static_cast<std::uint32_t>(items.size())), line_(line), kind_(kind) {}

  Kind kind() const { return kind_; }
  Line line() const { return line_; }
  bool is_scalar() const { return kind_ < Kind::list; }
  bool is_list() const { return kind_ == Kind::list; }
  bool is_map() const { return kind_ == Kind::map; }
  /// A key with nothing after it.
  bool is_blank() const { return kind_ == Kind::plain && size_ == 0; }

  std::string_view text() const {
    return is_scalar() ? std::string_view(static_cast<const char*>(data_), size_) : std::string_view();
  }
  /// A list's items, or a mapping's keys and values in turn. Keys are scalars.
  std::span<const Node> items() const {
    return is_scalar() ? std::span<const Node>() : std::span(static_cast<const Node*>(data_), size_);
  }

  /// Calls `visit(key, value)` for each entry of a mapping.
  template <class Visit>
  void for_each_entry(Visit visit) const {
    for (std::size_t i = 0; i + 1 < items().size(); i += 2) visit(items()[i], items()[i + 1]);
  }

 private:
  const void* data_ = nullptr;
  std::uint32_t size_ = 0;
  Line line_ = 0;
  Kind kind_ = Kind::plain;
};

/// The one document of a YAML file, with aliases and merge keys resolved. Its text lives as long as the source.
class Document {
 public:
  /// `lift` is off only to test that lifting (see skeleton.hpp) changes nothing.
  explicit Document(Source& source, bool lift = true);

  const Node& root() const { return root_; }

 private:
  std::pmr::monotonic_buffer_resource nodes_;
  Node root_;
};

/// Text that YAML reads back as it is, in block and flow style alike; quoted only where it must be.
std::string scalar(std::string_view text);

/// YAML allows a key of over 1024 characters, escapes included, only after a '?'.
inline bool is_long_key(std::string_view text) { return text.size() > 160; }

/// The node on one line. What was quoted stays quoted, so that its type is kept for other programs.
std::string to_flow(const Node& node);

}  // namespace credence::detail::yaml
