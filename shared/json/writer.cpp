#include "shared/json/writer.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <utility>

namespace portico {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::size_t word_bytes = sizeof(std::uint64_t);
constexpr std::size_t longest_escape = 6;

// How many of eight bytes come before the first quote, backslash or control character.
std::size_t count_plain(std::uint64_t word) {
  constexpr std::uint64_t ones = 0x0101'0101'0101'0101;
  const auto below = [](std::uint64_t bytes, std::uint64_t bound) { return (bytes - ones * bound) & ~bytes; };
  const auto flags = (below(word, ' ') | below(word ^ (ones * '"'), 1) | below(word ^ (ones * '\\'), 1)) & (ones << 7U);
  return static_cast<std::size_t>(std::countr_zero(flags)) / 8;
}

char* put_escaped(char* out, char letter) {
  const auto byte = static_cast<unsigned char>(letter);
  if (letter == '"' || letter == '\\' || letter == '\n') {
    *out++ = '\\';
    *out++ = letter == '\n' ? 'n' : letter;
  } else if (byte < ' ') {
    out = std::ranges::copy(std::string_view("\\u00"), out).out;
    *out++ = static_cast<char>('0' + (byte >> 4U));
    *out++ = "0123456789abcdef"[byte & 0xFU];
  } else {
    *out++ = letter;
  }
  return out;
}

// `out` has room for the worst case, so whole words may be copied ahead of what counts.
char* put_escaped(char* out, std::string_view text) {
  while (text.size() >= word_bytes) {
    std::uint64_t word = 0;
    std::memcpy(&word, text.data(), word_bytes);
    std::memcpy(out, &word, word_bytes);
    const auto plain = count_plain(word);
    out += plain;
    if (plain < word_bytes) out = put_escaped(out, text[plain]);
    text.remove_prefix(std::min(plain + 1, word_bytes));
  }
  for (const char letter : text) out = put_escaped(out, letter);
  return out;
}

}  // namespace

JsonWriter& JsonWriter::value(std::string_view text) {
  // In pieces, so that a long text does not reserve six times its size.
  constexpr std::size_t piece_bytes = 512;
  open('"');
  for (std::size_t at = 0; at < text.size(); at += piece_bytes) {
    const auto piece = text.substr(at, piece_bytes);
    finish(put_escaped(room(piece.size() * longest_escape), piece), false);
  }
  return close('"');
}

JsonWriter& JsonWriter::untrusted_key(std::string_view name) {
  value(name).close(':');
  comma_due_ = false;
  return *this;
}

JsonWriter& JsonWriter::raw(std::string_view json) {
  return finish(std::ranges::copy(json, start_value(json.size())).out, true);
}

JsonWriter& JsonWriter::integer(std::int64_t number) {
  constexpr std::size_t longest = 20;
  char* out = start_value(longest);
  return finish(std::to_chars(out, out + longest, number).ptr, true);
}

void JsonWriter::grow(std::size_t bytes) {
  const auto size = std::max({used_ + bytes, buffer_.size() * 3 / 2, std::size_t{256}});
  buffer_.resize_and_overwrite(size, [](char*, std::size_t all) { return all; });
}

std::string JsonWriter::take() {
  buffer_.resize(std::exchange(used_, 0));
  comma_due_ = false;
  return std::exchange(buffer_, {});
}

}  // namespace portico
