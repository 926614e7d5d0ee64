#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace portico {

// The offset of the first byte that is not part of a well-formed UTF-8 sequence.
[[nodiscard]] std::optional<std::size_t> find_invalid_utf8(std::string_view bytes);

[[nodiscard]] std::size_t count_code_points(std::string_view text);

// The longest prefix of at most `bytes` bytes that ends between code points.
[[nodiscard]] std::string_view utf8_prefix(std::string_view text, std::size_t bytes);

// Someone's input, made fit for a message: in quotes, short, on one line and valid UTF-8.
[[nodiscard]] std::string quote(std::string_view input);

}  // namespace portico
