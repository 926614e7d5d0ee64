#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace portico::booking {

// Tables of one object, by their bits.
struct TableSet {
  static constexpr std::size_t most_tables = 256;

  std::array<std::uint64_t, most_tables / 64> words{};

  void add(std::int64_t bit) { words[static_cast<std::size_t>(bit / 64)] |= std::uint64_t{1} << (bit % 64); }
  [[nodiscard]] bool has(std::int64_t bit) const {
    return ((words[static_cast<std::size_t>(bit / 64)] >> (bit % 64)) & 1U) != 0;
  }
  [[nodiscard]] bool meets(const TableSet& other) const {
    std::uint64_t common = 0;
    for (std::size_t i = 0; i < words.size(); ++i) common |= words[i] & other.words[i];
    return common != 0;
  }
  [[nodiscard]] bool empty() const { return !meets(*this); }
  [[nodiscard]] int size() const {
    int count = 0;
    for (const auto word : words) count += std::popcount(word);
    return count;
  }
  TableSet& operator|=(const TableSet& other) {
    for (std::size_t i = 0; i < words.size(); ++i) words[i] |= other.words[i];
    return *this;
  }
  friend bool operator==(const TableSet&, const TableSet&) = default;
};

}  // namespace portico::booking
