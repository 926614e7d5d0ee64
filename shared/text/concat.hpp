#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

namespace portico {

// A text, a letter or a whole number, which must outlive it.
class Piece {
 public:
  explicit Piece(std::string_view text) : text_(text) {}
  explicit Piece(const char& letter) : text_(&letter, 1) {}
  explicit Piece(std::signed_integral auto number) : form_(Form::signed_number), number_(number) {}
  explicit Piece(std::unsigned_integral auto number) : form_(Form::unsigned_number), number_(number) {}

  [[nodiscard]] static std::string join(std::initializer_list<Piece> pieces);

 private:
  enum class Form : std::uint8_t { text, signed_number, unsigned_number };

  Form form_ = Form::text;
  union {
    std::string_view text_;
    std::uint64_t number_;
  };
};

// Joins texts and whole numbers. std::format would add 260 KB to the module, and so would appending at each caller.
template <class... Parts>
[[nodiscard]] std::string concat(const Parts&... parts) {
  return Piece::join({Piece(parts)...});
}

}  // namespace portico
