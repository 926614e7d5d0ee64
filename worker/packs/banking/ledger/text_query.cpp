#include "worker/packs/banking/ledger/text_query.hpp"

#include <algorithm>
#include <iterator>
#include <ranges>
#include <span>

#include "shared/text/ascii.hpp"
#include "worker/packs/banking/formats/values.hpp"

namespace portico::banking {
namespace {

std::vector<std::size_t> rows_of(const NumberSet& parties, const std::vector<Keys>& rows) {
  std::vector<std::size_t> found;
  if (parties.empty()) return found;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (parties.contains(rows[row].party)) found.push_back(row);
  }
  return found;
}

// All are in order.
std::vector<std::size_t> united(std::vector<std::size_t> some, const std::vector<std::size_t>& more) {
  if (more.empty()) return some;
  std::vector<std::size_t> all;
  std::ranges::set_union(some, more, std::back_inserter(all));
  return all;
}

std::vector<std::size_t> items_with_term(const TextColumn& text, std::span<const FoldedText> term) {
  auto items = text.items_with(term.front().view());
  for (const FoldedText& spelling : term.subspan(1)) items = united(std::move(items), text.items_with(spelling.view()));
  return items;
}

NumberSet parties_with_term(const Ledger& ledger, std::span<const FoldedText> term) {
  NumberSet numbers;
  for (std::size_t page = 0; page < ledger.party_pages(); ++page) {
    for (const auto index : items_with_term(*ledger.party_text(page), term)) numbers.add(page * page_parties + index);
  }
  return numbers;
}

}  // namespace

WordSearch::WordSearch(std::string_view query) : query_(query) {
  const auto cleaned = clean_text(query);
  for (const auto word : split(cleaned, ' ')) {
    const FoldedText usual(word);
    const auto plain = FoldedText::without_umlauts(word);
    if (usual.letters().empty()) continue;
    terms_.push_back(usual.letters() == plain.letters() ? std::vector{usual} : std::vector{usual, plain});
  }
  // The longest is likely the rarest, and the others are not looked up where it is missing.
  std::ranges::sort(terms_, std::greater(), [](const auto& term) { return term.front().letters().size(); });
}

std::vector<Hit> WordSearch::page(const TransactionQuery& query, Window window) const {
  const Ledger& ledger = query.ledger();
  std::vector<NumberSet> parties;
  parties.reserve(terms_.size());
  for (const auto& term : terms_) parties.push_back(parties_with_term(ledger, term));
  const auto holders = looks_like_iban(clean_identifier(query_)) ? query.parties_with_iban(query_) : NumberSet();

  Ranking ranking(window);
  query.for_each_segment([&](std::uint32_t segment, const std::vector<Keys>& rows, auto test) {
    const auto text = ledger.text(segment);
    auto hits = united(items_with_term(*text, terms_.front()), rows_of(parties.front(), rows));
    for (std::size_t term = 1; term < terms_.size() && !hits.empty(); ++term) {
      const auto in_text = items_with_term(*text, terms_[term]);
      std::erase_if(hits, [&](std::size_t row) {
        return !parties[term].contains(rows[row].party) && !std::ranges::binary_search(in_text, row);
      });
    }
    for (const auto row : united(std::move(hits), rows_of(holders, rows)) | std::views::reverse) {
      if (test(rows[row])) ranking.offer(0, {segment, static_cast<std::uint32_t>(row)});
    }
    return !ranking.bar();
  });
  return ranking.take();
}

int WordSearch::relevance(FoldedView text) const {
  const auto is_found = [text](const FoldedText& spelling) {
    return find_term(text, spelling.view()) != std::string_view::npos;
  };
  return static_cast<int>(
      std::ranges::count_if(terms_, [&](const auto& term) { return std::ranges::any_of(term, is_found); }));
}

ReferenceMatch::ReferenceMatch(std::string_view query)
    : pattern_(query), matcher_(pattern_.letters()), most_edits_(static_cast<int>(pattern_.letters().size() / 4)) {}

std::vector<Hit> ReferenceMatch::page(const TransactionQuery& query, Window window) {
  const Ledger& ledger = query.ledger();
  const int too_many = most_edits_ + 1;
  NumberSet near_parties;
  std::vector<std::int16_t> party_edits(static_cast<std::size_t>(ledger.manifest().parties),
                                        static_cast<std::int16_t>(too_many));
  for (std::size_t page = 0; page < ledger.party_pages(); ++page) {
    const auto text = ledger.party_text(page);
    for (const auto index : text->items_near(pattern_.letters(), most_edits_)) {
      const auto edits = matcher_.edits((*text)[index], most_edits_);
      if (!edits) continue;
      near_parties.add(page * page_parties + index);
      party_edits[page * page_parties + index] = static_cast<std::int16_t>(*edits);
    }
  }

  Ranking ranking(window);
  const auto bar = [&] { return static_cast<int>(ranking.bar().value_or(too_many)); };
  query.for_each_segment([&](std::uint32_t segment, const std::vector<Keys>& rows, auto test) {
    const auto text = ledger.text(segment);
    for (const auto row :
         united(text->items_near(pattern_.letters(), bar() - 1), rows_of(near_parties, rows)) | std::views::reverse) {
      if (!test(rows[row])) continue;
      const int in_party = party_edits[rows[row].party];
      const int edits = matcher_.edits((*text)[row], std::min(bar(), in_party) - 1).value_or(in_party);
      if (edits < bar()) ranking.offer(edits, {segment, static_cast<std::uint32_t>(row)});
    }
    return bar() > 0;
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
