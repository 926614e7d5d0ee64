#include "worker/packs/api/call/validate.hpp"

#include <algorithm>
#include <cstdlib>
#include <span>
#include <string>
#include <vector>

#include <rapidjson/internal/regex.h>

#include "shared/text/ascii.hpp"
#include "shared/text/utf8.hpp"
#include "worker/packs/api/call/pattern.hpp"

// RapidJSON's own engine lacks `\d`, misreads `^a|b$`, and recurses without end on `(a*)*`. Ours takes its place.
// NOLINTBEGIN(readability-identifier-naming)
template <>
class rapidjson::internal::GenericRegex<rapidjson::UTF8<>> : portico::api::Pattern {
 public:
  explicit GenericRegex(const char* source) : Pattern(source) {}
  [[nodiscard]] bool IsValid() const { return is_valid(); }
  [[nodiscard]] bool Search(const char* text) const { return is_in(text); }
};
// NOLINTEND(readability-identifier-naming)

#include <rapidjson/schema.h>

namespace portico::api {
namespace {

rapidjson::SizeType size_of(std::size_t size) { return static_cast<rapidjson::SizeType>(size); }

// Hands a value to RapidJSON as the events of a parser.
template <class Handler>
bool emit(JsonView value, Handler& to) {
  if (const auto text = value.text()) return to.String(text->data(), size_of(text->size()), true);
  if (const auto integer = value.integer()) return to.Int64(*integer);
  if (const auto boolean = value.boolean()) return to.Bool(*boolean);
  if (value.is_number()) {
    const auto digits = value.dump();
    if (is_digits(digits)) return to.Uint64(std::strtoull(digits.c_str(), nullptr, 10));
    return to.Double(std::strtod(digits.c_str(), nullptr));
  }
  if (value.is_array()) {
    const auto emit_item = [&to](JsonView item) { return emit(item, to); };
    return to.StartArray() && std::ranges::all_of(value.items(), emit_item) && to.EndArray(size_of(value.size()));
  }
  if (!value.is_object()) return to.Null();
  const auto emit_member = [&to](const auto& member) {
    return to.Key(member.first.data(), size_of(member.first.size()), true) && emit(member.second, to);
  };
  return to.StartObject() && std::ranges::all_of(value.members(), emit_member) && to.EndObject(size_of(value.size()));
}

// Follows a pointer as far as it leads, and names the way.
JsonView descend(JsonView node, const rapidjson::Pointer& pointer, std::string& place) {
  for (const auto& token : std::span(pointer.GetTokens(), pointer.GetTokenCount())) {
    const std::string_view name(token.name, token.length);
    place += node.is_array() ? concat('[', name, ']') : concat(place.empty() ? "" : ".", utf8_prefix(name, 60));
    node = node.is_array() ? node[std::size_t{token.index}] : node[name];
  }
  return node;
}

std::string list_of(JsonView values, std::size_t most) {
  std::vector<std::string> shown;
  for (std::size_t index = 0; index < std::min(most, values.size()); ++index) shown.push_back(values[index].dump());
  return join(shown, ", ") + (values.size() > most ? ", …" : "");
}

std::string demand(std::string_view keyword, JsonView schema, JsonView value, std::string_view place) {
  const auto limit = schema[keyword].dump();
  const auto* const direction = keyword.starts_with("min") ? "at least " : "at most ";
  if (keyword == "additionalProperties") return "is not a known member";
  if (keyword == "enum") return "must be one of " + list_of(schema[keyword], 30);
  if (keyword == "pattern") return "must match " + limit;
  if (keyword == "minimum" && schema["exclusiveMinimum"].exists()) return "must be above " + limit;
  if (keyword == "maximum" && schema["exclusiveMaximum"].exists()) return "must be below " + limit;
  if (keyword.ends_with("imum")) return concat("must be ", direction, limit);
  if (keyword.ends_with("Length")) return concat("must have ", direction, limit, " characters");
  if (keyword.ends_with("Items")) return concat("must have ", direction, limit, " items");
  if (keyword.ends_with("Properties")) return concat("must have ", direction, limit, " members");

  std::vector<std::string> parts;
  for (const auto item : schema[keyword].items()) {
    const auto name = item.text().value_or("");
    if (keyword == "type" || (keyword == "required" && !value[name].exists())) parts.emplace_back(name);
    if (keyword != "anyOf" || parts.size() == 4) continue;
    if (const auto fit = validate(item, value, place); !fit) parts.emplace_back(utf8_prefix(fit.error().message, 200));
  }
  if (keyword == "type") return "must be of type " + join(parts, " or ");
  if (keyword == "required") return "must have " + join(parts, ", ");
  return concat("must fit one of its forms (", join(parts, "; or "), ')');
}

}  // namespace

Result<> validate(JsonView schema, JsonView value, std::string_view place) {
  rapidjson::Document tree;
  auto generate = [schema](rapidjson::Document& to) { return emit(schema, to); };
  const rapidjson::SchemaDocument compiled(tree.Populate(generate));
  rapidjson::SchemaValidator validator(compiled);
  if (emit(value, validator)) return {};

  std::string way(place);
  const auto culprit = descend(value, validator.GetInvalidDocumentPointer(), way);
  std::string schema_way;
  const auto rule = descend(schema, validator.GetInvalidSchemaPointer(), schema_way);
  return fail(Code::invalid, way.empty() ? "arguments" : way, ": ",
              demand(validator.GetInvalidSchemaKeyword(), rule, culprit, way));
}

}  // namespace portico::api
