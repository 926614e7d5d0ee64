#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "shared/file.hpp"
#include "shared/result.hpp"

namespace portico {

// Reads a file of unknown encoding as UTF-8, piece by piece, without its byte order mark and with every line end as
// `\n`. Bytes that mean nothing in the file's encoding become U+FFFD.
class TextReader {
 public:
  // The encoding is a name that iconv knows. Without one, it is detected.
  [[nodiscard]] static Result<TextReader> open(File& file, std::string_view known_encoding = {});

  // The piece that `append_to` will give next: about 64 KB of the file.
  [[nodiscard]] std::string_view peek() const { return piece_; }
  // False at the end of the file.
  [[nodiscard]] bool append_to(std::string& out);
  // Starts again at the first piece.
  void rewind();

  [[nodiscard]] std::string_view encoding() const { return encoding_; }
  // The first line so far in which bytes were replaced.
  [[nodiscard]] std::optional<std::size_t> damaged_line() const { return damaged_line_; }

 private:
  struct CloseConverter {
    void operator()(void* converter) const;
  };

  TextReader(File& file, std::string encoding, void* converter)
      : file_(&file), encoding_(std::move(encoding)), converter_(converter) {}

  void decode_piece();
  void add_to_piece(std::string_view text);

  File* file_;
  std::string encoding_;
  std::unique_ptr<void, CloseConverter> converter_;
  std::string piece_;
  std::size_t offset_ = 0;
  std::size_t line_ = 1;
  bool after_carriage_return_ = false;
  std::optional<std::size_t> damaged_line_;
};

}  // namespace portico
