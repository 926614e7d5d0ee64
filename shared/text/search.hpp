#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "shared/text/fold.hpp"

namespace portico {

// As `std::string_view::find`, for a needle that is not empty.
[[nodiscard]] std::size_t find_letters(std::string_view text, std::string_view needle, std::size_t from);

// Where `term` next stands in `text`, or npos. It may be part of a word. It may run over a gap between words only
// where it has one itself, or if it is whole words: `otto` is in `Lotto` and `Ot to`, but not in `Boot Tom`.
[[nodiscard]] std::size_t find_term(FoldedView text, FoldedView term, std::size_t from = 0);

// Measures how nearly a pattern stands in a text as whole words: each wrong, missing or extra letter is one edit, and
// so is starting or ending inside a word. But banks join lines without a space, so a reference such as `RE-1042` may
// follow three or more letters freely, as in `RechnungRE-1042`.
class NearMatcher {
 public:
  // `pattern` is folded letters, not empty, and must outlive the matcher.
  explicit NearMatcher(std::string_view pattern);

  // Empty if that takes more than `most` edits.
  [[nodiscard]] std::optional<int> edits(FoldedView text, int most);

  // False only if it takes more than `most` edits for the pattern to stand within as many places of `start`.
  [[nodiscard]] bool may_start_at(std::string_view letters, std::ptrdiff_t start, int most) const;
  [[nodiscard]] std::string_view pattern() const { return pattern_; }

 private:
  [[nodiscard]] int lower_bound(std::string_view letters) const;
  [[nodiscard]] int exact(FoldedView text);

  std::string_view pattern_;
  // It starts with letters and has digits.
  bool has_prefix_;
  // Padded with zeros.
  std::array<char, 16> first_letters_{};
  // For each byte, where it stands among the pattern's first 64.
  std::array<std::uint64_t, 256> positions_{};
  std::vector<int> column_;
};

}  // namespace portico
