#include "wasm/wasi/sqlite_host.hpp"

#include <chrono>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <utility>

#include <sqlite3.h>
#include <wasi/api.h>

#include "shared/text/concat.hpp"
#include "wasm/wasi/streams.hpp"

namespace portico::wasi {
namespace {

// Without shared memory, SQLite keeps a write-ahead log only in exclusive mode. The table has row ids, because
// SQLite's clustered tables are slow with values as large as ours.
constexpr const char* set_up = R"(
  PRAGMA locking_mode = EXCLUSIVE;
  PRAGMA journal_mode = WAL;
  PRAGMA synchronous = FULL;
  CREATE TABLE IF NOT EXISTS store (key BLOB PRIMARY KEY NOT NULL, value BLOB NOT NULL);
)";

// An unfinished transaction is rolled back when the file is next opened.
[[noreturn]] void stop(std::string_view reason) {
  report(reason);
  std::abort();
}

void expect_ok(int status) {
  if (status != SQLITE_OK) stop(concat("the store failed: ", sqlite3_errstr(status)));
}

// SQLite's lockless file system, but taking paths as they are. It would look for links in each parent folder, and
// WASI shows none above the one that it was given.
const char* register_file_system() {
  static sqlite3_vfs files = *sqlite3_vfs_find("unix-none");
  files.zName = "wasi";
  files.xFullPathname = [](sqlite3_vfs* /*files*/, const char* path, int capacity, char* full_path) {
    return std::snprintf(full_path, capacity, "%s", path) < capacity ? SQLITE_OK : SQLITE_CANTOPEN;
  };
  expect_ok(sqlite3_vfs_register(&files, 0));
  return files.zName;
}

// One run of a prepared statement. Bound bytes must outlive it.
class Query {
 public:
  template <class... Values>
  explicit Query(sqlite3_stmt& statement, const Values&... values) : statement_(&statement) {
    [[maybe_unused]] int index = 0;
    (bind(++index, values), ...);
  }
  Query(const Query&) = delete;
  Query& operator=(const Query&) = delete;
  ~Query() { sqlite3_reset(statement_); }

  [[nodiscard]] bool next_row() {
    const int status = sqlite3_step(statement_);
    if (status != SQLITE_ROW && status != SQLITE_DONE) expect_ok(status);
    return status == SQLITE_ROW;
  }

  void run() { static_cast<void>(next_row()); }

  [[nodiscard]] std::string column(int index) const {
    const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement_, index));
    const auto size = static_cast<std::size_t>(sqlite3_column_bytes(statement_, index));
    return size == 0 ? std::string() : std::string(bytes, size);
  }

 private:
  void bind(int index, std::string_view bytes) {
    // A null pointer would bind NULL.
    expect_ok(sqlite3_bind_blob64(statement_, index, bytes.empty() ? "" : bytes.data(), bytes.size(), SQLITE_STATIC));
  }
  void bind(int index, sqlite3_int64 number) { expect_ok(sqlite3_bind_int64(statement_, index, number)); }

  sqlite3_stmt* statement_;
};

}  // namespace

void SqliteHost::Release::operator()(sqlite3* database) const { sqlite3_close(database); }
void SqliteHost::Release::operator()(sqlite3_stmt* statement) const { sqlite3_finalize(statement); }

Result<std::unique_ptr<SqliteHost>> SqliteHost::open(const std::string& path) {
  sqlite3* opened = nullptr;
  int status =
      sqlite3_open_v2(path.c_str(), &opened, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, register_file_system());
  Database database(opened);
  if (status == SQLITE_OK) status = sqlite3_exec(database.get(), set_up, nullptr, nullptr, nullptr);
  if (status != SQLITE_OK) return fail(Code::internal, "cannot open ", path, ": ", sqlite3_errstr(status));
  return std::unique_ptr<SqliteHost>(new SqliteHost(std::move(database)));
}

SqliteHost::SqliteHost(Database database) : database_(std::move(database)) {}

SqliteHost::Statement SqliteHost::prepare(const char* sql) const {
  sqlite3_stmt* statement = nullptr;
  expect_ok(sqlite3_prepare_v3(database_.get(), sql, -1, SQLITE_PREPARE_PERSISTENT, &statement, nullptr));
  return Statement(statement);
}

std::optional<std::string> SqliteHost::get(std::string_view key) {
  Query query(*get_, key);
  if (!query.next_row()) return std::nullopt;
  return query.column(0);
}

std::vector<Row> SqliteHost::scan(const KeyRange& range) {
  Query query(range.reverse ? *scan_back_ : *scan_, range.from, range.to, range.limit);
  std::vector<Row> rows;
  while (query.next_row()) rows.push_back({.key = query.column(0), .value = query.column(1)});
  return rows;
}

void SqliteHost::commit(const Changes& changes) {
  if (changes.empty()) return;
  Query(*begin_).run();
  for (const auto& [key, value] : changes) {
    if (value) {
      Query(*put_, key, *value).run();
    } else {
      Query(*erase_, key).run();
    }
  }
  Query(*commit_).run();
}

Instant SqliteHost::now() { return std::chrono::floor<Duration>(std::chrono::system_clock::now()); }

void SqliteHost::fill_random(std::span<unsigned char> bytes) {
  if (__wasi_random_get(bytes.data(), bytes.size()) != __WASI_ERRNO_SUCCESS) stop("the runtime gives no random bytes");
}

void SqliteHost::log(std::string_view line) { report(line); }

}  // namespace portico::wasi
