#include "worker/tools/record_arguments.hpp"

#include <algorithm>

#include "shared/schema/read_json.hpp"
#include "shared/text/ascii.hpp"
#include "shared/text/utf8.hpp"

namespace portico {
namespace {

struct Paging {
  std::int64_t limit = 50;
  std::optional<Reference> cursor;

  static constexpr Field fields[]{field<&Paging::limit>("limit", "Most records to return.", {.min = 1, .max = 200}),
                                  field<&Paging::cursor>("cursor", "The nextCursor of the page before.")};
};

bool is_filter(const Field& field) { return field.rules.filter; }
bool is_patchable(const Field& field) { return field.rules.access == Access::given; }

std::vector<Parameter> parameters_with(const Type& own, std::span<const Field> more) {
  auto parameters = parameters_of(own);
  for (const Field& field : more) parameters.push_back({field});
  return parameters;
}

}  // namespace

std::vector<Field> optional_fields(const Type& type, bool (*chosen)(const Field&)) {
  std::vector<Field> fields;
  for (Field field : type.fields) {
    if (!chosen(field)) continue;
    field.rules.required = false;
    field.rules.access = Access::given;
    fields.push_back(field);
  }
  return fields;
}

std::string noun_for(std::string_view table) {
  std::string noun(table);
  std::ranges::replace(noun, '_', ' ');
  return noun;
}

std::unexpected<Error> no_such_record(std::string_view argument, std::string_view table, Id id) {
  return fail(Code::not_found, argument, ": there is no ", noun_for(table), ' ', id);
}

Result<> check_version(std::optional<std::int64_t> expected, std::int64_t version) {
  if (expected.value_or(version) == version) return {};
  return fail(Code::conflict, "expectedVersion: the record is now at version ", version, "; read it again");
}

std::vector<Parameter> RecordUpdate::parameters(const Type& record_type) {
  return parameters_with(type_of<RecordUpdate>, optional_fields(record_type, is_patchable));
}

Result<RecordUpdate> RecordUpdate::read(JsonView arguments) {
  return from_json<RecordUpdate>(arguments, {.ignore_unknown = true});
}

Result<> RecordUpdate::apply(JsonView arguments, const Type& record_type, void* record, std::int64_t version) const {
  TRY(check_version(expected_version, version));
  for (const auto& name : clear) {
    const Field* field = find_field(record_type.fields, name);
    if (field == nullptr || !is_patchable(*field) || field->rules.required) {
      return fail(Code::invalid, "clear: ", quote(name), " is not a field that can be cleared");
    }
    if (is_given(arguments, *field)) return fail(Code::invalid, name, ": is both given and cleared; choose one");
    field->type->copy(field->in(record), field->in(record_type.defaults()));
  }
  constexpr std::string_view own_names[]{"id", "expectedVersion", "clear"};
  return read_fields(arguments, optional_fields(record_type, is_patchable), record, {.other_names = own_names});
}

std::vector<Parameter> RecordListing::parameters(const Type& record_type) {
  return parameters_with(type_of<Paging>, optional_fields(record_type, is_filter));
}

Result<RecordListing> RecordListing::read(JsonView arguments, const TableSchema& schema, void* scratch) {
  constexpr std::string_view own_names[]{"limit", "cursor"};
  const auto filters = optional_fields(*schema.type, is_filter);
  TRY(read_fields(arguments, filters, scratch, {.other_names = own_names}));
  const auto paging = TRY(from_json<Paging>(arguments, {.ignore_unknown = true}));
  const auto cursor = paging.cursor ? parse_integer(paging.cursor->text) : 0;
  if (!cursor || *cursor < 0) return fail(Code::invalid, "cursor: pass the nextCursor of the page before, or none");

  RecordListing listing;
  listing.limit_ = static_cast<std::size_t>(paging.limit);
  listing.last_id_ = *cursor;
  for (const Field& field : filters) {
    if (!is_given(arguments, field)) continue;
    const auto value = key_part(*field.type, field.in(scratch));
    listing.filters_.emplace_back(field, value);
    const auto keeps_id_order = [&](const Index& index) {
      return index.fields[0] == field.name && index.fields[1].empty() && !index.unique;
    };
    if (std::ranges::any_of(schema.indexes, keeps_id_order)) listing.query_ = {.index = field.name, .equal = {value}};
  }
  listing.query_.reverse = schema.newest_first;
  return listing;
}

Query RecordListing::next_query() const {
  Query query = query_;
  // Nothing sorts between a key and that key followed by a space.
  if (!query.reverse) query.from = key_part(last_id_) + ' ';
  if (query.reverse && last_id_ != 0) query.before = key_part(last_id_);
  query.limit = static_cast<std::uint32_t>(filters_.size() > query.equal.size() ? 256 : limit_ + 1);
  return query;
}

bool RecordListing::pass(Id id, const void* record) {
  last_id_ = id;
  return std::ranges::all_of(filters_, [record](const auto& filter) {
    return key_part(*filter.first.type, filter.first.in(record)) == filter.second;
  });
}

}  // namespace portico
