#include "shared/schema/write_json.hpp"

namespace portico {
namespace {

void write_list(JsonWriter& out, const Type& type, const void* list) {
  out.begin_array();
  for (std::size_t index = 0; index < type.size(list); ++index) write_value(out, *type.element, type.at(list, index));
  out.end_array();
}

void write_object(JsonWriter& out, const Type& type, const void* object) {
  out.begin_object();
  for (const Field& field : type.fields) {
    const void* member = field.in(object);
    const bool absent = field.type->kind == Kind::optional && field.type->size(member) == 0;
    if (!absent && field.rules.access != Access::secret) write_value(out.key(field.name), *field.type, member);
  }
  out.end_object();
}

}  // namespace

void write_value(JsonWriter& out, const Type& type, const void* value) {
  switch (type.kind) {
    case Kind::boolean:
      out.value(as<bool>(value));
      break;
    case Kind::integer:
      out.value(as<std::int64_t>(value));
      break;
    case Kind::text:
      out.value(as<std::string>(value));
      break;
    case Kind::reference:
      out.value(as<Reference>(value).text);
      break;
    case Kind::choice:
      out.value(type.choices[as<std::uint8_t>(value)]);
      break;
    case Kind::date:
      out.value(as<Date>(value));
      break;
    case Kind::instant:
      out.value(as<Instant>(value));
      break;
    case Kind::money:
      out.value(as<Money>(value));
      break;
    case Kind::json:
      out.value(as<RawJson>(value));
      break;
    case Kind::list:
      write_list(out, type, value);
      break;
    case Kind::object:
      write_object(out, type, value);
      break;
    case Kind::optional:
      if (type.size(value) == 0) {
        out.raw("null");
      } else {
        write_value(out, *type.element, type.at(value, 0));
      }
      break;
  }
}

}  // namespace portico
