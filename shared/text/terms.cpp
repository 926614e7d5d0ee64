#include "shared/text/terms.hpp"

#include <algorithm>

#include <runtime/api.h>
#include <stem_UTF_8_english.h>
#include <stem_UTF_8_german2.h>

#include "shared/text/ascii.hpp"
#include "shared/text/concat.hpp"
#include "shared/text/fold.hpp"
#include "shared/text/utf8.hpp"

namespace portico {
namespace {

constexpr std::size_t longest_term = 40;
constexpr std::size_t shortest_kin = 4;

constexpr std::string_view filler_words =
    " a about all an and any are as at be by can could do does for from has have how i if in into is it me must my not "
    "of on or our please should that the their there this to us was we what when where which who why will with would "
    "you your "
    "alle als am an auf aus bei bitte darf das dass dem den der des die du ein eine einem einen einer eines er es fuer "
    "gibt habe haben hat ich im ist kann koennen machen man mein meine mich mir mit muessen muss nach nicht oder sich "
    "sie sind soll tun ueber um und uns unser unsere unserem unseren vom von wann warum was welche welcher wenn wer "
    "werden wie wir wird wo zu zum zur ";

std::vector<std::string> folded_words(std::string_view text) {
  const FoldedText folded(text);
  const auto view = folded.view();
  std::vector<std::string> words;
  for (std::size_t start = 0, end = 1; end <= view.letters.size(); ++end) {
    if (!view.is_boundary(end)) continue;
    words.emplace_back(utf8_prefix(view.letters.substr(start, end - start), longest_term));
    start = end;
  }
  return words;
}

void apply(SN_env* stemmer, int (*stem)(SN_env*), std::string& word) {
  SN_set_current(stemmer, static_cast<int>(word.size()), reinterpret_cast<const symbol*>(word.data()));
  if (stem(stemmer) >= 0) word.assign(reinterpret_cast<const char*>(stemmer->p), static_cast<std::size_t>(stemmer->l));
}

// Each stemmer can lay bare an ending for the other: `Preise` becomes `preis`, which must end up as `Preis` does.
void cut_to_stem(std::string& word) {
  static SN_env* const english = english_UTF_8_create_env();
  static SN_env* const german = german2_UTF_8_create_env();
  for (std::size_t before = 0; word.size() > 3 && word.size() != before;) {
    before = word.size();
    apply(english, &english_UTF_8_stem, word);
    apply(german, &german2_UTF_8_stem, word);
  }
}

// A letter too many, too few or wrong, or two swapped.
bool is_one_slip_apart(std::string_view a, std::string_view b) {
  for (; !a.empty() && b.starts_with(a.front()); b.remove_prefix(1)) a.remove_prefix(1);
  for (; !a.empty() && b.ends_with(a.back()); b.remove_suffix(1)) a.remove_suffix(1);
  return std::max(a.size(), b.size()) == 1 || (a.size() == 2 && b.size() == 2 && a[0] == b[1] && a[1] == b[0]);
}

}  // namespace

std::vector<std::string> terms_of(std::string_view text) {
  auto words = folded_words(text);
  std::ranges::for_each(words, cut_to_stem);
  return words;
}

std::vector<std::string> telling_terms_of(std::string_view text) {
  auto words = folded_words(text);
  const auto is_filler = [](const std::string& word) { return filler_words.contains(concat(' ', word, ' ')); };
  if (!std::ranges::all_of(words, is_filler)) std::erase_if(words, is_filler);
  std::vector<std::string> terms;
  for (auto& word : words) {
    cut_to_stem(word);
    if (!std::ranges::contains(terms, word)) terms.push_back(std::move(word));
  }
  return terms;
}

float likeness(std::string_view a, std::string_view b) {
  if (a.size() < 2 || b.size() < 2) return 0;
  // The first and the last two letters count as pieces too.
  int shared = (a.starts_with(b.substr(0, 2)) ? 1 : 0) + (a.ends_with(b.substr(b.size() - 2)) ? 1 : 0);
  for (std::size_t at = 0; at + 3 <= a.size(); ++at) shared += b.contains(a.substr(at, 3)) ? 1 : 0;
  return std::min(1.0F, static_cast<float>(2 * shared) / static_cast<float>(a.size() + b.size()));
}

float share_as_part(std::string_view compound, std::string_view part) {
  constexpr std::size_t shortest_rest = 3;
  if (part.size() < shortest_kin || part.size() + shortest_rest > compound.size()) return 0;
  const bool is_part = compound.starts_with(part) || compound.ends_with(part);
  return is_part ? static_cast<float>(part.size()) / static_cast<float>(compound.size()) : 0;
}

float kinship(std::string_view sought, std::string_view found) {
  constexpr float least_likeness = 0.5F;
  if (sought.size() < shortest_kin || found.size() < shortest_kin) return 0;
  if (is_one_slip_apart(sought, found)) return 1;
  if (const float share = share_as_part(sought, found); share > 0) return share;
  const float alike = likeness(sought, found);
  return alike < least_likeness ? 0 : alike;
}

std::string snippet(std::string_view text, const std::vector<std::string>& terms, std::size_t bytes) {
  constexpr std::size_t words_before = 5;
  // Folding each word of a long text would cost more than the search did.
  constexpr std::size_t most_searched_bytes = 6000;
  const auto searched = utf8_prefix(text, most_searched_bytes);
  std::string line(searched);
  std::ranges::replace_if(line, is_space, ' ');
  const auto words = split(line, ' ');
  auto found = words.size();
  float best = 0;
  for (std::size_t at = 0; at < words.size() && best < 2; ++at) {
    const auto plain = FoldedText::without_umlauts(words[at]);
    for (const auto& term : terms) {
      const float fit = plain.letters().contains(term) ? 2 : kinship(term, plain.letters());
      if (fit > best) found = at;
      best = std::max(best, fit);
    }
  }

  auto at = found == words.size() ? 0 : found - std::min(found, words_before);
  std::string out = at == 0 ? "" : "…";
  for (; at < words.size() && out.size() < bytes; ++at) {
    out += concat(out.empty() ? "" : " ", utf8_prefix(words[at], bytes));
  }
  return at == words.size() && searched.size() == text.size() ? out : out + " …";
}

}  // namespace portico
