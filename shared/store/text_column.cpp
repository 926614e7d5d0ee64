#include "shared/store/text_column.hpp"

#include <algorithm>
#include <bit>

namespace portico {
namespace {

constexpr std::size_t groups = 64;
constexpr std::size_t gram = 3;
constexpr std::size_t index_slots = 2048;
constexpr std::size_t index_bytes = index_slots * sizeof(std::uint64_t);
constexpr std::size_t searches_before_index = 30;

std::size_t group_size(std::size_t items) { return (items + groups - 1) / groups; }

// Where in the index the first three letters have their groups. Digits are most of what is looked for, and the most
// varied, so each three of them have a slot to themselves.
std::size_t slot_of(const char* letters) {
  constexpr std::uint32_t digit_slots = 1000;
  const auto byte = [letters](std::size_t at) { return std::uint32_t{static_cast<unsigned char>(letters[at])}; };
  const auto digit = [&byte](std::size_t at) { return byte(at) - '0'; };
  if (std::max({digit(0), digit(1), digit(2)}) < 10) return 100 * digit(0) + 10 * digit(1) + digit(2);
  const std::uint32_t hash = (byte(0) | byte(1) << 8U | byte(2) << 16U) * 0x9E37'79B1U;
  return digit_slots + (((hash >> 16U) * (index_slots - digit_slots)) >> 16U);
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

TextColumn::Groups TextColumn::groups_with(std::string_view letters) const {
  if (index_.empty() && merits_index() && ++searches_ > searches_before_index) build_index();
  Groups with_all = all_groups;
  for (std::size_t at = 0; at + gram <= letters.size() && !index_.empty(); ++at)
    with_all &= index_[slot_of(&letters[at])];
  return with_all;
}

// `find(text, from)` says where the next hit is.
template <class Find>
void TextColumn::collect(Groups among, Find find, std::vector<std::size_t>& found) const {
  for (auto left = among; left != 0;) {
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

std::vector<std::size_t> TextColumn::items_with(FoldedView term, Groups among) const {
  std::vector<std::size_t> found;
  const auto find = [term](FoldedView text, std::size_t from) { return find_term(text, term, from); };
  collect(among & groups_with(term.letters), find, found);
  return found;
}

// Cut into one piece more than there are edits, the pattern has a piece that no edit touches, and the rest of it must
// stand around that piece.
std::vector<std::size_t> TextColumn::items_near(const NearMatcher& matcher, std::size_t edits) const {
  const auto pattern = matcher.pattern();
  // The first piece gets the spare letters, and one of each long piece's too: references tend to start alike.
  const auto even_size = pattern.size() / (edits + 1);
  const auto piece_size = even_size > gram ? even_size - 1 : even_size;
  std::vector<std::size_t> found;
  for (std::size_t start = 0, end = pattern.size() - edits * piece_size; start < pattern.size();
       start = std::exchange(end, end + piece_size)) {
    const auto piece = pattern.substr(start, end - start);
    const auto find = [&](FoldedView text, std::size_t from) {
      auto at = find_letters(text.letters, piece, from);
      for (; at != std::string_view::npos; at = find_letters(text.letters, piece, at + 1)) {
        if (matcher.may_start_at(text.letters, static_cast<std::ptrdiff_t>(at - start), static_cast<int>(edits))) break;
      }
      return at;
    };
    collect(groups_with(piece), find, found);
  }
  std::ranges::sort(found);
  found.erase(std::ranges::unique(found).begin(), found.end());
  return found;
}

}  // namespace portico
