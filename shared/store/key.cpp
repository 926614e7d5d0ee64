#include "shared/store/key.hpp"

#include <cstdlib>

namespace portico {
namespace {

constexpr std::string_view hex = "0123456789abcdef";

}  // namespace

std::string key_part(std::int64_t number) {
  // A letter tells the sign and the number of digits: A to P for negative numbers, longest first, then a to p.
  const auto bits = static_cast<std::uint64_t>(number);
  const auto magnitude = number < 0 ? ~bits : bits;
  unsigned digits = 1;
  while (digits < 16 && magnitude >> (4 * digits) != 0) ++digits;
  std::string out(1, static_cast<char>(number < 0 ? 'Q' - digits : 'a' + digits - 1));
  while (digits-- > 0) out += hex[(bits >> (4 * digits)) & 0xFU];
  return out;
}

std::string key_part(std::string_view text) {
  std::string out;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte > '!' && byte < '~') {
      out += c;
    } else {
      out += {byte <= '!' ? '!' : '~', hex[byte >> 4U], hex[byte & 0xFU]};
    }
  }
  return out;
}

std::string key_part(const Type& type, const void* value) {
  switch (type.kind) {
    case Kind::boolean:
      return as<bool>(value) ? "1" : "0";
    case Kind::integer:
      return key_part(as<std::int64_t>(value));
    case Kind::text:
      return key_part(as<std::string>(value));
    case Kind::reference:
      return key_part(as<Reference>(value).text);
    case Kind::choice:
      return key_part(type.choices[as<std::uint8_t>(value)]);
    case Kind::date:
      return key_part(std::int64_t{as<Date>(value).time_since_epoch().count()});
    case Kind::instant:
      return key_part(std::int64_t{as<Instant>(value).time_since_epoch().count()});
    case Kind::money:
      return key_part(as<Money>(value).at_most_decimals());
    case Kind::optional:
      return type.size(value) == 0 ? "" : key_part(*type.element, type.at(value, 0));
    // Table refuses to compile an index on these.
    case Kind::json:
    case Kind::list:
    case Kind::object:
      break;
  }
  std::abort();
}

}  // namespace portico
