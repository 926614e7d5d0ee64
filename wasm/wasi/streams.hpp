#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "shared/result.hpp"
#include "shared/time.hpp"

// Blocking input and output, also on descriptors that the parent process left non-blocking.
namespace portico::wasi {

// Returns fewer than `size` bytes only at the end of the input.
[[nodiscard]] Result<std::string> read_up_to(int descriptor, std::size_t size);
[[nodiscard]] Result<> write_all(int descriptor, std::string_view bytes);

// One line on standard output.
[[nodiscard]] Result<> print(std::string line);
// One line on standard error.
void report(std::string_view line);

class LineReader {
 public:
  // Of a longer line, only the first `most_bytes` are kept.
  LineReader(int descriptor, std::size_t most_bytes) : descriptor_(descriptor), most_bytes_(most_bytes) {}

  // Waits for input, or for its end, and tells whether either came in time.
  [[nodiscard]] bool ready_within(Duration patience) const;

  // The next line, without its line feed. None at the end of the input.
  [[nodiscard]] Result<std::optional<std::string>> next();

 private:
  int descriptor_;
  std::size_t most_bytes_;
  std::string buffer_;
  std::size_t consumed_ = 0;
};

}  // namespace portico::wasi
