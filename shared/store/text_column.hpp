#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "shared/store/column.hpp"
#include "shared/text/fold.hpp"

namespace portico {

// The folded text of many items in one block, searched in one pass. It is a Column whose last item holds the word
// bits of all the others.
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
  [[nodiscard]] std::size_t size_in_bytes() const { return column_.size_in_bytes(); }
  [[nodiscard]] FoldedView operator[](std::size_t index) const {
    return {column_[index], column_[size()].data(), column_.offset(index)};
  }

  // The items in which `find_term` finds the term, in order.
  [[nodiscard]] std::vector<std::size_t> items_with(FoldedView term) const;

 private:
  explicit TextColumn(Column column) : column_(std::move(column)) {}

  Column column_;
};

}  // namespace portico
