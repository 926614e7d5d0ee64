#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "shared/store/column.hpp"

namespace portico {

// The terms of up to 64 items, read in place: each term once, in order, and for each the items that hold it. The terms
// lie back to back, so one pass of a substring search finds all that contain some letters.
class TermBlock {
 public:
  static constexpr std::size_t slots = 64;

  // How often an item holds each term, or how much that weighs.
  using Weights = std::map<std::string, unsigned>;

  struct Term {
    std::string_view letters;
    // Two bytes for each item: its slot, and the term's weight there.
    std::string_view postings;

    [[nodiscard]] std::size_t size() const { return postings.size() / 2; }
    [[nodiscard]] std::size_t slot(std::size_t at) const {
      return static_cast<unsigned char>(postings[2 * at]) % slots;
    }
    [[nodiscard]] unsigned weight(std::size_t at) const { return static_cast<unsigned char>(postings[2 * at + 1]); }
  };

  [[nodiscard]] static std::optional<TermBlock> decode(std::string bytes);
  // The bytes of `block`, which may be null, with other terms in one slot.
  [[nodiscard]] static std::string encode(const TermBlock* block, std::size_t slot, const Weights& weights);

  // The sum of an item's weights; 0 for an empty slot.
  [[nodiscard]] unsigned length(std::size_t slot) const;
  // A space in `letters` stands for a term's start or end.
  void for_terms_with(std::string_view letters, const std::function<void(const Term&)>& visit) const;

 private:
  explicit TermBlock(Column column) : column_(std::move(column)) {}

  // The column holds the terms, each between two spaces, then their postings, then the lengths.
  [[nodiscard]] std::size_t term_count() const { return column_.size() / 2; }
  [[nodiscard]] Term term(std::size_t index) const;

  Column column_;
};

}  // namespace portico
