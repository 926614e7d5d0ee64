#include "shared/store/term_block.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <ranges>

#include "shared/text/search.hpp"

namespace portico {
namespace {

using Lengths = std::array<std::uint16_t, TermBlock::slots>;

}  // namespace

std::optional<TermBlock> TermBlock::decode(std::string bytes) {
  auto column = Column::decode(std::move(bytes));
  if (!column || column->size() % 2 != 1 || (*column)[column->size() - 1].size() != sizeof(Lengths))
    return std::nullopt;
  return TermBlock(*std::move(column));
}

TermBlock::Term TermBlock::term(std::size_t index) const {
  const auto spaced = column_[index];
  return {spaced.size() < 2 ? "" : spaced.substr(1, spaced.size() - 2), column_[term_count() + index]};
}

unsigned TermBlock::length(std::size_t slot) const {
  std::uint16_t length = 0;
  std::memcpy(&length, column_[column_.size() - 1].data() + slot * sizeof length, sizeof length);
  return length;
}

std::string TermBlock::encode(const TermBlock* block, std::size_t slot, const Weights& weights) {
  Column::Builder out;
  std::string all_postings;
  std::vector<std::size_t> posting_ends{0};
  std::string spaced;
  const auto add = [&](const Term& term, unsigned weight) {
    for (std::size_t at = 0; at < term.size(); ++at) {
      if (term.slot(at) != slot) all_postings += term.postings.substr(2 * at, 2);
    }
    if (weight != 0) all_postings += {static_cast<char>(slot), static_cast<char>(std::min(weight, 255U))};
    if (all_postings.size() == posting_ends.back()) return;
    posting_ends.push_back(all_postings.size());
    out.add(spaced.assign(1, ' ').append(term.letters).append(1, ' '));
  };

  auto fresh = weights.begin();
  for (std::size_t index = 0; block && index < block->term_count(); ++index) {
    const Term old = block->term(index);
    for (; fresh != weights.end() && fresh->first < old.letters; ++fresh) add({fresh->first}, fresh->second);
    add(old, fresh != weights.end() && fresh->first == old.letters ? (fresh++)->second : 0);
  }
  for (; fresh != weights.end(); ++fresh) add({fresh->first}, fresh->second);

  for (std::size_t at = 1; at < posting_ends.size(); ++at) {
    out.add(std::string_view(all_postings).substr(posting_ends[at - 1], posting_ends[at] - posting_ends[at - 1]));
  }
  Lengths lengths{};
  for (std::size_t at = 0; block && at < slots; ++at) lengths[at] = static_cast<std::uint16_t>(block->length(at));
  unsigned length = 0;
  for (const auto& [letters, weight] : weights) length += weight;
  lengths[slot] = static_cast<std::uint16_t>(std::min<unsigned>(length, UINT16_MAX));
  out.add({reinterpret_cast<const char*>(lengths.data()), sizeof lengths});
  return out.encode();
}

void TermBlock::for_terms_with(std::string_view letters, const std::function<void(const Term&)>& visit) const {
  const auto terms = column_.all().substr(0, column_.offset(term_count()));
  std::size_t next = 0;
  for (auto at = find_letters(terms, letters, 0); at != std::string_view::npos;
       at = find_letters(terms, letters, column_.offset(next))) {
    const auto starts_before = [&](std::size_t index) { return column_.offset(index) <= at; };
    next = *std::ranges::partition_point(std::views::iota(next, term_count()), starts_before);
    visit(term(next - 1));
  }
}

}  // namespace portico
