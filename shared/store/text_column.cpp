#include "shared/store/text_column.hpp"

#include <utility>

#include "shared/text/search.hpp"

namespace portico {

void TextColumn::Builder::end_item() { column_.add(std::string_view(text_.letters()).substr(column_.size_in_bytes())); }

std::string TextColumn::Builder::encode() {
  column_.add(std::exchange(text_, {}).bits());
  return column_.encode();
}

std::optional<TextColumn> TextColumn::decode(std::string bytes) {
  auto column = Column::decode(std::move(bytes));
  if (!column || column->size() == 0) return std::nullopt;
  const auto last = column->size() - 1;
  if ((*column)[last].size() != (column->offset(last) + 7) / 8) return std::nullopt;
  return TextColumn(*std::move(column));
}

std::vector<std::size_t> TextColumn::items_with(FoldedView term) const {
  const FoldedView text{column_.all().substr(0, column_.offset(size())), column_[size()].data()};
  std::vector<std::size_t> items;
  std::size_t item = 0;
  for (auto at = find_term(text, term); at != std::string_view::npos;
       at = find_term(text, term, column_.offset(++item))) {
    while (column_.offset(item + 1) <= at) ++item;
    items.push_back(item);
  }
  return items;
}

}  // namespace portico
