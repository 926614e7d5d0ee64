#include "shared/text/concat.hpp"

#include <charconv>
#include <iterator>

namespace portico {

std::string Piece::join(std::initializer_list<Piece> pieces) {
  std::size_t text_bytes = 0;
  for (const Piece& piece : pieces) text_bytes += piece.form_ == Form::text ? piece.text_.size() : 1;
  std::string out;
  out.reserve(text_bytes);
  for (const Piece& piece : pieces) {
    char digits[20];
    if (piece.form_ == Form::text) {
      out += piece.text_;
    } else if (piece.form_ == Form::signed_number) {
      out.append(digits, std::to_chars(digits, std::end(digits), static_cast<std::int64_t>(piece.number_)).ptr);
    } else {
      out.append(digits, std::to_chars(digits, std::end(digits), piece.number_).ptr);
    }
  }
  return out;
}

}  // namespace portico
