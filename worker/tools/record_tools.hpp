#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "shared/store/table.hpp"
#include "worker/tools/record_arguments.hpp"
#include "worker/tools/tool.hpp"

// The plain list, get, create, update and delete tools of a record type. The type holds only its business rules, in
// any of these members:
//
//   bool visible_to(const Call&) const     other records do not exist for this caller, who cannot make one
//   Result<> check(Call&)                  before each save; may fill in computed fields
//   Result<> on_delete(Call&) const        refuses, or removes what depends on the record
//   void present(const Call&)              fills in what is shown but not stored
namespace portico {

template <class T>
struct Page {
  std::vector<T> items;
  std::optional<std::string> next_cursor;

  static constexpr Field fields[]{computed<&Page::items>("items"), computed<&Page::next_cursor>("nextCursor")};
};

template <class T>
[[nodiscard]] bool is_visible(const T& record, const Call& call) {
  if constexpr (requires { record.visible_to(call); }) return record.visible_to(call);
  return true;
}

// The record that an argument refers to. A hidden one gets the same answer as one that does not exist.
template <class T>
[[nodiscard]] Result<T> load_record(const Call& call, Id id, std::string_view argument = "id") {
  auto record = Table<T>(call.store).get(id);
  if (!record || !is_visible(*record, call)) return no_such_record(argument, T::table, id);
  return *std::move(record);
}

template <class T>
[[nodiscard]] T presented(T record, const Call& call) {
  if constexpr (requires { record.present(call); }) record.present(call);
  return record;
}

template <class T>
[[nodiscard]] Result<T> save_record(Call& call, T record) {
  if constexpr (requires { record.check(call); }) TRY(record.check(call));
  TRY(Table<T>(call.store).save(record));
  // Only now has a new record its id. The failure rolls the save back.
  if (!is_visible(record, call)) return fail(Code::forbidden, "the record would lie outside what you may see");
  return presented(std::move(record), call);
}

namespace detail {

template <class T>
Result<ToolOutcome> list_records(Call& call, JsonView arguments) {
  T wanted{};
  auto listing = TRY(RecordListing::read(arguments, schema_of<T>, &wanted));
  Page<T> page;
  for (bool more = true; more && !page.next_cursor;) {
    const auto query = listing.next_query();
    auto records = Table<T>(call.store).list(query);
    more = records.size() == query.limit;
    for (T& record : records) {
      if (!listing.pass(record.id, &record) || !is_visible(record, call)) continue;
      if (page.items.size() == listing.limit()) {
        page.next_cursor = concat(page.items.back().id);
        break;
      }
      page.items.push_back(presented(std::move(record), call));
    }
  }
  return to_json(page);
}

template <class T>
Result<ToolOutcome> get_record(Call& call, JsonView arguments) {
  const auto id = TRY(from_json<RecordId>(arguments)).id;
  return to_json(presented(TRY(load_record<T>(call, id)), call));
}

template <class T>
Result<ToolOutcome> create_record(Call& call, JsonView arguments) {
  return to_outcome(save_record(call, TRY(from_json<T>(arguments))));
}

template <class T>
Result<ToolOutcome> update_record(Call& call, JsonView arguments) {
  const auto update = TRY(RecordUpdate::read(arguments));
  T record = TRY(load_record<T>(call, update.id));
  TRY(update.apply(arguments, type_of<T>, &record, record.version));
  return to_outcome(save_record(call, std::move(record)));
}

template <class T>
Result<ToolOutcome> delete_record(Call& call, JsonView arguments) {
  const T record = TRY(load_record<T>(call, TRY(from_json<RecordId>(arguments)).id));
  if constexpr (requires { record.on_delete(call); }) TRY(record.on_delete(call));
  Table<T>(call.store).erase(record.id);
  return RawJson{concat(R"({"deleted":true,"id":)", record.id, '}')};
}

}  // namespace detail

template <class T>
consteval Tool list_tool(std::string_view name, std::string_view scope, std::string_view summary) {
  return {detail::checked({name, summary, scope, Effect::read}), [] { return RecordListing::parameters(type_of<T>); },
          &detail::list_records<T>};
}

template <class T>
consteval Tool get_tool(std::string_view name, std::string_view scope, std::string_view summary) {
  return {detail::checked({name, summary, scope, Effect::read}), [] { return parameters_of(type_of<RecordId>); },
          &detail::get_record<T>};
}

template <class T>
consteval Tool create_tool(std::string_view name, std::string_view scope, std::string_view summary) {
  return {detail::checked({name, summary, scope, Effect::create}), [] { return parameters_of(type_of<T>); },
          &detail::create_record<T>};
}

template <class T>
consteval Tool update_tool(std::string_view name, std::string_view scope, std::string_view summary) {
  return {detail::checked({name, summary, scope, Effect::update}), [] { return RecordUpdate::parameters(type_of<T>); },
          &detail::update_record<T>};
}

template <class T>
consteval Tool delete_tool(std::string_view name, std::string_view scope, std::string_view summary) {
  return {detail::checked({name, summary, scope, Effect::remove}), [] { return parameters_of(type_of<RecordId>); },
          &detail::delete_record<T>};
}

}  // namespace portico
