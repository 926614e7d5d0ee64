#include "shared/text/utf8.hpp"

#include <algorithm>

#include <utf8proc.h>

namespace portico {
namespace {

bool is_continuation(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

}  // namespace

std::optional<std::size_t> find_invalid_utf8(std::string_view bytes) {
  const auto* data = reinterpret_cast<const utf8proc_uint8_t*>(bytes.data());
  for (std::size_t at = 0; at < bytes.size();) {
    if (data[at] < 0x80) {
      ++at;
      continue;
    }
    utf8proc_int32_t code_point = 0;
    const auto length = utf8proc_iterate(data + at, static_cast<utf8proc_ssize_t>(bytes.size() - at), &code_point);
    if (length < 0) return at;
    at += static_cast<std::size_t>(length);
  }
  return std::nullopt;
}

std::size_t count_code_points(std::string_view text) {
  return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, is_continuation));
}

std::string_view utf8_prefix(std::string_view text, std::size_t bytes) {
  if (text.size() <= bytes) return text;
  while (bytes > 0 && is_continuation(text[bytes])) --bytes;
  return text.substr(0, bytes);
}

std::string quote(std::string_view input) {
  constexpr std::size_t most_bytes = 60;
  std::string shown(utf8_prefix(input, most_bytes));
  const bool cut = shown.size() < input.size();
  while (const auto at = find_invalid_utf8(shown)) shown[*at] = '?';
  std::ranges::replace_if(shown, [](unsigned char c) { return c < ' '; }, ' ');
  return '"' + shown + (cut ? "…\"" : "\"");
}

}  // namespace portico
