#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "shared/store/column.hpp"
#include "shared/text/search.hpp"

namespace portico {

// The folded text of many items in one block: a Column whose last item holds the word bits of all the others.
//
// A column that is searched again and again builds an index in memory. It splits the items into 64 groups, and has for
// each hash of three letters a bit for each group that holds them. A search then reads only the groups with all of its
// own. The first searches after an eviction do without, as building it costs as much as thirty of them.
class TextColumn {
 public:
  class Builder {
   public:
    void add_field(std::string_view text) { text_.add_field(text); }
    void end_item();
    // Leaves the builder empty.
    [[nodiscard]] std::string encode();

   private:
    FoldedText text_;
    Column::Builder column_;
  };

  [[nodiscard]] static std::optional<TextColumn> decode(std::string bytes);

  [[nodiscard]] std::size_t size() const { return column_.size() - 1; }
  [[nodiscard]] std::size_t size_in_bytes() const;
  [[nodiscard]] FoldedView operator[](std::size_t index) const { return items(index, index + 1); }

  // A bit for each group.
  using Groups = std::uint64_t;
  static constexpr Groups all_groups = ~Groups{0};

  // Among others, all groups that hold these letters.
  [[nodiscard]] Groups groups_with(std::string_view letters) const;

  // The items of these groups in which `find_term` finds the term, in order.
  [[nodiscard]] std::vector<std::size_t> items_with(FoldedView term, Groups among = all_groups) const;

  // Among others, all items in which the pattern stands with at most `edits` wrong, missing or extra letters. In order.
  // The pattern must have more letters than that.
  [[nodiscard]] std::vector<std::size_t> items_near(const NearMatcher& matcher, std::size_t edits) const;

 private:
  explicit TextColumn(Column column) : column_(std::move(column)) {}

  [[nodiscard]] FoldedView items(std::size_t first, std::size_t end) const {
    const auto start = column_.offset(first);
    return {{column_.all().data() + start, column_.offset(end) - start}, column_[size()].data(), start};
  }
  [[nodiscard]] bool merits_index() const;
  void build_index() const;
  template <class Find>
  void collect(Groups among, Find find, std::vector<std::size_t>& found) const;

  Column column_;
  mutable std::vector<std::uint64_t> index_;
  mutable std::size_t searches_ = 0;
};

}  // namespace portico
