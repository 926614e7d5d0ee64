#include "shared/store/text_column.hpp"

#include <algorithm>
#include <bit>

#include "shared/text/search.hpp"

namespace portico {
namespace {

constexpr std::size_t groups = 64;
constexpr std::size_t gram = 3;
constexpr unsigned hash_bits = 11;
constexpr std::size_t index_slots = std::size_t{1} << hash_bits;
constexpr std::size_t index_bytes = index_slots * sizeof(std::uint64_t);
constexpr std::size_t searches_before_index = 10;

std::size_t group_size(std::size_t items) { return (items + groups - 1) / groups; }

// Where in the index the first three letters have their groups.
std::size_t slot_of(const char* letters) {
  const auto byte = [letters](std::size_t at) { return std::uint32_t{static_cast<unsigned char>(letters[at])}; };
  return (byte(0) | byte(1) << 8U | byte(2) << 16U) * 0x9E37'79B1U >> (32 - hash_bits);
}

}  // namespace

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

bool TextColumn::merits_index() const { return column_.size_in_bytes() >= index_bytes; }

std::size_t TextColumn::size_in_bytes() const { return column_.size_in_bytes() + (merits_index() ? index_bytes : 0); }

void TextColumn::build_index() const {
  index_.resize(index_slots);
  for (std::size_t item = 0; item < size(); ++item) {
    const auto letters = column_[item];
    const auto group = std::uint64_t{1} << (item / group_size(size()));
    for (std::size_t at = 0; at + gram <= letters.size(); ++at) index_[slot_of(&letters[at])] |= group;
  }
}

std::uint64_t TextColumn::groups_with(std::string_view letters) const {
  if (index_.empty() && merits_index() && ++searches_ > searches_before_index) build_index();
  std::uint64_t with_all = ~std::uint64_t{0};
  for (std::size_t at = 0; at + gram <= letters.size() && !index_.empty(); ++at)
    with_all &= index_[slot_of(&letters[at])];
  return with_all;
}

// `find(text, from)` says where `letters` next stand.
template <class Find>
void TextColumn::collect(std::string_view letters, Find find, std::vector<std::size_t>& found) const {
  for (auto left = groups_with(letters); left != 0;) {
    // Neighbouring groups are read as one.
    const auto first = static_cast<std::size_t>(std::countr_zero(left));
    const auto end = first + static_cast<std::size_t>(std::countr_one(left >> first));
    left = end == groups ? 0 : left >> end << end;

    auto item = std::min(first * group_size(size()), size());
    const auto text = items(item, std::min(end * group_size(size()), size()));
    const auto start_of = [&](std::size_t index) { return column_.offset(index) - text.first_bit; };
    for (auto at = find(text, 0); at != std::string_view::npos; at = find(text, start_of(++item))) {
      while (start_of(item + 1) <= at) ++item;
      found.push_back(item);
    }
  }
}

std::vector<std::size_t> TextColumn::items_with(FoldedView term) const {
  std::vector<std::size_t> found;
  collect(term.letters, [term](FoldedView text, std::size_t from) { return find_term(text, term, from); }, found);
  return found;
}

// Cut into one piece more than there are edits, the pattern has a piece that no edit touches.
std::vector<std::size_t> TextColumn::items_near(std::string_view pattern, std::size_t edits) const {
  std::vector<std::size_t> found;
  for (std::size_t pieces_left = edits + 1; pieces_left > 0; --pieces_left) {
    // The first pieces get the spare letters: references tend to start alike.
    const auto piece = pattern.substr(0, (pattern.size() + pieces_left - 1) / pieces_left);
    pattern.remove_prefix(piece.size());
    const auto before = std::ssize(found);
    collect(
        piece, [piece](FoldedView text, std::size_t from) { return find_letters(text.letters, piece, from); }, found);
    std::ranges::inplace_merge(found, found.begin() + before);
    found.erase(std::ranges::unique(found).begin(), found.end());
  }
  return found;
}

}  // namespace portico
