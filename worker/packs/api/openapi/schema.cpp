#include "worker/packs/api/openapi/schema.hpp"

#include <algorithm>
#include <utility>

#include "shared/text/ascii.hpp"
#include "shared/text/utf8.hpp"

namespace portico::api {
namespace {

using std::string_view_literals::operator""sv;

void restrict_one(std::vector<Schema>& own, std::vector<Schema> other) {
  if (own.empty()) {
    own = std::move(other);
  } else if (!other.empty()) {
    own.front().restrict_by(std::move(other.front()));
  }
}

void write(JsonWriter& out, const Schema& schema) {
  out.begin_object().optional_member("description", schema.description);
  if (!schema.types.empty()) out.array_member("type", schema.types);
  for (const auto& [keyword, value] : schema.keywords) out.key(keyword).raw(value);
  if (!schema.choices.empty()) out.key("enum").raw(concat('[', join(schema.choices, ","), ']'));

  auto required = schema.required;
  if (!schema.properties.empty()) {
    out.key("properties").begin_object();
    for (const auto& [name, property] : schema.properties) {
      if (property.read_only) {
        std::erase(required, name);
      } else {
        write(out.untrusted_key(name), property);
      }
    }
    out.end_object();
  }
  if (!required.empty()) out.array_member("required", required);
  for (const Schema& items : schema.items) write(out.key("items"), items);
  if (schema.closed) {
    out.member("additionalProperties", false);
  } else if (!schema.others.empty()) {
    write(out.key("additionalProperties"), schema.others.front());
  }
  if (!schema.any_of.empty()) {
    out.key("anyOf").begin_array();
    for (const Schema& form : schema.any_of) write(out, form);
    out.end_array();
  }
  out.end_object();
}

}  // namespace

bool Schema::takes(std::string_view type) const { return types.empty() || std::ranges::contains(types, type); }

bool Schema::requires_member(std::string_view name) const { return std::ranges::contains(required, name); }

const Schema* Schema::property(std::string_view name) const {
  const auto found = std::ranges::find(properties, name, &Property::name);
  return found == properties.end() ? nullptr : &found->schema;
}

Schema* Schema::property(std::string_view name) { return const_cast<Schema*>(std::as_const(*this).property(name)); }

void Schema::restrict_by(Schema other) {
  auto shared = other.types;
  std::erase_if(shared, [this](const auto& type) { return !takes(type) && (type != "integer" || !takes("number")); });
  if (!shared.empty()) types = std::move(shared);
  if (description.empty()) description = std::move(other.description);
  const auto own = keywords;
  for (auto& keyword : other.keywords) {
    // `exclusiveMinimum` belongs to its `minimum`.
    const auto& name = keyword.first;
    const auto leader = name == "exclusiveMinimum" ? "minimum"sv : name == "exclusiveMaximum" ? "maximum"sv : name;
    if (!find_value(own, leader)) keywords.push_back(std::move(keyword));
  }
  if (choices.empty() || (!other.choices.empty() && other.choices.size() < choices.size())) {
    choices = std::move(other.choices);
  }
  for (auto& added : other.properties) {
    if (Schema* known = property(added.name)) {
      known->restrict_by(std::move(added.schema));
    } else {
      properties.push_back(std::move(added));
    }
  }
  for (auto& name : other.required) {
    if (!requires_member(name)) required.push_back(std::move(name));
  }
  restrict_one(items, std::move(other.items));
  restrict_one(others, std::move(other.others));
  closed = closed || other.closed;
  read_only = read_only || other.read_only;
  if (any_of.empty()) any_of = std::move(other.any_of);
}

std::string Schema::json() const {
  JsonWriter out;
  write(out, *this);
  return out.take();
}

std::string abridge(std::string_view text, std::size_t most_bytes) {
  // Only a text that is nearly all spaces has more to show beyond this, and reading all of one would take long.
  constexpr std::size_t most_read_bytes = 8000;
  std::string line;
  for (const char c : trim(utf8_prefix(text, most_read_bytes))) {
    if (!is_space(c)) {
      line += c;
    } else if (!line.ends_with(' ')) {
      line += ' ';
    }
    if (line.size() <= most_bytes) continue;
    constexpr std::string_view ellipsis = "…";
    const auto kept = utf8_prefix(line, most_bytes - ellipsis.size());
    return concat(kept.substr(0, kept.rfind(' ')), ellipsis);
  }
  return line;
}

}  // namespace portico::api
