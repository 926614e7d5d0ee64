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

constexpr std::string_view filler_words =
    " a about all an and any are as at be by can do does for from has have how i in into is it me my of on or our "
    "please that the their this to us was we what when where which who will with you your "
    "alle als am an auf aus bei bitte das dass dem den der des die du ein eine einem einen einer eines er es fuer hat "
    "ich im ist mein meine mich mir mit nach oder sich sie sind ueber um und uns unser unsere unserem unseren vom von "
    "wann was welche welcher wer wie wir wird wo zu zum zur ";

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

std::string snippet(std::string_view text, const std::vector<std::string>& terms, std::size_t bytes) {
  constexpr std::size_t words_before = 5;
  std::string line(text);
  std::ranges::replace_if(line, is_space, ' ');
  const auto words = split(line, ' ');
  const auto has_a_term = [&terms](std::string_view word) {
    const auto plain = FoldedText::without_umlauts(word);
    return std::ranges::any_of(terms, [&plain](const auto& term) { return plain.letters().contains(term); });
  };
  const auto found = static_cast<std::size_t>(std::ranges::find_if(words, has_a_term) - words.begin());

  auto at = found == words.size() ? 0 : found - std::min(found, words_before);
  std::string out = at == 0 ? "" : "…";
  for (; at < words.size() && out.size() < bytes; ++at) {
    out += concat(out.empty() ? "" : " ", utf8_prefix(words[at], bytes));
  }
  return at == words.size() ? out : out + " …";
}

}  // namespace portico
