#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

namespace portico {

// Bytes that may be too many to hold at once.
class File {
 public:
  virtual ~File() = default;

  [[nodiscard]] virtual std::size_t size() const = 0;
  // Returns fewer than `length` bytes only at the end of the file.
  [[nodiscard]] virtual std::string read(std::size_t offset, std::size_t length) = 0;
};

// A view of bytes in memory.
class MemoryFile final : public File {
 public:
  explicit MemoryFile(std::string_view bytes) : bytes_(bytes) {}

  [[nodiscard]] std::size_t size() const override { return bytes_.size(); }
  [[nodiscard]] std::string read(std::size_t offset, std::size_t length) override {
    return std::string(bytes_.substr(std::min(offset, bytes_.size()), length));
  }

 private:
  std::string_view bytes_;
};

}  // namespace portico
