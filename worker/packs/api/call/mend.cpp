#include "worker/packs/api/call/mend.hpp"

#include <algorithm>

#include "shared/text/utf8.hpp"

namespace portico::api {
namespace {

std::unexpected<Error> is_owners(std::string_view place) {
  return fail(Code::invalid, place, ": is set by the owner of this tool; leave it out");
}

// A value wrapped in a string, where no string can be meant.
JsonView unwrapped(JsonView value, const Schema& schema, Json& parsed) {
  const auto text = value.text();
  const bool is_structure = text && (text->starts_with('{') || text->starts_with('['));
  if (!text || (schema.types.empty() ? !is_structure : schema.takes("string"))) return value;
  parsed = Json::parse(*text).value_or(Json());
  return parsed.is_given() ? parsed : value;
}

Result<std::string> mend_object(JsonView object, const Schema& schema, const Fixings& fixings,
                                const std::string& place) {
  JsonWriter out;
  out.begin_object();
  for (const auto& [name, member] : schema.properties) {
    const auto json = TRY(mend(object[name], member, schema.requires_member(name), fixings_within(fixings, name),
                               concat(place, '.', name)));
    if (!json.empty()) out.untrusted_key(name).raw(json);
  }
  for (const auto& [name, member] : object.members()) {
    if (schema.property(name) != nullptr) continue;
    if (!fixings_within(fixings, name).empty()) return is_owners(concat(place, '.', utf8_prefix(name, 60)));
    out.untrusted_key(name).raw(member.dump());
  }
  return out.end_object().take();
}

Result<std::string> mend_list(JsonView list, const Schema& items, const Fixings& fixings, const std::string& place) {
  JsonWriter out;
  out.begin_array();
  for (std::size_t index = 0; index < list.size(); ++index) {
    out.raw(TRY(mend(list[index], items, true, fixings, concat(place, '[', index, ']'))));
  }
  return out.end_array().take();
}

}  // namespace

bool is_left_out(JsonView value, const Schema& schema, bool required) {
  if (!value.exists() || required) return !value.exists();
  if (value.text() != "") return value.is_null();
  if (!schema.choices.empty()) return !std::ranges::contains(schema.choices, R"("")");
  return !schema.takes("string") || find_value(schema.keywords, "minLength").value_or("0") != "0" ||
         find_value(schema.keywords, "pattern") || find_value(schema.keywords, "format");
}

Result<std::string> mend(JsonView value, const Schema& schema, bool required, const Fixings& fixings,
                         const std::string& place) {
  if (const Fixed* fixed = fixed_here(fixings)) {
    if (value.is_given() && value.text() != "") return is_owners(place);
    if (!fixed->is_own && !required) return "";
    return mend(TRY(Json::parse(JsonWriter().value(fixed->text).take())), schema, true, {}, place);
  }
  const bool is_pinned_within = has_own(fixings);
  if (is_left_out(value, schema, required)) {
    // Leaving out a filter must not get around the pin inside it.
    if (!is_pinned_within) return "";
    if (schema.type() == "array") return fail(Code::invalid, place, ": is required");
    return mend_object({}, schema, fixings, place);
  }

  Json parsed;
  value = unwrapped(value, schema, parsed);
  if (is_pinned_within && (schema.type() == "array" ? !value.is_array() || value.size() == 0 : !value.is_object())) {
    return fail(Code::invalid, place,
                schema.type() == "array" ? ": must be a list with an item" : ": must be an object");
  }
  if (value.is_object()) return mend_object(value, schema, fixings, place);
  if (value.is_array() && !schema.items.empty()) return mend_list(value, schema.items.front(), fixings, place);
  if (value.is_array() && !fixings.empty()) return mend_list(value, {}, fixings, place);
  return value.integer() ? concat(*value.integer()) : value.dump();
}

}  // namespace portico::api
