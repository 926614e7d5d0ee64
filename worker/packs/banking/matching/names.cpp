#include "worker/packs/banking/matching/names.hpp"

#include <algorithm>

#include "shared/sort.hpp"

namespace portico::banking {
namespace {

constexpr std::string_view fillers[]{"ag",   "and",  "bv",  "co", "dr",  "eg",  "ek",  "ev",  "firma", "frau", "gbr",
                                     "gmbh", "herr", "inc", "kg", "llc", "ltd", "mbh", "ohg", "se",    "ug",   "und"};
constexpr std::size_t shortest_cut_name = 16;

// Banks write ü as ue or as u.
std::string without_umlauts(std::string_view word) {
  std::string plain;
  for (const char letter : word) {
    if (letter != 'e' || plain.empty() || !std::string_view("aou").contains(plain.back())) plain += letter;
  }
  return plain;
}

}  // namespace

std::vector<std::string_view> words_of(FoldedView text) {
  std::vector<std::string_view> words;
  for (std::size_t start = 0, at = 1; at <= text.letters.size(); ++at) {
    if (!text.is_boundary(at)) continue;
    words.push_back(text.letters.substr(start, at - start));
    start = at;
  }
  return words;
}

PartyName PartyName::of(std::string_view name) {
  const FoldedText folded(name);
  PartyName made{.letters = without_umlauts(folded.letters())};
  for (const auto word : words_of(folded.view())) {
    if (word.size() > 1 && !std::ranges::contains(fillers, word)) made.words.push_back(without_umlauts(word));
  }
  if (made.words.empty() && !made.letters.empty()) made.words.push_back(made.letters);
  sort_by(made.words);
  return made;
}

bool PartyName::agrees_with(const PartyName& other) const {
  const auto covers = [](const PartyName& longer, const PartyName& shorter) {
    return std::ranges::includes(longer.words, shorter.words) ||
           (shorter.letters.size() >= shortest_cut_name && longer.letters.starts_with(shorter.letters));
  };
  return !words.empty() && !other.words.empty() && (covers(*this, other) || covers(other, *this));
}

}  // namespace portico::banking
