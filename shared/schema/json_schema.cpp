#include "shared/schema/json_schema.hpp"

#include "shared/schema/write_json.hpp"

namespace portico {
namespace {

void write_object_keywords(JsonWriter& out, std::span<const Parameter> parameters);

void write_keywords(JsonWriter& out, const Type& type, const Rules& rules) {
  const auto bounded = [&](std::string_view name, std::string_view lower, std::string_view upper) {
    out.member("type", name).optional_member(lower, rules.min).optional_member(upper, rules.max);
  };
  switch (type.kind) {
    case Kind::boolean:
      out.member("type", "boolean");
      break;
    case Kind::integer:
      bounded("integer", "minimum", "maximum");
      break;
    case Kind::money:
      bounded("number", "minimum", "maximum");
      break;
    case Kind::text:
    case Kind::reference:
      bounded("string", "minLength", "maxLength");
      break;
    case Kind::choice:
      out.member("type", "string").array_member("enum", type.choices);
      break;
    case Kind::date:
      out.member("type", "string").member("format", "date");
      break;
    // Not `date-time`, which would rule out a bare date.
    case Kind::instant:
      out.member("type", "string");
      break;
    case Kind::json:
      out.member("type", "object");
      break;
    case Kind::optional:
      write_keywords(out, *type.element, rules);
      break;
    case Kind::object:
      write_object_keywords(out, parameters_of(type));
      break;
    case Kind::list:
      bounded("array", "minItems", "maxItems");
      write_keywords(out.key("items").begin_object(), *type.element, {});
      out.end_object();
      break;
  }
}

void write_object_keywords(JsonWriter& out, std::span<const Parameter> parameters) {
  std::vector<std::string_view> required;
  out.member("type", "object").key("properties").begin_object();
  for (const auto& [field, default_value] : parameters) {
    write_keywords(out.key(field.name).begin_object(), *field.type, field.rules);
    out.optional_member("description", field.description);
    if (default_value) write_value(out.key("default"), *field.type, default_value);
    out.end_object();
    if (field.rules.required) required.push_back(field.name);
  }
  out.end_object();
  if (!required.empty()) out.array_member("required", required);
  out.member("additionalProperties", false);
}

bool is_worth_telling(const Field& field, const void* default_value) {
  if (field.rules.required) return false;
  const Kind kind = field.type->kind;
  if (kind == Kind::text) return !as<std::string>(default_value).empty();
  return kind == Kind::boolean || kind == Kind::integer || kind == Kind::choice || kind == Kind::money;
}

}  // namespace

std::vector<Parameter> parameters_of(const Type& type) {
  std::vector<Parameter> parameters;
  for (const Field& field : type.fields) {
    if (field.rules.access != Access::given) continue;
    const void* default_value = field.in(type.defaults());
    parameters.push_back({field, is_worth_telling(field, default_value) ? default_value : nullptr});
  }
  return parameters;
}

void write_schema(JsonWriter& out, std::span<const Parameter> parameters) {
  write_object_keywords(out.begin_object(), parameters);
  out.end_object();
}

}  // namespace portico
