#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "shared/json/json.hpp"
#include "shared/schema/json_schema.hpp"
#include "shared/store/table.hpp"

// The arguments of the plain record tools: the part that is compiled once for all record types.
namespace portico {

// `time entry` for `time_entry`.
[[nodiscard]] std::string noun_for(std::string_view table);
[[nodiscard]] std::unexpected<Error> no_such_record(std::string_view argument, std::string_view table, Id id);

[[nodiscard]] Result<> check_version(std::optional<std::int64_t> expected, std::int64_t version);

// The chosen fields of a type, as optional arguments.
[[nodiscard]] std::vector<Field> optional_fields(const Type& type, bool (*chosen)(const Field&));

struct RecordId {
  Id id = 0;

  static constexpr Field fields[]{field<&RecordId::id>("id", "The record's id.", {.required = true, .min = 1})};
};

// An update patches: what it does not name stays. Clients send null for "not given", so emptying takes `clear`.
struct RecordUpdate : RecordId {
  using Base = RecordId;
  std::optional<std::int64_t> expected_version;
  std::vector<std::string> clear;

  static constexpr Field fields[]{
      field<&RecordUpdate::expected_version>("expectedVersion", "Fail if the record has changed since this version."),
      field<&RecordUpdate::clear>("clear", "Fields to put back to their defaults.")};

  [[nodiscard]] static std::vector<Parameter> parameters(const Type& record_type);
  [[nodiscard]] static Result<RecordUpdate> read(JsonView arguments);
  [[nodiscard]] Result<> apply(JsonView arguments, const Type& record_type, void* record, std::int64_t version) const;
};

// Walks a table in the order of its ids, through an index where a filter has one.
class RecordListing {
 public:
  [[nodiscard]] static std::vector<Parameter> parameters(const Type& record_type);
  // `scratch` is a record of the table's type.
  [[nodiscard]] static Result<RecordListing> read(JsonView arguments, const TableSchema& schema, void* scratch);

  [[nodiscard]] std::size_t limit() const { return limit_; }
  [[nodiscard]] Query next_query() const;
  // Moves past a record, and says whether it meets the filters.
  [[nodiscard]] bool pass(Id id, const void* record);

 private:
  std::vector<std::pair<Field, std::string>> filters_;
  Query query_;
  std::size_t limit_ = 0;
  Id last_id_ = 0;
};

}  // namespace portico
