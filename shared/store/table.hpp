#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shared/result.hpp"
#include "shared/schema/binary.hpp"
#include "shared/store/key.hpp"
#include "shared/store/record.hpp"
#include "shared/store/store.hpp"

namespace portico {

// Which records to read. They come in the order of the index's fields, then of their ids.
struct Query {
  // The index's first field, or empty for all records by id.
  std::string_view index;
  // The values of its leading fields, and bounds for the field (or the id) after those; each made by `key_part`.
  std::vector<std::string> equal;
  std::optional<std::string> from;
  std::optional<std::string> before;
  std::uint32_t limit = std::numeric_limits<std::uint32_t>::max();
  bool reverse = false;
};

// The work of Table, compiled once for all record types. `object` points to the whole record, `record` to its base.
class UntypedTable {
 public:
  UntypedTable(Store& store, const TableSchema& schema) : store_(store), schema_(schema) {}

  [[nodiscard]] std::string key(Id id) const;
  [[nodiscard]] std::string prefix(std::string_view index, std::span<const std::string> values) const;
  [[nodiscard]] bool load(Id id, void* object) const;
  // Fills `list`, a vector of the record type.
  void load_all(const Query& query, const Type& list_type, void* list) const;
  [[nodiscard]] std::optional<Id> find_unique(std::string_view index, std::span<const std::string> values) const;

  // `stored` is the record as it is in storage, or null for a new one.
  [[nodiscard]] Result<> save(void* object, Record& record, const void* stored) const;
  void erase(const void* stored, Id id) const;

 private:
  [[nodiscard]] std::optional<std::string> index_key(const Index& index, const void* object, Id id) const;

  Store& store_;
  const TableSchema& schema_;
};

// The records of one type, with their indexes kept in step.
template <class T>
class Table {
 public:
  explicit Table(Store& store) : store_(store), table_(store, schema_of<T>) {}

  [[nodiscard]] std::optional<T> get(Id id) const {
    T record{};
    if (!table_.load(id, &record)) return std::nullopt;
    return record;
  }

  // For records that most requests read.
  [[nodiscard]] std::shared_ptr<const T> cached(Id id) const {
    return store_.cached(table_.key(id), [](std::string&& bytes) { return unpack<T>(bytes); });
  }

  // All records, of a small table that most requests read.
  [[nodiscard]] std::shared_ptr<const std::vector<T>> all_cached() const {
    return store_.cached_range(table_.prefix("", {}), [this] { return list(); });
  }

  // By all fields of a unique index.
  template <class... Values>
  [[nodiscard]] std::shared_ptr<const T> find(std::string_view index, const Values&... values) const {
    const auto id = table_.find_unique(index, std::array{key_part(values)...});
    return id ? cached(*id) : nullptr;
  }

  [[nodiscard]] std::vector<T> list(const Query& query = {}) const {
    std::vector<T> records;
    table_.load_all(query, type_of<std::vector<T>>, &records);
    return records;
  }

  // By the leading fields of an index.
  template <class... Values>
  [[nodiscard]] std::vector<T> where(std::string_view index, const Values&... values) const {
    return list({.index = index, .equal = {key_part(values)...}});
  }

  // Gives a new record its id, and sets the version and times. Fails, changing nothing, if a unique value is taken.
  [[nodiscard]] Result<> save(T& record) const {
    const auto stored = record.id == 0 ? std::nullopt : get(record.id);
    return table_.save(&record, record, stored ? &*stored : nullptr);
  }

  [[nodiscard]] Result<T> add(T record) const {
    TRY(save(record));
    return record;
  }

  void erase(Id id) const {
    if (const auto stored = get(id)) table_.erase(&*stored, id);
  }

  template <class... Values>
  void erase_where(std::string_view index, const Values&... values) const {
    for (const T& record : where(index, values...)) table_.erase(&record, record.id);
  }

 private:
  Store& store_;
  UntypedTable table_;
};

}  // namespace portico
