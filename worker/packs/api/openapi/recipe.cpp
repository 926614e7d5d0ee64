#include "worker/packs/api/openapi/recipe.hpp"

#include <algorithm>
#include <utility>

#include "shared/text/ascii.hpp"
#include "shared/text/utf8.hpp"
#include "worker/packs/api/openapi/names.hpp"
#include "worker/packs/api/openapi/paths.hpp"
#include "worker/packs/api/openapi/plain_schema.hpp"

namespace portico::api {
namespace {

constexpr std::size_t most_inputs = 300;
// For all of an operation's schemas together. Deeper levels are left unchecked until they fit.
constexpr std::size_t usual_schema_bytes = 24'000;
constexpr std::size_t most_schema_bytes = 100'000;

template <class... Parts>
std::unexpected<Error> because(const Parts&... reason) {
  return fail(Code::invalid, reason...);
}

std::unexpected<Error> is_not_to_be_set(std::string_view name, std::string_view place) {
  return because("it needs ", quote(name), " in ", quote(place), ", which no argument may set");
}

// As every client takes it: `filter[name]` becomes `filter_name`.
std::string argument_name(std::string_view name) {
  std::string safe;
  for (const char c : name) {
    if (is_alphanumeric(c) || c == '_') {
      safe += c;
    } else if (!safe.empty() && !safe.ends_with('_')) {
      safe += '_';
    }
  }
  if (safe.ends_with('_') && !name.ends_with('_')) safe.pop_back();
  if (safe.empty() || is_digit(safe.front())) safe.insert(0, "value");
  return safe.substr(0, 64);
}

void read_style(JsonView node, Input& input) {
  constexpr auto styles = choices(Style{});
  const auto stated =
      static_cast<std::size_t>(std::ranges::find(styles, node["style"].text().value_or("")) - styles.begin());
  if (stated < styles.size()) input.style = static_cast<Style>(stated);
  input.explode = node["explode"].boolean().value_or(input.style == Style::form);
  input.allow_reserved = node["allowReserved"].boolean() == true;
}

// For a member of a form. Without a style it travels by its content type, which for an object is JSON.
void read_encoding(JsonView encoding, std::string_view type, Input& input) {
  read_style(encoding, input);
  if (encoding["style"].exists() || encoding["explode"].exists() || encoding["allowReserved"].exists()) return;
  const bool is_json = is_json_media_type(encoding["contentType"].text().value_or(""));
  if (type == "object" || (is_json && type != "array")) input.style = Style::json;
}

// Of the media types that `content` offers, the one that suits a tool best.
std::string_view best_media_type(JsonView content) {
  const auto rank = [](std::string_view offered) {
    const auto type = media_type(offered);
    if (!consists_of(offered, "/+-.*_;= ")) return 0;
    if (type == "application/json") return 5;
    if (is_json_media_type(type)) return 4;
    if (type == form_media_type) return 3;
    if (type == "*/*") return 2;
    return type.starts_with("text/") || type.ends_with("xml") ? 1 : 0;
  };
  std::string_view best;
  for (const auto& [type, media] : content.members()) {
    if (rank(type) > rank(best)) best = type;
  }
  return best;
}

class Cook {
 public:
  Cook(Document& document, std::size_t depth) : document_(document), depth_(depth) {}

  Result<Recipe> cook(std::string_view method, const std::string& path) {
    const auto item = TRY(document_.follow(TRY(document_.at({"paths", path}))));
    const auto operation = item[lower_case(method)];
    if (!operation.is_object()) return because("the document no longer has it");
    if (method == "TRACE") return because("TRACE would echo the credential");
    // Some documents tell operations on one path apart by a fragment.
    recipe_ = {.method = std::string(method), .path = path.substr(0, path.find('#'))};
    if (!is_plain_path(recipe_.path)) return because("its path has a query, a dot segment or an unusual character");
    TRY(check_server(operation["servers"].size() > 0 ? operation["servers"] : item["servers"]));
    describe(operation);

    // An operation's own parameters replace its path's.
    for (const auto owner : {operation, item}) {
      for (const auto parameter : owner["parameters"].items()) TRY(add_parameter(TRY(document_.follow(parameter))));
    }
    TRY(check_path_parameters());
    TRY(add_body(TRY(document_.follow(operation["requestBody"]))));
    TRY(choose_answer(operation["responses"]));
    return std::move(recipe_);
  }

