#include "wasm/wasi/streams.hpp"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <tuple>
#include <utility>

#include <poll.h>
#include <unistd.h>

namespace portico::wasi {
namespace {

constexpr std::size_t block_bytes = std::size_t{64} * 1024;

// A descriptor that cannot be polled, as a plain file under some runtimes, is always ready.
bool wait_for(int descriptor, short event, Duration patience) {
  pollfd wanted{.fd = descriptor, .events = event, .revents = 0};
  return poll(&wanted, 1, static_cast<int>(patience.count())) != 0;
}

// Repeats a read or a write until it no longer has to wait, and returns the number of bytes that it moved.
Result<std::size_t> transfer(int descriptor, short event, auto attempt) {
  while (true) {
    if (const ssize_t moved = attempt(); moved >= 0) return static_cast<std::size_t>(moved);
    if (errno != EAGAIN && errno != EINTR) {
      return fail(Code::internal, event == POLLIN ? "cannot read: " : "cannot write: ", std::strerror(errno));
    }
    wait_for(descriptor, event, std::chrono::seconds(1));
  }
}

// Empty only at the end of the input.
Result<std::string> read_some(int descriptor, std::size_t most_bytes) {
  std::string bytes(most_bytes, '\0');
  bytes.resize(TRY(transfer(descriptor, POLLIN, [&] { return read(descriptor, bytes.data(), bytes.size()); })));
  return bytes;
}

}  // namespace

Result<std::string> read_up_to(int descriptor, std::size_t size) {
  std::string bytes;
  while (bytes.size() < size) {
    const std::string block = TRY(read_some(descriptor, std::min(block_bytes, size - bytes.size())));
    if (block.empty()) break;
    bytes += block;
  }
  return bytes;
}

Result<> write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    bytes.remove_prefix(
        TRY(transfer(descriptor, POLLOUT, [&] { return write(descriptor, bytes.data(), bytes.size()); })));
  }
  return {};
}

Result<> print(std::string line) {
  line += '\n';
  return write_all(STDOUT_FILENO, line);
}

void report(std::string_view line) {
  // There is nowhere left to report this failure.
  std::ignore = write_all(STDERR_FILENO, concat("portico: ", line, '\n'));
}

bool LineReader::ready_within(Duration patience) const {
  return consumed_ < buffer_.size() || wait_for(descriptor_, POLLIN, patience);
}

Result<std::optional<std::string>> LineReader::next() {
  std::string line;
  while (true) {
    if (consumed_ >= buffer_.size()) {
      buffer_ = TRY(read_some(descriptor_, block_bytes));
      consumed_ = 0;
      if (buffer_.empty()) return line.empty() ? std::nullopt : std::optional(std::move(line));
    }
    const std::size_t end = std::min(buffer_.find('\n', consumed_), buffer_.size());
    line.append(buffer_, consumed_, std::min(end - consumed_, most_bytes_ - line.size()));
    consumed_ = end + 1;
    if (end < buffer_.size()) return line;
  }
}

}  // namespace portico::wasi
