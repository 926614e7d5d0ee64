#pragma once

#include <optional>
#include <string>

#include "shared/host.hpp"
#include "worker/backup/rows.hpp"
#include "worker/backup/transfer.hpp"

// An export takes many requests, and the tenant goes on working between them. So while one is under way, the first
// change of each row also keeps what the row was, and the export reads that in its place.
namespace portico::backup {

// Stands between the store and the real host.
class SnapshotHost final : public Host {
 public:
  explicit SnapshotHost(Host& host) : host_(host) {}

  // As it is committed; null if there is none.
  [[nodiscard]] const Transfer* transfer();

  void commit(const Changes& changes) override;

  std::optional<std::string> get(std::string_view key) override { return host_.get(key); }
  std::vector<Row> scan(const KeyRange& range) override { return host_.scan(range); }
  Instant now() override { return host_.now(); }
  void fill_random(std::span<unsigned char> bytes) override { host_.fill_random(bytes); }
  void log(std::string_view line) override { host_.log(line); }
  void wake_at(Instant time) override { host_.wake_at(time); }

 private:
  void keep_as_they_were(const Changes& changes, const Transfer& transfer);

  Host& host_;
  bool knows_transfer_ = false;
  std::optional<Transfer> transfer_;
};

// The rows as they were when the export began, from its cursor on.
class SnapshotReader {
 public:
  SnapshotReader(Host& host, const Transfer& transfer)
      : current_(host, "", transfer.cursor), changed_(host, transfer.scratch(), transfer.cursor) {}

  [[nodiscard]] std::optional<Row> next();

 private:
  RowReader current_;
  RowReader changed_;
};

}  // namespace portico::backup
