// From an OpenAPI 3.0 or 3.1 schema to a Schema.
#include <algorithm>
#include <utility>

#include "shared/schema/field.hpp"
#include "worker/packs/api/openapi/schema.hpp"

namespace portico::api {
namespace {

constexpr std::array known_types{"object"sv, "array"sv, "string"sv, "number"sv, "integer"sv, "boolean"sv, "null"sv};
constexpr std::array sizes{"minLength"sv, "maxLength"sv,     "minItems"sv,
                           "maxItems"sv,  "minProperties"sv, "maxProperties"sv};
constexpr std::size_t longest_description = 300;
constexpr std::size_t longest_keyword = 1000;
constexpr std::size_t most_list_items = 1000;

bool is_short_scalar(JsonView value) {
  return !value.is_array() && !value.is_object() && value.text().value_or("").size() <= longest_keyword;
}

std::string_view type_of_choice(JsonView value) {
  if (value.text()) return "string";
  if (value.is_number()) return value.integer() ? "integer" : "number";
  return value.is_null() ? "null" : "boolean";
}

void add_once(std::vector<std::string>& list, std::string_view item) {
  if (!std::ranges::contains(list, item)) list.emplace_back(item);
}

void allow_null(Schema& schema) {
  if (!schema.types.empty()) add_once(schema.types, "null");
  if (!schema.choices.empty()) add_once(schema.choices, "null");
  for (Schema& form : schema.any_of) allow_null(form);
}

// Strictly, a closed object refuses the members of its own forms, and a closed form those of its object. Documents
// that say so do not mean it.
void reopen(Schema& schema) {
  schema.closed = false;
  for (Schema& form : schema.any_of) reopen(form);
}

// In 3.0 an exclusive bound is a flag beside the bound. In 3.1 it is the bound.
void read_bound(JsonView node, std::string_view inclusive, std::string_view exclusive, NamedValues& keywords) {
  const auto bound = node[exclusive].is_number() ? node[exclusive] : node[inclusive];
  if (!bound.is_number()) return;
  keywords.emplace_back(inclusive, bound.dump());
  if (node[exclusive].is_number() || node[exclusive].boolean() == true) keywords.emplace_back(exclusive, "true");
}

void read_choices(JsonView node, Schema& schema) {
  if (node["enum"].size() > most_list_items) return;
  const auto values = node["const"].exists() ? std::vector{node["const"]} : node["enum"].items();
  if (!std::ranges::all_of(values, is_short_scalar)) return;
  const bool is_typed = !schema.types.empty();
  for (const auto value : values) {
    if (!is_typed) add_once(schema.types, type_of_choice(value));
    // YAML turns an unquoted 1 or true into something other than the text that was meant.
    const bool lacks_quotes = schema.types == std::vector<std::string>{"string"} && !value.text() && !value.is_null();
    schema.choices.push_back(lacks_quotes ? concat('"', value.dump(), '"') : value.dump());
  }
}

// All that does not nest.
Schema read_surface(JsonView node) {
  Schema schema{.description = abridge(node["description"].text().value_or(""), longest_description),
                .read_only = node["readOnly"].boolean() == true};
  const bool lists_types = node["type"].is_array() && node["type"].size() <= known_types.size();
  for (const auto type : lists_types ? node["type"].items() : std::vector{node["type"]}) {
    if (std::ranges::contains(known_types, type.text().value_or(""))) add_once(schema.types, *type.text());
  }
  read_choices(node, schema);
  if (schema.types.empty() && node["properties"].exists()) schema.types = {"object"};
  if (schema.types.empty() && node["items"].exists()) schema.types = {"array"};

  read_bound(node, "minimum", "exclusiveMinimum", schema.keywords);
  read_bound(node, "maximum", "exclusiveMaximum", schema.keywords);
  for (const auto size : sizes) {
    if (const auto count = node[size].integer(); count >= 0) schema.keywords.emplace_back(size, concat(*count));
  }
  for (const auto keyword : {"pattern"sv, "format"sv, "default"sv}) {
    const auto value = node[keyword];
    if (value.is_given() && is_short_scalar(value) && (value.text() || keyword == "default")) {
      schema.keywords.emplace_back(keyword, value.dump());
    }
  }
  return schema;
}

class Expander {
 public:
  explicit Expander(Document* document) : document_(document) {}

