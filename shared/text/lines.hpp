#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "shared/result.hpp"
#include "shared/text/decode.hpp"

namespace portico {

[[nodiscard]] inline std::size_t count_line_ends(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::count(text, '\n'));
}

// A fault in a file, at a line counted from 1.
template <class... Parts>
[[nodiscard]] std::unexpected<Error> fail_at(std::size_t line, const Parts&... message) {
  return fail(Code::invalid, "line ", line, ": ", message...);
}

struct Line {
  std::string_view text;
  std::size_t number = 0;
  // False for a last line that has no line end.
  bool ended = true;
};

class LineReader {
 public:
  static constexpr std::size_t most_line_bytes = 32UZ * 1024;

  // `other_line_end`, unless empty, ends a line just as `\n` does.
  explicit LineReader(TextReader& text, std::string_view other_line_end = {})
      : text_(&text), other_line_end_(other_line_end) {}

  // Empty at the end of the file. The line's text lasts until the next call.
  [[nodiscard]] Result<std::optional<Line>> next();

 private:
  [[nodiscard]] bool refill();

  TextReader* text_;
  std::string_view other_line_end_;
  std::string buffer_;
  std::size_t position_ = 0;
  std::size_t number_ = 0;
};

}  // namespace portico
