#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace portico {

// Many byte strings in one block, read in place: all of them back to back, where each ends, and their number.
class Column {
 public:
  class Builder {
   public:
    void add(std::string_view item);
    [[nodiscard]] std::size_t size() const { return ends_.size(); }
    [[nodiscard]] std::size_t size_in_bytes() const { return bytes_.size(); }
    // Leaves the builder empty.
    [[nodiscard]] std::string encode();

   private:
    std::string bytes_;
    std::vector<std::uint32_t> ends_;
  };

  [[nodiscard]] static std::optional<Column> decode(std::string bytes);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t size_in_bytes() const { return bytes_.size(); }
  // Where an item starts within `all()`; for `size()`, where the last one ends.
  [[nodiscard]] std::size_t offset(std::size_t index) const {
    std::uint32_t end = 0;
    if (index > 0) std::memcpy(&end, bytes_.data() + ends_at_ + (index - 1) * sizeof end, sizeof end);
    return end;
  }
  [[nodiscard]] std::string_view all() const { return {bytes_.data(), ends_at_}; }
  [[nodiscard]] std::string_view operator[](std::size_t index) const {
    return {bytes_.data() + offset(index), offset(index + 1) - offset(index)};
  }

 private:
  std::string bytes_;
  std::size_t size_ = 0;
  std::size_t ends_at_ = 0;
};

}  // namespace portico
