#include "shared/text/search.hpp"

#include <random>

#include <doctest/doctest.h>

#include "shared/store/text_column.hpp"
#include "tests/support/text_model.hpp"

namespace portico::testing {
namespace {

// Few letters, so that near misses are everywhere.
std::string random_text(std::mt19937& dice, std::size_t most) {
  constexpr std::string_view alphabet = "aaabbAc1112 -";
  std::string text(1 + dice() % most, ' ');
  for (char& letter : text) letter = alphabet[dice() % alphabet.size()];
  return text;
}

struct Items {
  std::vector<std::vector<std::string>> fields;
  std::optional<TextColumn> column;

  Items(std::mt19937& dice, std::size_t count, std::size_t longest_field) : fields(count) {
    TextColumn::Builder builder;
    for (auto& item : fields) {
      for (auto left = dice() % 4; left > 0; --left)
        builder.add_field(item.emplace_back(random_text(dice, longest_field)));
      builder.end_item();
    }
    column = TextColumn::decode(builder.encode());
  }

  // A piece of some field, with up to three letters mistyped.
  std::string query(std::mt19937& dice, std::size_t longest) const {
    const auto& item = fields[dice() % fields.size()];
    auto text = item.empty() ? random_text(dice, longest) : item.front();
    text = text.substr(dice() % (text.size() / 3 + 1), 1 + dice() % longest);
    for (auto left = dice() % 4; left > 0; --left) text[dice() % text.size()] = random_text(dice, 1).front();
    return TextModel(text).letters.empty() ? "a" : text;
  }
};

TEST_CASE("text is compared without case, accents, punctuation or the spelling of umlauts") {
  CHECK(FoldedText("RE-2026-1042").letters() == FoldedText("re 2026 10 42").letters());
  CHECK(FoldedText("MÜLLER Straße").letters() == "muellerstrasse");
  CHECK(FoldedText("Mu\u0308ller").letters() == "mueller");
  CHECK(FoldedText("Crème Łódź ﬁn Søren Ⅳ").letters() == "cremelodzfinsoreniv");
  CHECK(FoldedText("Оплата €").letters() == "оплата");
  CHECK(FoldedText("a\xff\xc3").letters() == "a");
}

TEST_CASE("a reference that a bank glued to the word before it is still exact, but a longer prefix is not") {
  NearMatcher matcher("re20261042");
  CHECK(matcher.edits(FoldedText("RECHNUNGRE-2026-1042").view(), 2) == 0);
  CHECK(matcher.edits(FoldedText("GRE-2026-1042").view(), 2) == 1);
  CHECK(NearMatcher("berg").edits(FoldedText("Nürnberg").view(), 1) == 1);
}

TEST_CASE("a term is found in the same items as by looking at every place") {
  std::mt19937 dice(7);
  // Enough text for the column to build its index after the first rounds.
  const Items items(dice, 700, 40);
  std::size_t hits = 0;
  for (int round = 0; round < 60; ++round) {
    const auto query = items.query(dice, round % 10 == 0 ? 30 : 7);
    const TextModel term(query);
    std::vector<std::size_t> expected;
    for (std::size_t item = 0; item < items.fields.size(); ++item) {
      const auto has_term = [&](const std::string& field) { return TextModel(field).has(term); };
      if (std::ranges::any_of(items.fields[item], has_term)) expected.push_back(item);
    }
    hits += expected.size();
    CHECK_MESSAGE(items.column->items_with(FoldedText(query).view()) == expected, query);
  }
  CHECK(hits > 1000);
}

TEST_CASE("a near match counts the same edits as the full table, also for patterns longer than a machine word") {
  std::mt19937 dice(11);
  for (const std::size_t longest : {12UZ, 40UZ, 130UZ}) {
    const Items items(dice, 12, longest + 20);
    int hits = 0;
    for (int round = 0; round < 100; ++round) {
      const auto pattern = TextModel(items.query(dice, longest)).letters;
      NearMatcher matcher(pattern);
      for (std::size_t item = 0; item < items.fields.size(); ++item) {
        auto least = static_cast<int>(pattern.size());
        for (const auto& field : items.fields[item]) least = std::min(least, TextModel(field).edits(pattern));
        // Callers allow at most a quarter of the letters.
        const int most = static_cast<int>(dice() % (pattern.size() / 4 + 2)) - 1;
        hits += least <= most ? 1 : 0;
        CHECK_MESSAGE(matcher.edits((*items.column)[item], most).value_or(-1) == (least <= most ? least : -1), pattern);
      }
    }
    CHECK(hits > 10);
  }
}

}  // namespace
}  // namespace portico::testing
