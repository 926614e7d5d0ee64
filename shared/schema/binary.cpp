#include "shared/schema/binary.hpp"

#include <algorithm>

#include "shared/bytes.hpp"

namespace portico {
namespace {

bool unpack_choice(std::string_view name, const Type& type, std::uint8_t& value) {
  const auto found = std::ranges::find(type.choices, name);
  value = static_cast<std::uint8_t>(found - type.choices.begin());
  return found != type.choices.end();
}

bool unpack_items(ByteReader& in, const Type& type, void* container) {
  type.clear(container);
  while (!in.at_end()) {
    if (!unpack(in.text(), *type.element, type.add(container))) return false;
  }
  return true;
}

bool unpack_fields(ByteReader& in, std::span<const Field> fields, void* object) {
  // Fields nearly always come in the order of their declaration.
  for (std::size_t position = 0; !in.at_end(); ++position) {
    const auto name = in.text();
    const auto bytes = in.text();
    const bool in_order = position < fields.size() && fields[position].name == name;
    const Field* field = in_order ? &fields[position] : find_field(fields, name);
    if (field && !unpack(bytes, *field->type, field->in(object))) return false;
  }
  return true;
}

}  // namespace

std::string pack(const Type& type, const void* value) {
  ByteWriter out;
  switch (type.kind) {
    case Kind::boolean:
      out.number(as<bool>(value) ? 1 : 0);
      break;
    case Kind::integer:
      out.signed_number(as<std::int64_t>(value));
      break;
    case Kind::text:
      return as<std::string>(value);
    case Kind::reference:
      return as<Reference>(value).text;
    case Kind::json:
      return as<RawJson>(value).text;
    case Kind::choice:
      out.raw(type.choices[as<std::uint8_t>(value)]);
      break;
    case Kind::date:
      out.signed_number(as<Date>(value).time_since_epoch().count());
      break;
    case Kind::instant:
      out.signed_number(as<Instant>(value).time_since_epoch().count());
      break;
    case Kind::money:
      out.signed_number(as<Money>(value).minor).number(as<Money>(value).decimals);
      break;
    case Kind::optional:
    case Kind::list:
      for (std::size_t i = 0; i < type.size(value); ++i) out.text(pack(*type.element, type.at(value, i)));
      break;
    case Kind::object:
      for (const Field& field : type.fields) out.text(field.name).text(pack(*field.type, field.in(value)));
      break;
  }
  return out.take();
}

bool unpack(std::string_view bytes, const Type& type, void* value) {
  ByteReader in(bytes);
  switch (type.kind) {
    case Kind::boolean:
      as<bool>(value) = in.number() != 0;
      break;
    case Kind::integer:
      as<std::int64_t>(value) = in.signed_number();
      break;
    case Kind::text:
      as<std::string>(value) = bytes;
      break;
    case Kind::reference:
      as<Reference>(value).text = bytes;
      break;
    case Kind::json:
      as<RawJson>(value).text = bytes;
      break;
    case Kind::choice:
      return unpack_choice(bytes, type, as<std::uint8_t>(value));
    case Kind::date:
      as<Date>(value) = Date(std::chrono::days(static_cast<int>(in.signed_number())));
      break;
    case Kind::instant:
      as<Instant>(value) = Instant(Duration(in.signed_number()));
      break;
    case Kind::money:
      as<Money>(value) = {in.signed_number(), static_cast<std::uint8_t>(in.number())};
      return in.intact() && as<Money>(value).decimals <= Money::most_decimals;
    case Kind::optional:
    case Kind::list:
      return unpack_items(in, type, value) && in.intact();
    case Kind::object:
      return unpack_fields(in, type.fields, value) && in.intact();
  }
  return in.intact();
}

}  // namespace portico
