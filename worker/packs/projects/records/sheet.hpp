#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <limits>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "worker/packs/projects/records/condition.hpp"
#include "worker/packs/projects/records/entity.hpp"

namespace portico::projects {

// The columns of one organisation's records of one type, as 32-bit numbers in cached blocks of 256 records.
//
// It takes the place of an index for each filter. A change writes one row, whatever the number of columns; any mix of
// filters is a pass over a few bytes a record; and totals read no record at all.
class Sheet {
 public:
  using Cell = std::int32_t;
  static constexpr std::size_t block_size = 256;

  // One record's values, by their position among the columns that were asked for.
  struct Row {
    Id id;
    std::span<const std::optional<std::int64_t>> values;

    // 0 where it is empty.
    [[nodiscard]] std::int64_t operator[](std::size_t column) const { return values[column].value_or(0); }
    [[nodiscard]] Date date(std::size_t column) const { return Date(std::chrono::days((*this)[column])); }
    [[nodiscard]] Instant instant(std::size_t column) const { return Instant(std::chrono::minutes((*this)[column])); }
    template <class Enum>
    [[nodiscard]] Enum choice(std::size_t column) const {
      return static_cast<Enum>((*this)[column]);
    }
  };

  Sheet(const Workspace& workspace, const EntitySchema& schema) : workspace_(workspace), schema_(schema) {}

  // The highest id given out so far.
  [[nodiscard]] Id last_id() const;
  [[nodiscard]] Result<Id> next_id() const;
  // Whether there is such a record, and it meets the conditions.
  [[nodiscard]] bool matches(Id id, const Conditions& conditions = {}) const;
  // A null `object` erases.
  void put(Id id, const void* object) const;

  // Goes from the newest record to the oldest, starting below `before`, for as long as `visit` returns true.
  void find(const Conditions& conditions, const std::function<bool(Id)>& visit,
            Id before = std::numeric_limits<Id>::max()) const;
  // All that match, newest first.
  void scan(const Conditions& conditions, std::initializer_list<std::string_view> columns,
            const std::function<void(const Row&)>& visit) const;

 private:
  struct Block;
  struct Place;
  struct Test;
  using BlockVisitor = std::function<bool(Id first_id, const Block& block, std::span<const std::uint8_t> matches)>;

  [[nodiscard]] Place place_of(std::string_view column) const;
  [[nodiscard]] std::vector<Test> tests_for(const Conditions& conditions) const;
  [[nodiscard]] std::string key(std::string_view name) const;
  [[nodiscard]] std::shared_ptr<const Block> load(const std::string& block_key) const;
  void match_blocks(const Conditions& conditions, Id before, const BlockVisitor& visit) const;

  const Workspace& workspace_;
  const EntitySchema& schema_;
};

}  // namespace portico::projects
