#include "worker/packs/api/openapi/plain_schema.hpp"

#include <algorithm>
#include <utility>

#include "shared/text/ascii.hpp"

namespace portico::api {
namespace {

Schema either(Schema one, Schema other) {
  Schema both{.description = one.description.empty() ? other.description : one.description};
  if (one.types.empty() && !one.any_of.empty() && one.properties.empty()) {
    both.any_of = std::move(one.any_of);
  } else {
    both.any_of.push_back(std::move(one));
  }
  both.any_of.push_back(std::move(other));
  return both;
}

// Also takes what `other`, of the same type, does.
void widen(Schema& schema, Schema other) {
  std::erase_if(schema.keywords, [&](const auto& keyword) { return !std::ranges::contains(other.keywords, keyword); });
  if (other.choices.empty()) schema.choices.clear();
  for (auto& choice : other.choices) {
    if (!schema.choices.empty() && !std::ranges::contains(schema.choices, choice)) schema.choices.push_back(choice);
  }
  for (auto& added : other.properties) {
    if (Schema* known = schema.property(added.name)) {
      *known = either(std::move(*known), std::move(added.schema));
    } else {
      schema.properties.push_back(std::move(added));
    }
  }
  std::erase_if(schema.required, [&](const auto& name) { return !other.requires_member(name); });
  if (other.items.empty()) schema.items.clear();
  for (Schema& items : schema.items) items = either(std::move(items), std::move(other.items.front()));
  if (schema.others.empty()) schema.others = std::move(other.others);
  schema.closed = schema.closed && other.closed;
}

std::string remarks(const Schema& schema, std::string_view type) {
  std::string text = schema.description;
  const auto add = [&text](const auto&... parts) { text += concat(text.empty() ? "" : " ", parts..., '.'); };
  const auto keyword = [&schema](std::string_view name) { return find_value(schema.keywords, name); };
  if (schema.types.empty()) add("Any JSON value");
  if (type != "string" && !schema.choices.empty()) add("One of ", join(schema.choices, ", "));
  if (keyword("exclusiveMinimum")) add("Above the minimum");
  if (keyword("exclusiveMaximum")) add("Below the maximum");
  if (const auto format = keyword("format"); format && type == "string") add("Format: ", *format);
  if (const auto standard = keyword("default")) add("Default: ", *standard);
  auto also = schema.types;
  std::erase_if(also, [type](const auto& other) { return other == type || other == "null"; });
  if (!also.empty()) add("Also takes: ", join(also, ", "));
  return text;
}

}  // namespace

Schema without_alternatives(Schema schema) {
  if (const auto null = std::ranges::find(schema.types, "null"); null != schema.types.end()) {
    std::rotate(null, null + 1, schema.types.end());
  }
  if (schema.any_of.empty()) return schema;

  std::vector<Schema> united;
  auto types = schema.types;
  for (auto& alternative : std::exchange(schema.any_of, {})) {
    auto form = without_alternatives(std::move(alternative));
    for (const auto& type : form.types) {
      if (schema.types.empty() && !std::ranges::contains(types, type)) types.push_back(type);
    }
    if (!form.types.empty() && form.type() != types.front()) continue;
    if (united.empty()) {
      united.push_back(std::move(form));
    } else {
      widen(united.front(), std::move(form));
    }
  }
  for (Schema& form : united) schema.restrict_by(std::move(form));
  schema.types = std::move(types);
  return schema;
}

Schema plain(Schema schema) {
  schema = without_alternatives(std::move(schema));
  for (const auto& name : schema.required) {
    if (schema.property(name) == nullptr) schema.properties.push_back({name});
  }
  for (auto& property : schema.properties) property.schema = plain(std::move(property.schema));
  for (Schema& items : schema.items) items = plain(std::move(items));
  return schema;
}

void write_plain(JsonWriter& out, const Schema& schema) {
  const auto type = schema.types.empty() || schema.type() == "null" ? "string" : schema.type();
  out.begin_object().member("type", type).optional_member("description", remarks(schema, type));
  for (const auto& [keyword, value] : schema.keywords) {
    if (keyword.starts_with("min") || keyword.starts_with("max") || keyword == "pattern") out.key(keyword).raw(value);
  }
  auto texts = schema.choices;
  std::erase_if(texts, [](const auto& choice) { return !choice.starts_with('"'); });
  if (type == "string" && !texts.empty()) out.key("enum").raw(concat('[', join(texts, ","), ']'));
  if (type == "array") write_plain(out.key("items"), schema.items.empty() ? Schema{} : schema.items.front());
  if (type == "object") {
    out.key("properties").begin_object();
    for (const auto& [name, property] : schema.properties) write_plain(out.untrusted_key(name), property);
    out.end_object();
    if (!schema.required.empty()) out.array_member("required", schema.required);
    if (schema.closed) out.member("additionalProperties", false);
  }
  out.end_object();
}

}  // namespace portico::api
