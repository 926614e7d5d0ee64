#include "shared/text/decode.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <clocale>
#include <cstdint>

#include <iconv.h>
#include <unicode/ucsdet.h>

#include "shared/text/lines.hpp"

namespace portico {
namespace {

constexpr std::size_t piece_bytes = 64UZ * 1024;
constexpr std::string_view byte_order_mark = "\uFEFF";
constexpr std::string_view replacement = "\uFFFD";

bool is_plain_ascii(std::string_view bytes) {
  unsigned char seen = 0;
  for (const char byte : bytes) seen |= static_cast<unsigned char>(byte | (byte - 1));  // Zero counts as not plain.
  return seen < 0x80;
}

// ICU takes its statistics from the first 8 KB it is given, and a large file's first umlaut may come much later.
std::string sample_of(File& file) {
  constexpr std::size_t stretch_bytes = 8192;
  for (std::size_t offset = 0; offset < file.size(); offset += stretch_bytes) {
    if (!is_plain_ascii(file.read(offset, stretch_bytes))) return file.read(offset, piece_bytes);
  }
  return {};
}

std::string detect_encoding(std::string_view sample) {
  UErrorCode status = U_ZERO_ERROR;
  const std::unique_ptr<UCharsetDetector, decltype(&ucsdet_close)> detector(ucsdet_open(&status), ucsdet_close);
  ucsdet_setText(detector.get(), sample.data(), static_cast<std::int32_t>(sample.size()), &status);
  const UCharsetMatch* match = ucsdet_detect(detector.get(), &status);
  const std::string name = match == nullptr ? "unknown" : ucsdet_getName(match, &status);
  // The same letters, and the euro sign too, which may come after the sample.
  return name == "ISO-8859-1" ? "windows-1252" : name;
}

}  // namespace

void TextReader::CloseConverter::operator()(void* converter) const { iconv_close(converter); }

Result<TextReader> TextReader::open(File& file, std::string_view known_encoding) {
  // In any other locale, wasi-libc's iconv corrupts memory.
  static_cast<void>(std::setlocale(LC_CTYPE, "C.UTF-8"));

  std::string encoding = known_encoding.empty() ? detect_encoding(sample_of(file)) : std::string(known_encoding);
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1)
    return fail(Code::invalid, "the file's encoding, ", encoding, ", is not supported; save it as UTF-8");

  TextReader reader(file, std::move(encoding), converter);
  reader.rewind();
  return reader;
}

void TextReader::rewind() {
  offset_ = 0;
  line_ = 1;
  after_carriage_return_ = false;
  decode_piece();
  if (piece_.starts_with(byte_order_mark)) piece_.erase(0, byte_order_mark.size());
}

bool TextReader::append_to(std::string& out) {
  if (piece_.empty()) return false;
  out += piece_;
  decode_piece();
  return true;
}

void TextReader::decode_piece() {
  piece_.clear();
  std::string bytes = file_->read(offset_, piece_bytes);
  const bool is_last = bytes.size() < piece_bytes;
  char* in = bytes.data();
  std::size_t in_left = bytes.size();
  std::array<char, 8192> converted{};

  while (in_left > 0) {
    char* out = converted.data();
    std::size_t out_left = converted.size();
    const bool stopped = iconv(converter_.get(), &in, &in_left, &out, &out_left) == static_cast<std::size_t>(-1);
    const int cause = stopped ? errno : 0;
    add_to_piece({converted.data(), out});
    if (cause == 0 || cause == E2BIG) continue;
    if (cause == EINVAL && !is_last) break;  // The next piece starts with the letter that this one cuts.

    if (!damaged_line_) damaged_line_ = line_;
    add_to_piece(replacement);
    const std::size_t unit = std::min(in_left, encoding_.starts_with("UTF-16") ? 2UZ : 1UZ);
    in += unit;
    in_left -= unit;
  }
  offset_ += bytes.size() - in_left;
}

void TextReader::add_to_piece(std::string_view text) {
  const std::size_t start = piece_.size();
  while (!text.empty()) {
    if (after_carriage_return_ && text.starts_with('\n')) text.remove_prefix(1);
    const std::size_t end = text.find('\r');
    after_carriage_return_ = end != std::string_view::npos;
    piece_ += text.substr(0, end);
    if (!after_carriage_return_) break;
    piece_ += '\n';
    text.remove_prefix(end + 1);
  }
  line_ += count_line_ends(std::string_view(piece_).substr(start));
}

}  // namespace portico