  [[nodiscard]] std::size_t schema_bytes() const { return schema_bytes_; }

 private:
  Result<> check_server(JsonView servers) {
    const auto own = servers[0]["url"].text();
    if (!own) return {};
    for (const auto usual : TRY(document_.section({"servers"})).items()) {
      if (usual["url"].text() == own) return {};
    }
    return because("it has a server of its own, ", quote(*own), "; calls go to the API's one address only");
  }

  void describe(JsonView operation) {
    auto summary = abridge(operation["summary"].text().value_or(""), 200);
    const auto details = abridge(operation["description"].text().value_or(""), 600);
    if (details.starts_with(summary)) summary.clear();
    if (!summary.empty() && !summary.ends_with('.')) summary += '.';
    recipe_.description = trim(concat(operation["deprecated"].boolean() == true ? "Deprecated. " : "", summary,
                                      summary.empty() ? "" : " ", details));
    if (recipe_.description.empty()) recipe_.description = concat(recipe_.method, ' ', recipe_.path);
  }

  [[nodiscard]] bool has_form() const { return media_type(recipe_.media_type) == form_media_type; }

  [[nodiscard]] bool has_input(Place place, std::string_view name) const {
    return std::ranges::any_of(recipe_.inputs, [&](const Input& in) { return in.place == place && in.name == name; });
  }

  Result<> add(Input input, const Schema& schema) {
    if (recipe_.inputs.size() == most_inputs) return because("it has over ", most_inputs, " arguments");
    const auto is_taken = [this](std::string_view name) {
      return std::ranges::contains(recipe_.inputs, name, &Input::argument);
    };
    auto stem = argument_name(input.name);
    if (is_taken(stem))
      stem = concat(input.place == Place::member ? "body" : name_of(input.place), '_', stem.substr(0, 50));
    input.argument = stem;
    for (int number = 2; is_taken(input.argument); ++number) input.argument = concat(stem, '_', number);
    const bool is_field = input.place == Place::query || (input.place == Place::member && has_form());
    const bool is_flat = input.explode && input.style != Style::deep_object && input.style != Style::json;
    input.spreads = input.place == Place::body || (is_field && is_flat && without_alternatives(schema).takes("object"));
    input.schema = schema.json();
    schema_bytes_ += input.name.size() + input.schema.size();
    recipe_.inputs.push_back(std::move(input));
    if (schema_bytes_ > most_schema_bytes) return fail(Code::too_large, "its arguments' schemas are too large");
    return {};
  }

  // The stored credential, the body and the answer decide these, as OpenAPI says.
  Result<bool> is_given_otherwise(std::string_view header) {
    for (const auto& [name, scheme] : TRY(document_.section({"components", "securitySchemes"})).members()) {
      const auto key_header = scheme["in"].text() == "header" ? scheme["name"].text() : std::nullopt;
      if (key_header && is_same_name(*key_header, header)) return true;
    }
    return header == "accept" || header == "content-type" || header == "authorization";
  }

  Result<> add_parameter(JsonView parameter) {
    const auto in = parameter["in"].text().value_or("");
    Input input{.name = std::string(parameter["name"].text().value_or("")),
                .required = parameter["required"].boolean() == true};
    if (in == "path") {
      if (!recipe_.path.contains(concat('{', input.name, '}'))) return {};
      input = {.name = input.name, .place = Place::path, .style = Style::simple, .required = true};
    } else if (in == "header") {
      input = {
          .name = lower_case(input.name), .place = Place::header, .style = Style::simple, .required = input.required};
      if (TRY(is_given_otherwise(input.name))) return {};
    }
    const bool can_send = in == "header" ? is_ordinary_header(input.name)
                                         : in == "path" || (in == "query" && !is_method_override(input.name));
    if (!can_send && input.required) return is_not_to_be_set(input.name, in);
    if (!can_send || input.name.empty() || has_input(input.place, input.name)) return {};

    read_style(parameter, input);
    const auto content_type = best_media_type(parameter["content"]);
    if (is_json_media_type(content_type)) input.style = Style::json;
    const auto holder = content_type.empty() ? parameter : parameter["content"][content_type];
    auto schema = TRY(expand(&document_, holder["schema"], depth_));
    if (const auto description = parameter["description"].text()) schema.description = abridge(*description, 300);
    return add(std::move(input), schema);
  }

