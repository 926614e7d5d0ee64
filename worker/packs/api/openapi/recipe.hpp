#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "shared/schema/field.hpp"
#include "worker/packs/api/openapi/document.hpp"

namespace portico::api {

inline constexpr std::string_view form_media_type = "application/x-www-form-urlencoded";

// `member` is one property of the body, and `body` all of it.
enum class Place : std::uint8_t { path, query, header, member, body };
constexpr auto choices(Place) { return std::array{"path"sv, "query"sv, "header"sv, "member"sv, "body"sv}; }

// OpenAPI's styles, and `json` for a value that travels as JSON text.
enum class Style : std::uint8_t { simple, label, matrix, form, space_delimited, pipe_delimited, deep_object, json };
constexpr auto choices(Style) {
  return std::array{"simple"sv,         "label"sv,         "matrix"sv,     "form"sv,
                    "spaceDelimited"sv, "pipeDelimited"sv, "deepObject"sv, "json"sv};
}

// One argument of a tool, and where it goes.
struct Input {
  std::string argument;
  // As the API calls it.
  std::string name;
  Place place = Place::query;
  Style style = Style::form;
  bool explode = true;
  bool allow_reserved = false;
  // If it is an object, its members travel under their own names, without its name before them.
  bool spreads = false;
  bool required = false;
  // From `Schema::json`.
  std::string schema;

  static constexpr Field fields[]{computed<&Input::argument>("argument"),
                                  computed<&Input::name>("name"),
                                  computed<&Input::place>("place"),
                                  computed<&Input::style>("style"),
                                  computed<&Input::explode>("explode"),
                                  computed<&Input::required>("required"),
                                  computed<&Input::allow_reserved>("allowReserved"),
                                  computed<&Input::spreads>("spreads"),
                                  computed<&Input::schema>("schema")};
};

// All that it takes to call an operation, without the document.
struct Recipe {
  std::string method;
  std::string path;
  std::string description;
  std::vector<Input> inputs;
  // Empty if there is no body.
  std::string media_type;
  bool body_required = false;
  // Set if the body's members must also fit together, as one of several forms.
  std::string body_schema;
  std::string accept;

  static constexpr Field fields[]{
      computed<&Recipe::method>("method"),           computed<&Recipe::path>("path"),
      computed<&Recipe::description>("description"), computed<&Recipe::inputs>("inputs"),
      computed<&Recipe::media_type>("mediaType"),    computed<&Recipe::body_required>("bodyRequired"),
      computed<&Recipe::body_schema>("bodySchema"),  computed<&Recipe::accept>("accept")};
};

// `method` is in upper case. The error says why the operation cannot be a tool.
[[nodiscard]] Result<Recipe> make_recipe(Document& document, std::string_view method, const std::string& path);

[[nodiscard]] bool is_json_media_type(std::string_view type);

}  // namespace portico::api
