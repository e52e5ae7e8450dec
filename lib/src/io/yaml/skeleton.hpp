#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "io/yaml/document.hpp"

namespace credence::detail::yaml {

/// A YAML text with its bulk lifted out, since yaml-cpp's scanner spends as long on a character as reading a table
/// spends on a number. The bulk is of two kinds, which need no YAML parser: one-line lists of simple words, which leave
/// `[]` behind, and a `|` block's lines after the first.
///
/// Lifting knows no context, so it may take something that only looks like bulk, say from inside a description. The
/// result therefore counts only if yaml-cpp then finds a list or block at each place that something was lifted from.
struct Skeleton {
  struct Piece {
    /// The place of the `[` or `|` in `text`.
    std::size_t place;
    /// The whole list, or all the block's lines with their indentation.
    std::string_view original;
  };

  std::string text;
  std::vector<Piece> pieces;
  /// For each block: its first line in `text`, and how many lines have been lifted up to its end.
  std::vector<std::pair<Line, Line>> lifted_lines;

  /// The line in the file of a line of `text`.
  Line original_line(Line line) const;
};

Skeleton lift_bulk(std::string_view text);

/// The nodes of a list that was lifted. `stack` is room to work in, and is left as it was.
Node read_lifted_list(std::string_view list, Line line, std::vector<Node>& stack, std::pmr::memory_resource& memory);

/// Moves the nodes of `stack` from `first` on into `memory`.
std::span<const Node> store(std::vector<Node>& stack, std::size_t first, std::pmr::memory_resource& memory);

}  // namespace credence::detail::yaml
