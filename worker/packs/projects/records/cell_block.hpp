#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace portico::projects {

using Cell = std::int32_t;

inline constexpr Cell empty_cell = std::numeric_limits<Cell>::min();

// What some cells hold. It is stored as it lies in memory.
struct CellRange {
  // Of those that are not empty; `lowest` is above `highest` if all are.
  Cell lowest = std::numeric_limits<Cell>::max();
  Cell highest = empty_cell;
  std::uint32_t has_empty = 0;

  [[nodiscard]] bool has_values() const { return lowest <= highest; }

  friend bool operator==(const CellRange&, const CellRange&) = default;
};

// Columns of equal length, each in as few bytes a cell as its range needs: 0, 1, 2 or 4. Records that were made at
// about the same time have similar days and ids, so this takes about a third of the plain cells.
class CellBlock {
 public:
  // `cells` has one column after the other.
  [[nodiscard]] static CellBlock of(std::span<const Cell> cells, std::size_t columns);
  [[nodiscard]] static std::optional<CellBlock> decode(std::string bytes, std::size_t columns);

  [[nodiscard]] const std::string& bytes() const { return bytes_; }
  // The length of each column.
  [[nodiscard]] std::size_t size() const { return size_; }
  // One for each column.
  [[nodiscard]] std::span<const CellRange> ranges() const { return ranges_; }

  // Fills `cells` from a column, starting at its cell `first`.
  void read(std::size_t column, std::span<Cell> cells, std::size_t first = 0) const;

 private:
  // Where a column's codes start in `bytes_`; for the number of columns, where the last ends.
  [[nodiscard]] std::size_t offset(std::size_t column) const;

  // The size, the ranges, and a code for each cell: 0 if it is empty, or else counting from 1 at its column's lowest.
  std::string bytes_;
  std::uint32_t size_ = 0;
  std::vector<CellRange> ranges_;
};

}  // namespace portico::projects
