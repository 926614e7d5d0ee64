#include "worker/packs/api/call/mend.hpp"

#include <algorithm>

#include "shared/text/ascii.hpp"
#include "shared/text/utf8.hpp"

namespace portico::api {
namespace {

std::string letters_of(std::string_view name) {
  auto letters = lower_case(name);
  std::erase_if(letters, [](char c) { return !is_alphanumeric(c) && static_cast<unsigned char>(c) < 0x80; });
  return letters;
}

bool holds_a_pin(const Schema& schema, const Fixings& fixings) {
  if (schema.type() == "array") return !schema.items.empty() && holds_a_pin(schema.items.front(), fixings);
  return !fixings.empty() && std::ranges::any_of(schema.properties, [&](const Property& property) {
    return !fixings_within(fixings, property.name).empty();
  });
}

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

bool is_same_name(std::string_view a, std::string_view b) { return letters_of(a) == letters_of(b); }

Fixings fixings_of(const Recipe& recipe, const Input& input, const std::vector<Pin>& pins) {
  Fixings fixings;
  for (const Pin& pin : pins) {
    auto path = split(pin.argument, '.');
    const auto pinned = std::ranges::find(recipe.inputs, path.empty() ? "" : path.front(), &Input::argument);
    if (pinned == recipe.inputs.end()) continue;
    if (&*pinned == &input || (input.place != Place::body && is_same_name(pinned->name, input.name))) {
      path.erase(path.begin());
    } else if (input.place == Place::body) {
      path.front() = pinned->name;
    } else {
      continue;
    }
    fixings.push_back({std::move(path), pin.value ? pin.value->text : std::string_view()});
  }
  return fixings;
}

Fixings fixings_within(const Fixings& fixings, std::string_view member) {
  Fixings within;
  for (const auto& [path, text] : fixings) {
    if (!path.empty() && is_same_name(path.front(), member)) within.push_back({{path.begin() + 1, path.end()}, text});
  }
  return within;
}

bool is_fixed(const Fixings& fixings) {
  return std::ranges::any_of(fixings, [](const Fixed& fixed) { return fixed.path.empty(); });
}

bool is_left_out(JsonView value, const Schema& schema, bool required) {
  if (!value.exists() || required) return !value.exists();
  if (value.text() != "") return value.is_null();
  if (!schema.choices.empty()) return !std::ranges::contains(schema.choices, R"("")");
  return !schema.takes("string") || find_value(schema.keywords, "minLength").value_or("0") != "0" ||
         find_value(schema.keywords, "pattern") || find_value(schema.keywords, "format");
}

Result<std::string> mend(JsonView value, const Schema& schema, bool required, const Fixings& fixings,
                         const std::string& place) {
  if (is_fixed(fixings)) {
    if (value.is_given() && value.text() != "") return is_owners(place);
    const auto text = std::ranges::find(fixings, true, [](const Fixed& fixed) { return fixed.path.empty(); })->text;
    return mend(TRY(Json::parse(JsonWriter().value(text).take())), schema, true, {}, place);
  }
  const bool is_pinned_within = holds_a_pin(schema, fixings);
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
