#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "shared/text/ascii.hpp"

namespace portico::testing {

// The rules of search and match for one field of ASCII text, written to be plainly right instead of fast.
struct TextModel {
  std::string letters;
  // For each letter and for the end: whether a word starts or ends there.
  std::vector<char> boundary;

  explicit TextModel(std::string_view text) {
    char before = ' ';
    for (const char letter : text) {
      if (is_alphanumeric(letter)) {
        letters += to_lower(letter);
        boundary.push_back(static_cast<char>(!is_alphanumeric(before) || is_digit(before) != is_digit(letter)));
      }
      before = letter;
    }
    boundary.push_back(1);
  }

  [[nodiscard]] bool has(const TextModel& term) const {
    for (auto at = letters.find(term.letters); at != std::string::npos; at = letters.find(term.letters, at + 1)) {
      bool same_gaps = true;
      for (std::size_t i = 1; i < term.letters.size(); ++i) same_gaps &= boundary[at + i] <= term.boundary[i];
      if (same_gaps || (boundary[at] != 0 && boundary[at + term.letters.size()] != 0)) return true;
    }
    return false;
  }

  // The least edit distance from the pattern to any stretch of letters, and one more for each end inside a word.
  [[nodiscard]] int edits(std::string_view pattern) const {
    std::vector<int> above(boundary.size());
    for (std::size_t at = 0; at < above.size(); ++at) above[at] = 1 - boundary[at];
    const auto is_digit = [](char letter) { return letter >= '0' && letter <= '9'; };
    for (std::size_t at = 3; at < above.size() && !is_digit(pattern[0]) && std::ranges::any_of(pattern, is_digit);
         ++at) {
      if (boundary[at - 1] == 0 && boundary[at - 2] == 0 && !is_digit(letters[at - 1])) above[at] = 0;
    }
    for (const char wanted : pattern) {
      std::vector<int> row(above.size(), above[0] + 1);
      for (std::size_t at = 1; at < row.size(); ++at) {
        row[at] = std::min(std::min(above[at], row[at - 1]) + 1, above[at - 1] + (letters[at - 1] == wanted ? 0 : 1));
      }
      above = std::move(row);
    }
    for (std::size_t at = 0; at < above.size(); ++at) above[at] += 1 - boundary[at];
    return std::ranges::min(above);
  }
};

}  // namespace portico::testing
