#include "shared/text/search.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "shared/text/ascii.hpp"
#include "shared/text/lanes.hpp"

namespace portico {
namespace {

constexpr std::size_t npos = std::string_view::npos;
constexpr std::size_t word_bits = 64;

bool respects_words(FoldedView text, FoldedView term, std::size_t at) {
  if (text.is_boundary(at) && text.is_boundary(at + term.letters.size())) return true;
  for (std::size_t i = 1; i < term.letters.size(); ++i) {
    if (text.is_boundary(at + i) && !term.is_boundary(i)) return false;
  }
  return true;
}

}  // namespace

// Tests 32 places at once for three of the needle's letters. The C library's search has no SIMD under wasm.
std::size_t find_letters(std::string_view text, std::string_view needle, std::size_t from) {
  const std::size_t last = needle.size() - 1;
  const std::size_t middle = last / 2;
  const Lanes firsts = in_all_lanes(needle[0]);
  const Lanes middles = in_all_lanes(needle[middle]);
  const Lanes lasts = in_all_lanes(needle[last]);
  const auto starts_at = [&](const char* at) {
    return (load_lanes(at) == firsts) & (load_lanes(at + middle) == middles) & (load_lanes(at + last) == lasts);
  };
  constexpr std::size_t step = 2 * sizeof(Lanes);
  if (from + last + step > text.size()) return text.find(needle, from);
  // The last step overlaps the one before it.
  const std::size_t last_from = text.size() - last - step;
  for (; from < last_from + step; from += step) {
    from = std::min(from, last_from);
    const char* const at = text.data() + from;
    const auto lower = starts_at(at);
    const auto upper = starts_at(at + sizeof(Lanes));
    if (lane_bits(lower | upper) == 0) continue;
    for (auto places = lane_bits(lower) | lane_bits(upper) << sizeof(Lanes); places != 0; places &= places - 1) {
      const auto place = static_cast<std::size_t>(std::countr_zero(places));
      // A call of memcmp would cost more than the few letters.
      std::size_t same = 1;
      while (same < last && at[place + same] == needle[same]) ++same;
      if (same >= last) return from + place;
    }
  }
  return npos;
}

std::size_t find_term(FoldedView text, FoldedView term, std::size_t from) {
  for (auto at = find_letters(text.letters, term.letters, from); at != npos;
       at = find_letters(text.letters, term.letters, at + 1)) {
    if (respects_words(text, term, at)) return at;
  }
  return npos;
}

NearMatcher::NearMatcher(std::string_view pattern)
    : pattern_(pattern),
      has_prefix_(!is_digit(pattern.front()) && std::ranges::any_of(pattern, is_digit)),
      column_(pattern.size() + 1) {
  pattern.copy(first_letters_.data(), first_letters_.size());
  for (std::size_t i = 0; i < std::min(pattern.size(), word_bits); ++i) {
    positions_[static_cast<unsigned char>(pattern[i])] |= std::uint64_t{1} << i;
  }
}

std::optional<int> NearMatcher::edits(FoldedView text, int most) {
  if (most < 0 || lower_bound(text.letters) > most) return std::nullopt;
  const int count = exact(text);
  return count <= most ? std::optional(count) : std::nullopt;
}

bool NearMatcher::may_start_at(std::string_view letters, std::ptrdiff_t start, int most) const {
  const auto from = static_cast<std::size_t>(std::max<std::ptrdiff_t>(start - most, 0));
  const auto leeway = 2 * static_cast<std::size_t>(most);
  // A letter that no edit touches has moved by at most that many places, which a few comparisons rule out mostly.
  if (start >= most && from + leeway + sizeof(Lanes) <= letters.size()) {
    const Lanes wanted = load_lanes(first_letters_.data());
    auto found = wanted == 0;
    for (std::size_t shift = 0; shift <= leeway; ++shift) found |= load_lanes(&letters[from + shift]) == wanted;
    if (std::popcount(lane_bits(~found)) > most) return false;
  }
  return lower_bound(letters.substr(from, pattern_.size() + leeway)) <= most;
}

// Myers's bit-parallel search, which knows nothing of words. It rules out nearly every text at a few steps a letter.
int NearMatcher::lower_bound(std::string_view letters) const {
  const auto top = std::min(pattern_.size(), word_bits) - 1;
  std::uint64_t rising = ~std::uint64_t{0};
  std::uint64_t falling = 0;
  int here = static_cast<int>(top) + 1;
  int least = here;
  for (const char letter : letters) {
    const auto equal = positions_[static_cast<unsigned char>(letter)] | falling;
    const auto diagonal = (((equal & rising) + rising) ^ rising) | equal;
    const auto more = falling | ~(diagonal | rising);
    const auto fewer = rising & diagonal;
    here += static_cast<int>((more >> top) & 1U) - static_cast<int>((fewer >> top) & 1U);
    least = std::min(least, here);
    falling = (more << 1U) & diagonal;
    rising = (fewer << 1U) | ~((more << 1U) | diagonal);
  }
  return least;
}

int NearMatcher::exact(FoldedView text) {
  std::iota(column_.begin(), column_.end(), 0);
  int least = column_.back();
  for (std::size_t at = 0; at < text.letters.size(); ++at) {
    if (text.letters[at] == FoldedText::field_end) {
      std::iota(column_.begin(), column_.end(), 0);
      continue;
    }
    const int inside_word = text.is_boundary(at + 1) ? 0 : 1;
    const bool after_word =
        has_prefix_ && at >= 2 && !is_digit(text.letters[at]) && !text.is_boundary(at) && !text.is_boundary(at - 1);
    int diagonal = std::exchange(column_[0], after_word ? 0 : inside_word);
    for (std::size_t i = 1; i < column_.size(); ++i) {
      const int replaced = diagonal + (pattern_[i - 1] == text.letters[at] ? 0 : 1);
      diagonal = std::exchange(column_[i], std::min({replaced, column_[i] + 1, column_[i - 1] + 1}));
    }
    least = std::min(least, column_.back() + inside_word);
  }
  return least;
}

}  // namespace portico
