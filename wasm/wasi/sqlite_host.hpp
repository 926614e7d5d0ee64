#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "shared/host.hpp"
#include "shared/result.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace portico::wasi {

// The store in one SQLite file. WASI has no file locks, so the caller must keep other processes out.
class SqliteHost final : public Host {
 public:
  [[nodiscard]] static Result<std::unique_ptr<SqliteHost>> open(const std::string& path);

  [[nodiscard]] std::optional<std::string> get(std::string_view key) override;
  [[nodiscard]] std::vector<Row> scan(const KeyRange& range) override;
  void commit(const Changes& changes) override;

  [[nodiscard]] Instant now() override;
  void fill_random(std::span<unsigned char> bytes) override;
  void log(std::string_view line) override;
  // Nothing wakes a process: due jobs run before each request instead.
  void wake_at(Instant /*time*/) override {}

 private:
  struct Release {
    void operator()(sqlite3* database) const;
    void operator()(sqlite3_stmt* statement) const;
  };
  using Database = std::unique_ptr<sqlite3, Release>;
  using Statement = std::unique_ptr<sqlite3_stmt, Release>;

  explicit SqliteHost(Database database);
  [[nodiscard]] Statement prepare(const char* sql) const;

  Database database_;
  Statement get_ = prepare("SELECT value FROM store WHERE key = ?");
  Statement scan_ = prepare("SELECT key, value FROM store WHERE key >= ? AND key < ? ORDER BY key LIMIT ?");
  Statement scan_back_ = prepare("SELECT key, value FROM store WHERE key >= ? AND key < ? ORDER BY key DESC LIMIT ?");
  Statement put_ = prepare("REPLACE INTO store VALUES (?, ?)");
  Statement erase_ = prepare("DELETE FROM store WHERE key = ?");
  Statement begin_ = prepare("BEGIN");
  Statement commit_ = prepare("COMMIT");
};

}  // namespace portico::wasi
