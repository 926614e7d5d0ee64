#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "worker/packs/projects/records/ranking.hpp"
#include "worker/packs/projects/records/sheet.hpp"

namespace portico::projects {

// The work of Entities, compiled once for all types.
class UntypedEntities {
 public:
  UntypedEntities(Workspace& workspace, const EntitySchema& schema) : workspace_(workspace), schema_(schema) {}

  // Newest first.
  [[nodiscard]] std::vector<Id> ids(const Conditions& conditions = {}, std::size_t limit = SIZE_MAX) const;
  [[nodiscard]] std::int64_t count(const Conditions& conditions = {}) const;
  [[nodiscard]] bool matches(Id id, const Conditions& conditions = {}) const {
    return Sheet(workspace_, schema_).matches(id, conditions);
  }
  void scan(const Conditions& conditions, std::initializer_list<std::string_view> columns,
            const std::function<void(const Sheet::Row&)>& visit) const {
    Sheet(workspace_, schema_).scan(conditions, columns, visit);
  }
  // Among those that the member may see.
  [[nodiscard]] std::vector<Hit> rank(std::string_view query, Conditions conditions, std::size_t limit) const;
  // Adds what keeps out the records that are another member's alone.
  [[nodiscard]] Conditions visible(Conditions conditions) const;

  // With all that follows from it; see `release_links_to`.
  [[nodiscard]] Result<> erase(Id id) const;

  [[nodiscard]] bool get(Id id, void* object) const;
  [[nodiscard]] Result<> load(Id id, std::string_view argument, void* object) const;
  [[nodiscard]] Result<> save(void* object) const { return write(object, true); }
  [[nodiscard]] Result<> put(void* object) const { return write(object, false); }
  void present(void* object, Detail detail) const;

 private:
  [[nodiscard]] Result<> write(void* object, bool checked) const;

  Workspace& workspace_;
  const EntitySchema& schema_;
};

// One organisation's records of one type.
template <class T>
class Entities : private UntypedEntities {
 public:
  explicit Entities(Workspace& workspace) : UntypedEntities(workspace, entity_schema<T>) {}

  using UntypedEntities::count, UntypedEntities::erase, UntypedEntities::ids, UntypedEntities::matches,
      UntypedEntities::rank, UntypedEntities::scan, UntypedEntities::visible;

  // Any of the organisation's, also one that is another member's alone.
  [[nodiscard]] std::optional<T> get(Id id) const {
    T record{};
    if (!UntypedEntities::get(id, &record)) return std::nullopt;
    return record;
  }

  // The record that an argument refers to. One that the member may not see gets the same answer as none.
  [[nodiscard]] Result<T> load(Id id, std::string_view argument = "id") const {
    T record{};
    TRY(UntypedEntities::load(id, argument, &record));
    return record;
  }

  // As `get`, newest first.
  [[nodiscard]] std::vector<T> where(const Conditions& conditions, std::size_t limit = SIZE_MAX) const {
    std::vector<T> records;
    for (const Id id : ids(conditions, limit)) std::ignore = UntypedEntities::get(id, &records.emplace_back());
    return records;
  }

  // A caller's change: its links and the type's `check` come first.
  [[nodiscard]] Result<> save(T& record) const { return UntypedEntities::save(&record); }
  [[nodiscard]] Result<T> add(T record) const {
    TRY(save(record));
    return record;
  }
  // The server's own change.
  [[nodiscard]] Result<> put(T& record) const { return UntypedEntities::put(&record); }

  [[nodiscard]] T presented(T record, Detail detail = Detail::alone) const {
    present(&record, detail);
    return record;
  }
};

}  // namespace portico::projects
