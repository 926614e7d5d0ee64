#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "shared/result.hpp"
#include "shared/text/decode.hpp"

namespace portico::banking::ofx {

struct Tag {
  // In upper case. An end tag's starts with a slash.
  std::string name;
  // What follows it, up to the next tag.
  std::string text;
  std::size_t line = 0;
};

// OFX 1 is SGML, which leaves values unclosed, and banks write a bare `&` or `<` in either version: no XML parser
// reads that. Declarations are refused, so no entity is ever defined.
class TagReader {
 public:
  explicit TagReader(TextReader& text) : text_(text) {}

  // Empty at the end of the file.
  [[nodiscard]] Result<std::optional<Tag>> next();

 private:
  [[nodiscard]] Result<std::string> take_text();
  // At least as much as any one value may have, unless the file ends.
  [[nodiscard]] std::string_view ahead();
  void advance(std::size_t bytes);

  TextReader& text_;
  std::string buffer_;
  std::size_t position_ = 0;
  std::size_t line_ = 1;
};

}  // namespace portico::banking::ofx
