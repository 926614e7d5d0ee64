#include "shared/json/writer.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <utility>

#include "shared/text/lanes.hpp"

namespace portico {
namespace {

constexpr std::size_t longest_escape = 6;
constexpr std::size_t half = sizeof(Lanes) / 2;

// For each set of quotes among eight bytes, where each byte of the escaped text comes from; `half` is the backslash.
constexpr auto escaped_orders = [] {
  std::array<std::array<char, sizeof(Lanes)>, 1U << half> orders{};
  for (std::size_t quotes = 0; quotes < orders.size(); ++quotes) {
    auto* out = orders[quotes].data();
    for (std::size_t at = 0; at < half; ++at) {
      if (((quotes >> at) & 1U) != 0) *out++ = half;
      *out++ = static_cast<char>(at);
    }
  }
  return orders;
}();

// A tool's JSON goes into a string, so quotes are everywhere, and a branch on each would mostly be guessed wrong.
char* put_half(char* out, Lanes half_and_backslash, unsigned quotes) {
  const Lanes escaped = rearranged(half_and_backslash, load_lanes(escaped_orders[quotes].data()));
  std::memcpy(out, &escaped, sizeof escaped);
  return out + half + std::popcount(quotes);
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

char* put_escaped(char* out, std::string_view text) {
  const bool is_long = text.size() >= sizeof(Lanes);
  const auto quotes_in = [](Lanes bytes) { return lane_bits((bytes == '"') | (bytes == '\\')); };
  for (; text.size() >= sizeof(Lanes); text.remove_prefix(sizeof(Lanes))) {
    const Lanes bytes = load_lanes(text.data());
    if (lane_bits(bytes < ' ') != 0) {
      for (const char letter : text.substr(0, sizeof bytes)) out = put_escaped(out, letter);
      continue;
    }
    const auto quotes = quotes_in(bytes);
    const Lanes slashes = in_all_lanes('\\');
    const Lanes lower = __builtin_shufflevector(bytes, slashes, 0, 1, 2, 3, 4, 5, 6, 7, 16, 17, 18, 19, 20, 21, 22, 23);
    const Lanes upper =
        __builtin_shufflevector(bytes, slashes, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23);
    out = put_half(put_half(out, lower, quotes & 0xFFU), upper, quotes >> half);
  }
  // If the last sixteen bytes are plain, they can be written over those of them that are there already.
  if (const auto written = sizeof(Lanes) - text.size(); is_long) {
    const Lanes bytes = load_lanes(text.data() - written);
    if ((quotes_in(bytes) | lane_bits(bytes < ' ')) == 0) {
      std::memcpy(out - written, &bytes, sizeof bytes);
      return out + text.size();
    }
  }
  for (const char letter : text) out = put_escaped(out, letter);
  return out;
}

}  // namespace

std::string indent(std::string_view compact_json) {
  std::string out;
  out.reserve(2 * compact_json.size());
  std::size_t depth = 0;
  const auto break_line = [&] { out.append(1, '\n').append(2 * depth, ' '); };
  const auto closes = [](char c) { return c == '}' || c == ']'; };
  for (std::size_t at = 0; at < compact_json.size(); ++at) {
    const char c = compact_json[at];
    if (c == '"') {
      const auto start = at++;
      for (; compact_json[at] != '"'; ++at) at += compact_json[at] == '\\' ? 1 : 0;
      out.append(compact_json, start, at + 1 - start);
    } else if ((c == '{' || c == '[') && closes(compact_json[at + 1])) {
      out.append(compact_json, at++, 2);
    } else if (closes(c)) {
      --depth;
      break_line();
      out += c;
    } else {
      out += c;
      if (c == ':') out += ' ';
      if (c == '{' || c == '[') ++depth;
      if (c == '{' || c == '[' || c == ',') break_line();
    }
  }
  return out;
}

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
