#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "shared/file.hpp"
#include "shared/store/store.hpp"

namespace portico {

// A temporary file in storage, for bytes that are too many to hold in memory. Its blocks go straight to the host,
// outside the transaction: nothing refers to them, so a rollback has nothing to take back. Up to one block stays in
// memory, so a small spool never touches storage.
class Spool final : public File {
 public:
  static constexpr std::size_t block_bytes = std::size_t{512} * 1024;

  // Where a spool stands after whole blocks, to go on in a later step.
  struct Position {
    std::string name;
    std::size_t blocks = 0;
  };

  explicit Spool(Host& host);
  Spool(Host& host, Position position);
  Spool(const Spool&) = delete;
  Spool& operator=(const Spool&) = delete;
  // Deletes the blocks, unless `set_aside` was called.
  ~Spool() override;

  void append(std::string_view bytes);
  // Keeps the stored blocks, and forgets what does not fill one.
  [[nodiscard]] Position set_aside();
  // False if the blocks were swept while the spool was set aside.
  [[nodiscard]] bool is_whole();

  [[nodiscard]] std::size_t size() const override { return position_.blocks * block_bytes + tail_.size(); }
  [[nodiscard]] std::string read(std::size_t offset, std::size_t length) override;

  // Deletes what interrupted work began before `time`. Returns whether any spool is left.
  static bool sweep(Host& host, Instant time);

 private:
  [[nodiscard]] std::string key(std::size_t block) const;
  [[nodiscard]] const std::string& block(std::size_t index);

  Host& host_;
  Position position_;
  std::string tail_;
  std::string loaded_;
  std::size_t loaded_index_ = SIZE_MAX;
};

}  // namespace portico
