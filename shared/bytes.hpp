#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

// The building blocks of stored values: variable-length integers, and texts led by their length.
namespace portico {

class ByteWriter {
 public:
  ByteWriter& number(std::uint64_t value) {
    for (; value >= 0x80; value >>= 7U) bytes_ += static_cast<char>(value | 0x80U);
    bytes_ += static_cast<char>(value);
    return *this;
  }
  // Zigzag, so that small negative numbers stay short.
  ByteWriter& signed_number(std::int64_t value) {
    const auto doubled = static_cast<std::uint64_t>(value) << 1U;
    return number(value < 0 ? ~doubled : doubled);
  }
  ByteWriter& text(std::string_view value) { return number(value.size()).raw(value); }
  ByteWriter& raw(std::string_view value) {
    bytes_ += value;
    return *this;
  }

  [[nodiscard]] const std::string& bytes() const { return bytes_; }
  [[nodiscard]] std::string take() { return std::exchange(bytes_, {}); }

 private:
  std::string bytes_;
};

// Never reads past its bytes: what is missing comes back as zero or empty, and `intact` turns false.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  std::uint64_t number() {
    std::uint64_t value = 0;
    for (unsigned shift = 0; shift < 64 && !rest_.empty(); shift += 7) {
      const auto byte = static_cast<unsigned char>(rest_.front());
      rest_.remove_prefix(1);
      value |= std::uint64_t{byte & 0x7FU} << shift;
      if (byte < 0x80) return value;
    }
    intact_ = false;
    return 0;
  }
  std::int64_t signed_number() {
    const auto value = number();
    return static_cast<std::int64_t>((value & 1U) != 0 ? ~(value >> 1U) : value >> 1U);
  }
  std::string_view text() { return raw(number()); }
  std::string_view raw(std::uint64_t length) {
    if (length > rest_.size()) {
      intact_ = false;
      rest_ = {};
      return {};
    }
    const auto taken = rest_.substr(0, static_cast<std::size_t>(length));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  [[nodiscard]] std::string_view rest() const { return rest_; }
  [[nodiscard]] bool at_end() const { return rest_.empty(); }
  [[nodiscard]] bool intact() const { return intact_; }

 private:
  std::string_view rest_;
  bool intact_ = true;
};

}  // namespace portico
