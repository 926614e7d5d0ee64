#include "worker/packs/banking/ledger/text_query.hpp"

#include <algorithm>
#include <ranges>

#include "shared/text/ascii.hpp"
#include "worker/packs/banking/formats/values.hpp"

namespace portico::banking {
namespace {

NumberSet parties_with_term(const Ledger& ledger, const FoldedText& term) {
  NumberSet numbers;
  for (std::size_t page = 0; page < ledger.party_pages(); ++page) {
    for (const auto index : ledger.party_text(page)->items_with(term.view())) numbers.add(page * page_parties + index);
  }
  return numbers;
}

}  // namespace

WordSearch::WordSearch(std::string_view query) : query_(query) {
  const auto cleaned = clean_text(query);
  for (const auto word : split(cleaned, ' ')) {
    if (FoldedText term(word); !term.letters().empty()) terms_.push_back(std::move(term));
  }
}

std::vector<Hit> WordSearch::page(const TransactionQuery& query, Window window) const {
  const Ledger& ledger = query.ledger();
  std::vector<NumberSet> parties;
  parties.reserve(terms_.size());
  for (const auto& term : terms_) parties.push_back(parties_with_term(ledger, term));
  const auto holders = looks_like_iban(clean_identifier(query_)) ? query.parties_with_iban(query_) : NumberSet();

  Ranking ranking(window);
  std::vector<std::uint8_t> found;
  query.for_each_segment([&](std::uint32_t segment, const std::vector<Keys>& rows, auto test) {
    // Counts each row's terms, for as long as it has had them all.
    found.assign(rows.size(), 0);
    const auto text = ledger.text(segment);
    for (std::size_t term = 0; term < terms_.size(); ++term) {
      for (const auto row : text->items_with(terms_[term].view())) {
        if (found[row] == term) ++found[row];
      }
      bool any_left = false;
      for (std::size_t row = 0; row < rows.size(); ++row) {
        if (found[row] == term && parties[term].contains(rows[row].party)) ++found[row];
        any_left |= found[row] > term;
      }
      if (!any_left) break;
    }
    for (auto row = static_cast<std::uint32_t>(rows.size()); row-- > 0;) {
      if ((found[row] == terms_.size() || holders.contains(rows[row].party)) && test(rows[row]))
        ranking.offer(0, {segment, row});
    }
    return !ranking.bar();
  });
  return ranking.take();
}

int WordSearch::relevance(FoldedView text) const {
  const auto is_found = [text](const FoldedText& term) {
    return find_term(text, term.view()) != std::string_view::npos;
  };
  return static_cast<int>(std::ranges::count_if(terms_, is_found));
}

ReferenceMatch::ReferenceMatch(std::string_view query)
    : pattern_(query), matcher_(pattern_.letters()), most_edits_(static_cast<int>(pattern_.letters().size() / 4)) {}

std::vector<Hit> ReferenceMatch::page(const TransactionQuery& query, Window window) {
  constexpr std::int16_t not_measured = -1;
  const Ledger& ledger = query.ledger();
  const int too_many = most_edits_ + 1;
  std::vector<std::int16_t> party_edits(static_cast<std::size_t>(ledger.manifest().parties), not_measured);
  const auto edits_of_party = [&](std::uint32_t party) {
    if (party_edits[party] == not_measured) {
      const auto edits = matcher_.edits((*ledger.party_text(party / page_parties))[party % page_parties], most_edits_);
      party_edits[party] = static_cast<std::int16_t>(edits.value_or(too_many));
    }
    return int{party_edits[party]};
  };

  Ranking ranking(window);
  query.for_each_segment([&](std::uint32_t segment, const std::vector<Keys>& rows, auto test) {
    const auto text = ledger.text(segment);
    for (auto row = static_cast<std::uint32_t>(rows.size()); row-- > 0;) {
      if (!test(rows[row])) continue;
      const auto bar = static_cast<int>(ranking.bar().value_or(too_many));
      const int in_party = edits_of_party(rows[row].party);
      const int edits = matcher_.edits((*text)[row], std::min(bar, in_party) - 1).value_or(in_party);
      if (edits < bar) ranking.offer(edits, {segment, row});
    }
    return ranking.bar() != 0;
  });
  return ranking.take();
}

int ReferenceMatch::relevance(FoldedView text) {
  return most_edits_ + 1 - matcher_.edits(text, most_edits_).value_or(most_edits_ + 1);
}

Money ReferenceMatch::score(std::int64_t edits) const {
  return {edits == 0 ? 1000 : 900 - 1200 * edits / std::ssize(pattern_.letters()), 3};
}

}  // namespace portico::banking
