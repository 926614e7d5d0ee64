#include "shared/schema/read_json.hpp"

#include <algorithm>

#include "shared/text/ascii.hpp"
#include "shared/text/utf8.hpp"

namespace portico {
namespace {

// An error's message starts as ": must be ...", and each level puts its own name in front on the way out.
template <class... Parts>
std::unexpected<Error> must(const Parts&... what) {
  return fail(Code::invalid, ": must ", what...);
}

Result<> within(std::string_view place, Result<> result) {
  if (!result) result.error().message.insert(0, place);
  return result;
}

Kind unwrapped_kind(const Type& type) { return type.kind == Kind::optional ? type.element->kind : type.kind; }

Result<> check_size(std::size_t size, const Rules& rules, std::string_view unit) {
  const auto most = rules.max.value_or(Rules::default_most);
  if (std::cmp_greater(size, most)) return must("have at most ", most, ' ', unit, ", not ", size);
  if (std::cmp_less(size, rules.min.value_or(0))) {
    return size == 0 ? must("not be empty") : must("have at least ", *rules.min, ' ', unit);
  }
  return {};
}

template <class Number>
Result<> check_bounds(Number number, const Rules& rules, Number (*from_bound)(std::int64_t)) {
  if (rules.min && number < from_bound(*rules.min)) return must("be at least ", *rules.min);
  if (rules.max && number > from_bound(*rules.max)) return must("be at most ", *rules.max);
  return {};
}

Result<> read_integer(JsonView json, const Rules& rules, std::int64_t& out) {
  const auto number = json.integer();
  if (!number) return json.is_number() ? must("be a whole number below 2^63") : must("be a whole number");
  out = *number;
  return check_bounds<std::int64_t>(out, rules, [](std::int64_t bound) { return bound; });
}

Result<> read_money(JsonView json, const Rules& rules, Money& out) {
  // A double's shortest digits are the digits that the caller wrote, so no amount passes through arithmetic.
  const auto digits = json.is_number() ? json.dump() : "";
  for (std::uint8_t decimals = 2; decimals <= Money::most_decimals; ++decimals) {
    if (const auto money = Money::parse(digits, decimals)) {
      out = *money;
      return check_bounds<Money>(out, rules, [](std::int64_t bound) { return Money{bound, 0}; });
    }
  }
  return must("be an amount such as 1234.56, with at most ", Money::most_whole_digits, " digits before the point and ",
              Money::most_decimals, " after it");
}

Result<> read_text(JsonView json, const Rules& rules, std::string& out) {
  if (!json.text()) return must("be a string");
  out = *json.text();
  return check_size(count_code_points(out), rules, "characters");
}

Result<> read_reference(JsonView json, const Rules& rules, Reference& out) {
  if (const auto id = json.integer()) {
    out.text = concat(*id);
    return {};
  }
  if (!json.text()) return must("be a string or a whole number");
  out.text = trim(*json.text());
  return check_size(count_code_points(out.text), {.min = 1, .max = rules.max}, "characters");
}

Result<> read_choice(JsonView json, const Type& type, std::uint8_t& out) {
  const auto found = std::ranges::find(type.choices, json.text());
  if (found == type.choices.end()) return must("be one of ", join(type.choices, ", "));
  out = static_cast<std::uint8_t>(found - type.choices.begin());
  return {};
}

template <class T>
Result<> take(const std::optional<T>& parsed, void* out, std::string_view expected) {
  if (!parsed) return must("be ", expected);
  as<T>(out) = *parsed;
  return {};
}

class Reader {
 public:
  explicit Reader(bool ignore_unknown) : ignore_unknown_(ignore_unknown) {}

