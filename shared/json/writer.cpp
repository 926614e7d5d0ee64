#include "shared/json/writer.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <utility>

namespace portico {
namespace {

using Bytes = unsigned char __attribute__((vector_size(16)));

constexpr std::size_t longest_escape = 6;

bool any(auto lanes) {
  const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(lanes);
  return (halves[0] | halves[1]) != 0;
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
  for (; text.size() >= sizeof(Bytes); text.remove_prefix(sizeof(Bytes))) {
    Bytes bytes;
    std::memcpy(&bytes, text.data(), sizeof bytes);
    const auto quoted = (bytes == '"') | (bytes == '\\');
    if (any(bytes < ' ')) {
      for (const char letter : text.substr(0, sizeof bytes)) out = put_escaped(out, letter);
    } else if (any(quoted)) {
      // A tool's JSON goes into a string, so quotes are everywhere, and a branch on each would mostly be guessed wrong.
      const auto widths = std::bit_cast<std::array<unsigned char, sizeof bytes>>(quoted & 1);
#pragma unroll
      for (std::size_t at = 0; at < sizeof bytes; ++at) {
        *out = '\\';
        out += widths[at];
        *out++ = text[at];
      }
    } else {
      std::memcpy(out, &bytes, sizeof bytes);
      out += sizeof bytes;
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
