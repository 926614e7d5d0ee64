#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "shared/json/json.hpp"
#include "shared/store/table.hpp"

// An index on a log would cost every call a written row for each filter. Instead, each full block of rows gets one
// digest, with two bytes for each filter of each row, and a search reads only the rows that the digests let through.
namespace portico {

inline constexpr Id digest_rows = 512;

[[nodiscard]] inline Id last_in_block_of(Id id) { return (id + digest_rows - 1) / digest_rows * digest_rows; }
[[nodiscard]] std::string digest_key(const TableSchema& schema, Id id);

// Writes the line of `row`, which has this id, into its block's digest.
void add_to_digest(std::string& digest, const TableSchema& schema, const void* row, Id id);

template <class Row>
void write_digest(Store& store, Id last_id) {
  std::string digest;
  for (const Row& row : Table<Row>(store).list({.from = key_part(last_id - digest_rows + 1), .limit = digest_rows}))
    add_to_digest(digest, schema_of<Row>, &row, row.id);
  store.put(digest_key(schema_of<Row>, last_id), std::move(digest));
}

// Finds the rows that may meet the filters among a call's arguments.
class LogSieve {
 public:
  // `wanted` is a row with the filters' values.
  LogSieve(Store& store, const TableSchema& schema, JsonView arguments, const void* wanted);

  [[nodiscard]] bool has_filters() const { return !filters_.empty(); }
  // Of the block's ids up to `id`, newest first. A block without a digest lets all through.
  [[nodiscard]] std::vector<Id> candidates_up_to(Id id) const;

 private:
  Store& store_;
  const TableSchema& schema_;
  std::vector<std::uint16_t> wanted_;
  // Positions in `wanted_`.
  std::vector<std::size_t> filters_;
};

}  // namespace portico