  // Errors start with a dot.
  Result<> members(JsonView json, std::span<const Field> fields, void* object, const ReadOptions& options) const {
    if (!ignore_unknown_) TRY(refuse_unknown(json, fields, options.other_names));
    for (const Field& field : fields) {
      if (field.rules.access != Access::given) continue;
      if (is_given(json, field)) {
        auto read = value(json[field.name], *field.type, field.rules, field.in(object));
        if (!read) return within(concat('.', field.name), std::move(read));
      } else if (field.rules.required) {
        const bool empty = json[field.name].text().has_value();
        return fail(Code::invalid, '.', field.name, empty ? ": must not be empty" : ": is required");
      }
    }
    return {};
  }

 private:
  static Result<> refuse_unknown(JsonView json, std::span<const Field> fields,
                                 std::span<const std::string_view> other_names) {
    for (const auto& [name, content] : json.members()) {
      const Field* field = find_field(fields, name);
      if ((field && field->rules.access == Access::given) || std::ranges::contains(other_names, name)) continue;
      std::vector<std::string_view> known(other_names.begin(), other_names.end());
      for (const Field& each : fields) {
        if (each.rules.access == Access::given) known.push_back(each.name);
      }
      const auto shown = quote(name);
      return fail(Code::invalid, '.', std::string_view(shown).substr(1, shown.size() - 2), ": unknown argument; ",
                  known.empty() ? "none is taken" : "the known ones are " + join(known, ", "));
    }
    return {};
  }

  Result<> value(JsonView json, const Type& type, const Rules& rules, void* out) const {
    const auto text = json.text().value_or("");
    switch (type.kind) {
      case Kind::text:
        return read_text(json, rules, as<std::string>(out));
      case Kind::reference:
        return read_reference(json, rules, as<Reference>(out));
      case Kind::choice:
        return read_choice(json, type, as<std::uint8_t>(out));
      case Kind::date:
        return take(parse_date(text), out, "a date that exists, such as 2026-09-02");
      case Kind::instant:
        return take(parse_instant(text), out, "a date such as 2026-09-02, or a time such as 2026-09-02T14:30:00+02:00");
      case Kind::optional:
        return value(json, *type.element, rules, type.add(out));
      default:
        break;
    }
    if (!json.text()) return non_string(json, type, rules, out);
    const auto unwrapped_json = Json::parse(text);
    return non_string(unwrapped_json ? JsonView(*unwrapped_json) : json, type, rules, out);
  }

  Result<> non_string(JsonView json, const Type& type, const Rules& rules, void* out) const {
    switch (type.kind) {
      case Kind::boolean:
        return take(json.boolean(), out, "true or false");
      case Kind::integer:
        return read_integer(json, rules, as<std::int64_t>(out));
      case Kind::money:
        return read_money(json, rules, as<Money>(out));
      case Kind::list:
        return list(json, type, rules, out);
      default:
        break;
    }
    if (!json.is_object()) return must("be an object");
    if (type.kind == Kind::json) {
      as<RawJson>(out).text = json.dump();
      return {};
    }
    type.copy(out, type.defaults());
    return members(json, type.fields, out, {});
  }

  Result<> list(JsonView json, const Type& type, const Rules& rules, void* out) const {
    if (!json.is_array()) return must("be an array");
    TRY(check_size(json.size(), rules, "items"));
    type.clear(out);
    for (std::size_t index = 0; index < json.size(); ++index) {
      auto read = value(json[index], *type.element, {}, type.add(out));
      if (!read) return within(concat('[', index, ']'), std::move(read));
    }
    return {};
  }

  bool ignore_unknown_;
};

}  // namespace

bool is_given(JsonView json, const Field& field) {
  const auto content = json[field.name];
  if (content.text() != "") return content.is_given();
  return unwrapped_kind(*field.type) == Kind::text && field.rules.min.value_or(0) == 0;
}

Result<> read_fields(JsonView json, std::span<const Field> fields, void* object, const ReadOptions& options) {
  if (json.is_given() && !json.is_object()) return fail(Code::invalid, "the arguments must be a JSON object");
  auto result = Reader(options.ignore_unknown).members(json, fields, object, options);
  if (!result) result.error().message.erase(0, 1);
  return result;
}

}  // namespace portico
