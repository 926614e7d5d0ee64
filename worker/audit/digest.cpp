#include "worker/audit/digest.hpp"

#include <algorithm>
#include <cstring>

#include "shared/crypto.hpp"
#include "shared/schema/read_json.hpp"

namespace portico {
namespace {

using Mark = std::uint16_t;

std::vector<Mark> line_of(const TableSchema& schema, const void* row) {
  std::vector<Mark> line;
  for (const Field& field : schema.type->fields) {
    if (field.rules.filter) line.push_back(static_cast<Mark>(fingerprint(key_part(*field.type, field.in(row)))));
  }
  return line;
}

std::size_t offset_of(Id id, std::size_t width) {
  return static_cast<std::size_t>((id - 1) % digest_rows) * width * sizeof(Mark);
}

std::size_t digest_bytes(std::size_t width) { return static_cast<std::size_t>(digest_rows) * width * sizeof(Mark); }

}  // namespace

// Among the table's indexes, so that a restore keeps or replaces it together with the rows.
std::string digest_key(const TableSchema& schema, Id id) {
  return concat("index/", schema.name, "/digest/", key_part(last_in_block_of(id)));
}

void add_to_digest(std::string& digest, const TableSchema& schema, const void* row, Id id) {
  const auto line = line_of(schema, row);
  digest.resize(digest_bytes(line.size()));
  std::memcpy(&digest[offset_of(id, line.size())], line.data(), line.size() * sizeof(Mark));
}

LogSieve::LogSieve(Store& store, const TableSchema& schema, JsonView arguments, const void* wanted)
    : store_(store), schema_(schema), wanted_(line_of(schema, wanted)) {
  for (std::size_t position = 0; const Field& field : schema.type->fields) {
    if (!field.rules.filter) continue;
    if (is_given(arguments, field)) filters_.push_back(position);
    ++position;
  }
}

std::vector<Id> LogSieve::candidates_up_to(Id id) const {
  const auto digest = store_.get(digest_key(schema_, id)).value_or("");
  // Another size was written for other filters.
  const bool is_usable = digest.size() == digest_bytes(wanted_.size());
  const auto fits = [&](std::size_t filter) {
    return std::memcmp(&digest[offset_of(id, wanted_.size()) + filter * sizeof(Mark)], &wanted_[filter],
                       sizeof(Mark)) == 0;
  };
  std::vector<Id> ids;
  for (const Id before_block = last_in_block_of(id) - digest_rows; id > before_block; --id) {
    if (!is_usable || std::ranges::all_of(filters_, fits)) ids.push_back(id);
  }
  return ids;
}

}  // namespace portico
