#include "worker/packs/banking/ledger/text_query.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <ranges>
#include <span>

#include "shared/text/ascii.hpp"
#include "worker/packs/banking/formats/values.hpp"

namespace portico::banking {
namespace {

// It reads the keys only if there is a party to look for.
std::vector<std::size_t> rows_of(const NumberSet& parties, const Ledger& ledger, std::size_t segment) {
  std::vector<std::size_t> found;
  if (parties.empty()) return found;
  const auto keys = ledger.keys(segment);
  const auto is_wanted = [&parties](std::uint32_t party) { return parties.contains(party); };
  const auto end = keys->parties.end();
  for (auto at = keys->parties.begin(); (at = std::find_if(at, end, is_wanted)) != end; ++at) {
    found.push_back(static_cast<std::size_t>(at - keys->parties.begin()));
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

std::vector<std::size_t> items_with_term(const TextColumn& text, std::span<const FoldedText> term,
                                         TextColumn::Groups among = TextColumn::all_groups) {
  auto items = text.items_with(term.front().view(), among);
  for (const FoldedText& spelling : term.subspan(1)) {
    items = united(std::move(items), text.items_with(spelling.view(), among));
  }
  return items;
}

bool has_term(FoldedView text, std::span<const FoldedText> term) {
  const auto is_found = [text](const FoldedText& spelling) {
    return find_term(text, spelling.view()) != std::string_view::npos;
  };
  return std::ranges::any_of(term, is_found);
}

void add_parties_with_all(std::span<const std::vector<FoldedText>> terms, const Ledger& ledger, NumberSet& parties) {
  for (std::size_t page = 0; page < ledger.party_pages(); ++page) {
    const auto text = ledger.party_text(page);
    const auto others = terms.subspan(1);
    auto among = TextColumn::all_groups;
    for (const auto& term : others) {
      TextColumn::Groups with_term = 0;
      for (const FoldedText& spelling : term) with_term |= text->groups_with(spelling.letters());
      among &= with_term;
    }
    for (const auto index : items_with_term(*text, terms.front(), among)) {
      const auto is_found = [&](const auto& term) { return has_term((*text)[index], term); };
      if (std::ranges::all_of(others, is_found)) parties.add(page * page_parties + index);
    }
  }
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
}

std::vector<Hit> WordSearch::page(const TransactionQuery& query, Window window) const {
  const Ledger& ledger = query.ledger();
  // These need nothing of a row's own text.
  auto named = looks_like_iban(clean_identifier(query_)) ? query.parties_with_iban(query_) : NumberSet();
  add_parties_with_all(terms_, ledger, named);
  // Needed only once a row has some of the words in its own text, and lacks others.
  std::vector<std::optional<NumberSet>> parties(terms_.size());
  const auto parties_with = [&](std::size_t term) -> const NumberSet& {
    if (!parties[term]) add_parties_with_all({&terms_[term], 1}, ledger, parties[term].emplace());
    return *parties[term];
  };

  Ranking ranking(window);
  std::vector<std::vector<std::size_t>> in_text(terms_.size());
  for (auto segment = static_cast<std::uint32_t>(ledger.segments().size()); segment-- > 0 && !ranking.bar();) {
    if (!query.may_hold_hits(ledger.segments()[segment])) continue;
    const auto text = ledger.text(segment);
    auto rows = rows_of(named, ledger, segment);
    for (std::size_t term = 0; term < terms_.size(); ++term) {
      in_text[term] = items_with_term(*text, terms_[term]);
      rows = united(std::move(rows), in_text[term]);
    }
    const auto keys = rows.empty() ? nullptr : ledger.keys(segment);
    for (const auto row : rows | std::views::reverse) {
      const Keys& candidate = keys->rows[row];
      const auto has = [&](std::size_t term) {
        return std::ranges::binary_search(in_text[term], row) || parties_with(term).contains(candidate.party);
      };
      const bool has_all =
          named.contains(candidate.party) || std::ranges::all_of(std::views::iota(0UZ, terms_.size()), has);
      if (has_all && query.lets_through(candidate, *keys)) ranking.offer(0, {segment, static_cast<std::uint32_t>(row)});
    }
  }
  return ranking.take();
}

int WordSearch::relevance(FoldedView text) const {
  return static_cast<int>(std::ranges::count_if(terms_, [text](const auto& term) { return has_term(text, term); }));
}

ReferenceMatch::ReferenceMatch(std::string_view query)
    : pattern_(query), matcher_(pattern_.letters()), most_edits_(static_cast<int>(pattern_.letters().size() / 4)) {}

// Few edits leave long pieces to look for, which are rare, and many edits have many hits, which soon fill the page. So
// several passes, each for more edits than the one before, cost less than one for all.
std::vector<Hit> ReferenceMatch::page(const TransactionQuery& query, Window window) {
  constexpr int most_at_first = 2;
  constexpr int most_in_steps = 3;
  Ranking ranking(window);
  for (int least = 0; least <= most_edits_ && !ranking.bar();) {
    const int most = least > most_in_steps ? most_edits_ : std::min(std::max(least, most_at_first), most_edits_);
    offer_hits(query, least, most, ranking);
    least = most + 1;
  }
  return ranking.take();
}

void ReferenceMatch::offer_hits(const TransactionQuery& query, int least, int most, Ranking& ranking) {
  const Ledger& ledger = query.ledger();
  NumberSet near_parties;
  std::map<std::size_t, int> party_edits;
  for (std::size_t page = 0; page < ledger.party_pages(); ++page) {
    const auto text = ledger.party_text(page);
    for (const auto index : text->items_near(matcher_, most)) {
      const auto edits = matcher_.edits((*text)[index], most);
      if (!edits) continue;
      near_parties.add(page * page_parties + index);
      party_edits[page * page_parties + index] = *edits;
    }
  }

  const auto bar = [&] { return static_cast<int>(ranking.bar().value_or(most + 1)); };
  for (auto segment = static_cast<std::uint32_t>(ledger.segments().size()); segment-- > 0 && bar() > least;) {
    if (!query.may_hold_hits(ledger.segments()[segment])) continue;
    const auto text = ledger.text(segment);
    const auto rows = united(text->items_near(matcher_, bar() - 1), rows_of(near_parties, ledger, segment));
    const auto keys = rows.empty() ? nullptr : ledger.keys(segment);
    for (const auto row : rows | std::views::reverse) {
      const Keys& candidate = keys->rows[row];
      if (!query.lets_through(candidate, *keys)) continue;
      const int in_party = near_parties.contains(candidate.party) ? party_edits[candidate.party] : most + 1;
      const int edits = matcher_.edits((*text)[row], std::min(bar(), in_party) - 1).value_or(in_party);
      if (edits >= least && edits < bar()) ranking.offer(edits, {segment, static_cast<std::uint32_t>(row)});
    }
  }
}

int ReferenceMatch::relevance(FoldedView text) {
  return most_edits_ + 1 - matcher_.edits(text, most_edits_).value_or(most_edits_ + 1);
}

Money ReferenceMatch::score(std::int64_t edits) const {
  return {edits == 0 ? 1000 : 900 - 1200 * edits / std::ssize(pattern_.letters()), 3};
}

}  // namespace portico::banking
