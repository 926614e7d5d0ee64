#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "shared/text/search.hpp"
#include "worker/packs/banking/ledger/ranking.hpp"

// Both look at purposes, references, counterparts' names, booking texts, and the same of a batch's parts.
namespace portico::banking {

// Every word of the query must be found, each in any of those fields. A whole IBAN finds its holder's payments.
class WordSearch {
 public:
  explicit WordSearch(std::string_view query);

  // Newest first.
  [[nodiscard]] std::vector<Hit> page(const TransactionQuery& query, Window window) const;
  // How many of the words the text has.
  [[nodiscard]] int relevance(FoldedView text) const;

 private:
  std::string_view query_;
  // The spellings of each word: one, or two if it has an umlaut.
  std::vector<std::vector<FoldedText>> terms_;
};

// The query as one reference, which may be spaced differently or mistyped. A hit's rank is its number of edits.
class ReferenceMatch {
 public:
  explicit ReferenceMatch(std::string_view query);
  ReferenceMatch(const ReferenceMatch&) = delete;
  ReferenceMatch& operator=(const ReferenceMatch&) = delete;

  // Best first, then newest first; none below a score of 0.6.
  [[nodiscard]] std::vector<Hit> page(const TransactionQuery& query, Window window);
  [[nodiscard]] int relevance(FoldedView text);

  // 1 without edits; else 0.9, less 1.2 times the share of the letters that had to change. So even in a long
  // reference, one wrong digit scores clearly below an exact hit.
  [[nodiscard]] Money score(std::int64_t edits) const;

 private:
  void offer_hits(const TransactionQuery& query, int least, int most, Ranking& ranking);

  FoldedText pattern_;
  NearMatcher matcher_;
  int most_edits_;
};

}  // namespace portico::banking
