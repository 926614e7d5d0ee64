#include "shared/store/column.hpp"

#include <bit>
#include <utility>

namespace portico {

static_assert(std::endian::native == std::endian::little, "columns store their numbers as they lie in memory");

void Column::Builder::add(std::string_view item) {
  bytes_ += item;
  ends_.push_back(static_cast<std::uint32_t>(bytes_.size()));
}

std::string Column::Builder::encode() {
  ends_.push_back(static_cast<std::uint32_t>(ends_.size()));
  bytes_.append(reinterpret_cast<const char*>(ends_.data()), ends_.size() * sizeof(std::uint32_t));
  ends_.clear();
  return std::exchange(bytes_, {});
}

std::optional<Column> Column::decode(std::string bytes) {
  std::uint32_t size = 0;
  if (bytes.size() < sizeof size) return std::nullopt;
  std::memcpy(&size, bytes.data() + bytes.size() - sizeof size, sizeof size);
  if (size >= bytes.size() / sizeof size) return std::nullopt;

  Column column;
  column.size_ = size;
  column.ends_at_ = bytes.size() - (column.size_ + 1) * sizeof size;
  column.bytes_ = std::move(bytes);
  for (std::size_t index = 0; index < size; ++index) {
    if (column.offset(index) > column.offset(index + 1)) return std::nullopt;
  }
  if (column.offset(size) != column.ends_at_) return std::nullopt;
  return column;
}

}  // namespace portico