  Result<Schema> expand(JsonView node, std::size_t depth) {
    constexpr std::size_t most_levels = 80;
    if (++levels_ > most_levels) return fail(Code::too_large, "its schema is nested too deeply");
    Schema schema = read_surface(node);
    TRY(spend(schema));
    if (depth > 0) TRY(read_members(node, depth - 1, schema));
    if (const auto reference = node["$ref"].text()) schema.restrict_by(TRY(expand_reference(*reference, depth)));
    for (const auto part : node["allOf"].items()) schema.restrict_by(TRY(expand(part, depth)));
    // `oneOf` counts as `anyOf`: once something is left out, a value may fit two forms.
    for (const auto keyword : {"anyOf"sv, "oneOf"sv}) {
      if (node[keyword].size() > 0) schema.restrict_by(TRY(expand_forms(node[keyword], depth)));
    }
    if (!schema.any_of.empty() && (schema.closed || !schema.properties.empty())) reopen(schema);
    if (node["nullable"].boolean() == true) allow_null(schema);
    --levels_;
    return schema;
  }

  [[nodiscard]] std::size_t spent() const { return spent_; }

 private:
  Result<> spend(const Schema& schema) {
    constexpr std::size_t node_bytes = 200;
    constexpr std::size_t most_bytes = 600'000;
    spent_ += node_bytes + schema.description.size();
    for (const auto& choice : schema.choices) spent_ += sizeof(std::string) + choice.size();
    for (const auto& keyword : schema.keywords) spent_ += sizeof keyword + keyword.second.size();
    if (spent_ > most_bytes) return fail(Code::too_large, "its schema is too large");
    return {};
  }

  Result<> read_members(JsonView node, std::size_t depth, Schema& schema) {
    if (node["required"].size() > most_list_items) return fail(Code::too_large, "its schema is too large");
    for (const auto& [name, property] : node["properties"].members()) {
      spent_ += name.size();
      schema.properties.push_back({std::string(name), TRY(expand(property, depth))});
    }
    for (const auto name : node["required"].items()) {
      spent_ += sizeof(std::string) + name.text().value_or("").size();
      if (name.text()) add_once(schema.required, *name.text());
    }
    if (node["items"].is_object() && !node["prefixItems"].exists()) {
      schema.items.push_back(TRY(expand(node["items"], depth)));
    }
    const auto others = node["additionalProperties"];
    if (node["patternProperties"].exists()) {
      schema.others.emplace_back();
    } else if (others.boolean() == false) {
      schema.closed = true;
    } else if (others.is_given()) {
      schema.others.push_back(TRY(expand(others, depth)));
    }
    return {};
  }

  Result<Schema> expand_reference(std::string_view reference, std::size_t depth) {
    if (document_ == nullptr) return Schema{};
    const auto target = TRY(document_->resolve(reference));
    if (std::ranges::contains(references_, reference)) {
      auto surface = read_surface(target);
      TRY(spend(surface));
      return surface;
    }
    references_.push_back(reference);
    auto schema = expand(target, depth);
    references_.pop_back();
    return schema;
  }

  Result<Schema> expand_forms(JsonView forms, std::size_t depth) {
    Schema schema;
    bool takes_null = false;
    for (const auto node : forms.items()) {
      auto form = TRY(expand(node, depth > 0 ? depth - 1 : 0));
      if (form.types == std::vector<std::string>{"null"}) {
        takes_null = true;
      } else {
        schema.any_of.push_back(std::move(form));
      }
    }
    if (schema.any_of.size() == 1) schema = Schema(std::move(schema.any_of.front()));
    if (depth == 0 && !schema.any_of.empty()) schema = types_of(schema.any_of);
    if (takes_null) allow_null(schema);
    return schema;
  }

  static Schema types_of(const std::vector<Schema>& forms) {
    Schema schema;
    for (const Schema& form : forms) {
      if (form.types.empty()) return {};
      for (const auto& type : form.types) add_once(schema.types, type);
    }
    return schema;
  }

  Document* document_;
  std::vector<std::string_view> references_;
  std::size_t levels_ = 0;
  std::size_t spent_ = 0;
};

}  // namespace

Result<Schema> expand(Document* document, JsonView schema, std::size_t depth) {
  Expander expander(document);
  auto expanded = expander.expand(schema, depth);
  if (document != nullptr) TRY(document->add_work(expander.spent()));
  return expanded;
}

Schema read_schema(JsonView json) { return expand(nullptr, json, Json::most_depth).value_or(Schema{}); }

}  // namespace portico::api
