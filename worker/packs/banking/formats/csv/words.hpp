#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

#include "shared/text/ascii.hpp"
#include "shared/text/fold.hpp"

namespace portico::banking::csv {

// A column's name or a label as it is compared: `Gläubiger-ID:` is `glaeubigerid`. Empty for a long text.
[[nodiscard]] inline std::string key_of(std::string_view label) {
  constexpr std::size_t longest = 480;
  return label.size() > longest ? "" : FoldedText(label).letters();
}

[[nodiscard]] constexpr bool has_digit(std::string_view text) { return std::ranges::any_of(text, is_digit); }

// Nothing, or the hyphens that stand for it.
[[nodiscard]] constexpr bool is_void(std::string_view cell) {
  return cell.find_first_not_of('-') == std::string_view::npos;
}

// Where the word stands in a list separated by spaces, or `npos`.
[[nodiscard]] constexpr std::size_t rank_among(std::string_view word, std::string_view list) {
  if (word.empty() || word.contains(' ')) return std::string_view::npos;
  for (std::size_t at = list.find(word); at != std::string_view::npos; at = list.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' ')) return at;
  }
  return std::string_view::npos;
}

[[nodiscard]] constexpr bool is_among(std::string_view word, std::string_view list) {
  return rank_among(word, list) != std::string_view::npos;
}

}  // namespace portico::banking::csv
