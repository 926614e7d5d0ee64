#include "worker/packs/projects/records/condition.hpp"

#include <cstdlib>

#include "shared/crypto.hpp"
#include "shared/text/fold.hpp"

namespace portico::projects {

std::optional<std::int64_t> number_for(const Type& type, const void* value) {
  switch (type.kind) {
    case Kind::boolean:
      return as<bool>(value) ? 1 : 0;
    case Kind::integer:
      return as<std::int64_t>(value);
    case Kind::choice:
      return as<std::uint8_t>(value);
    case Kind::date:
      return as<Date>(value).time_since_epoch().count();
    case Kind::instant:
      return std::chrono::floor<std::chrono::minutes>(as<Instant>(value)).time_since_epoch().count();
    case Kind::text:
      if (as<std::string>(value).empty()) return std::nullopt;
      return static_cast<std::int64_t>(fingerprint(FoldedText(as<std::string>(value)).letters()) >> 34U);
    case Kind::optional:
      return type.size(value) == 0 ? std::nullopt : number_for(*type.element, type.at(value, 0));
    default:
      std::abort();
  }
}

Condition is_number(std::string_view column, std::optional<std::int64_t> number) {
  return number ? Condition{column, *number, *number} : is_empty(column);
}

}  // namespace portico::projects
