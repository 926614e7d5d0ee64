#include "worker/packs/projects/records/cell_block.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace portico::projects {
namespace {

CellRange range_of(std::span<const Cell> cells) {
  CellRange range;
  for (const Cell cell : cells) {
    range.lowest = std::min(range.lowest, cell == empty_cell ? std::numeric_limits<Cell>::max() : cell);
    range.highest = std::max(range.highest, cell);
    range.has_empty |= static_cast<std::uint32_t>(cell == empty_cell);
  }
  return range;
}

std::uint32_t code_of(Cell cell, Cell lowest) {
  return cell == empty_cell ? 0 : static_cast<std::uint32_t>(cell) - static_cast<std::uint32_t>(lowest) + 1;
}

std::size_t width_of(const CellRange& range) {
  if (!range.has_values() || (range.lowest == range.highest && range.has_empty == 0)) return 0;
  const auto highest_code = code_of(range.highest, range.lowest);
  if (highest_code <= UINT8_MAX) return 1;
  return highest_code <= UINT16_MAX ? 2 : 4;
}

// Calls `work` with a zero of the type that holds the range's codes, which must have a width.
template <class Work>
void with_code_type(const CellRange& range, Work work) {
  switch (width_of(range)) {
    case 1:
      return work(std::uint8_t{});
    case 2:
      return work(std::uint16_t{});
    default:
      return work(std::uint32_t{});
  }
}

// `__restrict` lets the compiler do several cells at once.
template <class Code>
void write_codes(const Cell* __restrict cells, std::size_t size, Cell lowest, char* __restrict codes) {
  for (std::size_t at = 0; at < size; ++at) {
    const auto code = static_cast<Code>(code_of(cells[at], lowest));
    std::memcpy(codes + at * sizeof code, &code, sizeof code);
  }
}

template <class Code>
void read_codes(const char* __restrict codes, std::size_t size, Cell lowest, Cell* __restrict cells) {
  for (std::size_t at = 0; at < size; ++at) {
    Code code = 0;
    std::memcpy(&code, codes + at * sizeof code, sizeof code);
    cells[at] = code == 0 ? empty_cell : static_cast<Cell>(static_cast<std::uint32_t>(lowest) - 1 + code);
  }
}

}  // namespace

CellBlock CellBlock::of(std::span<const Cell> cells, std::size_t columns) {
  const std::size_t size = cells.size() / columns;
  CellBlock block;
  block.size_ = static_cast<std::uint32_t>(size);
  for (std::size_t column = 0; column < columns; ++column) {
    block.ranges_.push_back(range_of(cells.subspan(column * size, size)));
  }
  block.bytes_.resize(block.offset(columns));
  char* const bytes = block.bytes_.data();
  std::memcpy(bytes, &block.size_, sizeof block.size_);
  std::memcpy(bytes + sizeof block.size_, block.ranges_.data(), block.ranges().size_bytes());
  for (std::size_t column = 0; column < columns; ++column) {
    const CellRange& range = block.ranges_[column];
    if (width_of(range) == 0) continue;
    with_code_type(range, [&]<class Code>(Code) {
      write_codes<Code>(&cells[column * size], size, range.lowest, bytes + block.offset(column));
    });
  }
  return block;
}

std::optional<CellBlock> CellBlock::decode(std::string bytes, std::size_t columns) {
  CellBlock block;
  block.ranges_.resize(columns);
  if (bytes.size() < block.offset(0)) return std::nullopt;
  std::memcpy(&block.size_, bytes.data(), sizeof block.size_);
  std::memcpy(block.ranges_.data(), bytes.data() + sizeof block.size_, block.ranges().size_bytes());
  if (bytes.size() != block.offset(columns)) return std::nullopt;
  block.bytes_ = std::move(bytes);
  return block;
}

std::size_t CellBlock::offset(std::size_t column) const {
  std::size_t offset = sizeof size_ + ranges().size_bytes();
  for (const CellRange& range : ranges().first(column)) offset += width_of(range) * size_;
  return offset;
}

void CellBlock::read(std::size_t column, std::span<Cell> cells, std::size_t first) const {
  const CellRange& range = ranges_[column];
  if (width_of(range) == 0) {
    std::ranges::fill(cells, range.highest);
    return;
  }
  with_code_type(range, [&]<class Code>(Code) {
    read_codes<Code>(bytes_.data() + offset(column) + first * sizeof(Code), cells.size(), range.lowest, cells.data());
  });
}

}  // namespace portico::projects