  Result<> check_path_parameters() {
    std::string_view rest = recipe_.path;
    for (auto open = rest.find('{'); open != std::string_view::npos; open = rest.find('{')) {
      const auto close = rest.find('}', open);
      const auto name = rest.substr(open + 1, close - open - 1);
      if (close == std::string_view::npos || !has_input(Place::path, name)) {
        return because("its path has ", quote(name), ", which is not among its parameters");
      }
      rest.remove_prefix(close + 1);
    }
    return {};
  }

  Result<> add_body(JsonView body) {
    const auto content = body["content"];
    if (content.size() == 0) return {};
    recipe_.body_required = body["required"].boolean() == true;
    if (recipe_.method == "GET" || recipe_.method == "HEAD") {
      return recipe_.body_required ? because("it needs a body, which a ", recipe_.method, " cannot have") : Result<>();
    }
    const auto type = best_media_type(content);
    if (type.empty()) return because("its body is a file or multipart data, not JSON, a form or text");
    recipe_.media_type = type == "text/*" ? "text/plain" : type.contains('*') ? "application/json" : type;
    const bool is_text = !has_form() && !is_json_media_type(recipe_.media_type);
    auto exact = is_text ? Schema{.types = {"string"}, .description = concat("The body, as ", type, '.')}
                         : TRY(expand(&document_, content[type]["schema"], depth_));
    if (has_form()) {
      if (!exact.takes("object")) return because("its body is a form, but has no fields");
      exact.types = {"object"};
    }

    const auto object = without_alternatives(exact);
    const auto encodings = has_form() ? content[type]["encoding"] : JsonView();
    // Only a member that is an argument of its own can have an encoding of its own.
    const bool is_open = !object.others.empty() && encodings.size() == 0;
    if (object.type() != "object" || object.properties.empty() || is_open) {
      return add({.name = "body", .place = Place::body, .required = recipe_.body_required && object.type() != "object"},
                 exact);
    }
    if (!exact.any_of.empty()) recipe_.body_schema = exact.json();
    schema_bytes_ += recipe_.body_schema.size();
    return add_members(object, encodings);
  }

  Result<> add_members(const Schema& object, JsonView encodings) {
    for (const auto& name : object.required) {
      if (is_method_override(name)) return is_not_to_be_set(name, "body");
      if (object.property(name) == nullptr) TRY(add({.name = name, .place = Place::member, .required = true}, {}));
    }
    for (const auto& [name, schema] : object.properties) {
      if (schema.read_only || is_method_override(name)) continue;
      Input input{.name = name, .place = Place::member, .required = object.requires_member(name)};
      if (has_form()) read_encoding(encodings[name], without_alternatives(schema).type(), input);
      TRY(add(std::move(input), schema));
    }
    return {};
  }

  Result<> choose_answer(JsonView responses) {
    bool has_content = false;
    for (const auto& [status, response] : responses.members()) {
      // A response that cannot be found is no reason to refuse the request.
      const auto content =
          status.starts_with('2') ? document_.follow(response).value_or(JsonView())["content"] : JsonView();
      has_content = has_content || content.size() > 0;
      if (recipe_.accept.empty()) recipe_.accept = best_media_type(content);
    }
    if (!recipe_.accept.empty()) return {};
    if (has_content && recipe_.method == "GET") return because("it answers with a file, not with JSON or text");
    recipe_.accept = "*/*";
    return {};
  }

  Document& document_;
  std::size_t depth_;
  Recipe recipe_;
  std::size_t schema_bytes_ = 0;
};

}  // namespace

Result<Recipe> make_recipe(Document& document, std::string_view method, const std::string& path) {
  document.release();
  for (std::size_t depth = 12;; depth = depth * 2 / 3) {
    Cook cook(document, depth);
    auto recipe = cook.cook(method, path);
    const bool is_large = recipe ? cook.schema_bytes() > usual_schema_bytes : recipe.error().code == Code::too_large;
    if (!is_large || depth == 2) return recipe;
  }
}

bool is_json_media_type(std::string_view type) {
  const auto bare = media_type(type);
  return bare == "application/json" || bare.ends_with("+json");
}

}  // namespace portico::api
