#include "worker/packs/api/call/request.hpp"

#include <algorithm>
#include <utility>

#include "shared/text/ascii.hpp"
#include "shared/text/utf8.hpp"
#include "worker/packs/api/call/arguments.hpp"
#include "worker/packs/api/call/mend.hpp"
#include "worker/packs/api/call/validate.hpp"

namespace portico::api {
namespace {

constexpr std::size_t longest_target = 8000;

using Texts = std::vector<std::string>;
using Encode = std::string (*)(std::string_view);

bool is_scalar(JsonView value) { return !value.is_array() && !value.is_object(); }

std::string text_of(JsonView value) {
  return value.text() ? concat(*value.text()) : value.is_null() ? "" : value.dump();
}

// A list's items, an object's names and values, or the one value.
Texts pieces_of(const Value& value, Encode encode) {
  const auto& [input, json] = value;
  if (input->style == Style::json) return {encode(json.dump())};
  if (is_scalar(json)) return {encode(text_of(json))};
  Texts pieces;
  for (const auto item : json.items()) pieces.push_back(encode(text_of(item)));
  for (const auto& [name, member] : json.members()) {
    pieces.push_back(concat(encode(name), input->explode ? '=' : ',', encode(text_of(member))));
  }
  return pieces;
}

Result<std::string> path_piece(const Value& value, bool allow_slashes) {
  const Input& input = *value.input;
  const auto raw = join(pieces_of(value, [](std::string_view text) { return concat(text); }), ",");
  const bool has_slashes = raw.contains('\\') || (raw.contains('/') && !allow_slashes);
  const auto framed = concat('/', raw, '/');
  if (has_slashes || framed.contains("//") || framed.contains("/./") || framed.contains("/../")) {
    return fail(Code::invalid, input.argument, ": must be one segment of a path: not empty, no dots alone, no slash");
  }
  const auto pieces = pieces_of(value, &percent_encode);
  if (input.style == Style::label) return '.' + join(pieces, input.explode ? "." : ",");
  if (input.style != Style::matrix) return join(pieces, ",");
  const auto lead = input.explode && value.json.is_object() ? ";" : concat(';', percent_encode(input.name), '=');
  return lead + join(pieces, input.explode ? lead : ",");
}

// Each field repeats its name, so a short list of values can make a very long text.
Result<> add_field(Texts& fields, std::string_view name, std::string_view encoded, const Input& input) {
  constexpr std::size_t most_fields = 2000;
  constexpr std::size_t longest_name = 300;
  if (fields.size() == most_fields || name.size() > longest_name) {
    return fail(Code::invalid, input.argument, ": must make at most ", most_fields, " fields, with names of at most ",
                longest_name, " characters");
  }
  fields.push_back(concat(percent_encode(name), '=', encoded));
  return {};
}

// A server reads a bracket in a name as structure.
Result<> check_member_name(std::string_view name, const Input& input) {
  if (!name.empty() && name.find_first_of("[]") == std::string_view::npos) return {};
  return fail(Code::invalid, input.argument, ": the name ", quote(name), " must not be empty or have brackets");
}

Result<> add_deep(Texts& fields, const std::string& name, JsonView value, const Input& input) {
  if (value.size() == 0) return add_field(fields, name, is_scalar(value) ? percent_encode(text_of(value)) : "", input);
  for (std::size_t index = 0; value[index].exists(); ++index) {
    TRY(add_deep(fields, concat(name, '[', index, ']'), value[index], input));
  }
  for (const auto& [key, member] : value.members()) {
    TRY(check_member_name(key, input));
    TRY(add_deep(fields, concat(name, '[', key, ']'), member, input));
  }
  return {};
}

// Its members become fields beside the other arguments, and must not pass for one of those.
Result<> add_exploded_object(Texts& fields, const Value& value, const Recipe& recipe) {
  for (const auto& [name, member] : value.json.members()) {
    TRY(check_member_name(name, *value.input));
    const auto is_namesake = [&](const Input& other) {
      return &other != value.input && is_same_name(other.name, name);
    };
    const bool is_other = value.input->place != Place::body && std::ranges::any_of(recipe.inputs, is_namesake);
    if (is_other || name == "_method") {
      return fail(Code::invalid, value.input->argument, ": must not have a member ", quote(name));
    }
    for (const auto item : member.is_array() ? member.items() : std::vector{member}) {
      TRY(add_field(fields, name, percent_encode(text_of(item)), *value.input));
    }
  }
  return {};
}

// To a query or a form.
Result<> add_fields(Texts& fields, const Value& value, const Recipe& recipe) {
  const Input& input = *value.input;
  if (input.style == Style::deep_object) return add_deep(fields, input.name, value.json, input);
  if (input.explode && input.style != Style::json && value.json.is_object()) {
    return add_exploded_object(fields, value, recipe);
  }
  auto pieces = pieces_of(value, &percent_encode);
  if (!input.explode && !pieces.empty()) {
    pieces = {join(pieces, input.style == Style::space_delimited  ? "%20"
                           : input.style == Style::pipe_delimited ? "%7C"
                                                                  : ",")};
  }
  for (const auto& piece : pieces) TRY(add_field(fields, input.name, piece, input));
  return {};
}

Result<std::string> header_value(const Value& value) {
  auto text = join(pieces_of(value, [](std::string_view piece) { return concat(piece); }), ",");
  if (text.size() > longest_target || !std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; })) {
    return fail(Code::invalid, value.input->argument, ": must be one short line of ASCII characters");
  }
  return text;
}

Result<std::string> fill_path(const Definition& definition, const std::vector<Value>& values) {
  auto path = definition.recipe.path;
  for (const Value& value : values) {
    if (value.input->place != Place::path) continue;
    const auto piece = TRY(path_piece(value, definition.allow_slashes));
    const auto mark = concat('{', value.input->name, '}');
    for (auto at = path.find(mark); at != std::string::npos && path.size() <= longest_target; at = path.find(mark)) {
      path.replace(at, mark.size(), piece);
    }
  }
  // Pieces that are harmless alone may stand next to each other.
  if (path.size() <= longest_target && !is_plain_path(path)) {
    return fail(Code::invalid, "the arguments must not make a dot segment in the path");
  }
  return path;
}

// Empty if there is none to send.
Result<std::optional<std::string>> make_body(const Recipe& recipe, const std::vector<Value>& values) {
  const bool is_form = media_type(recipe.media_type) == form_media_type;
  Texts fields;
  JsonWriter members;
  bool has_body = recipe.body_required && !recipe.media_type.empty();
  members.begin_object();
  for (const Value& value : values) {
    const auto place = value.input->place;
    if (place != Place::member && place != Place::body) continue;
    has_body = true;
    if (is_form) {
      TRY(add_fields(fields, value, recipe));
    } else if (place == Place::body) {
      return is_json_media_type(recipe.media_type) ? value.json.dump() : text_of(value.json);
    }
    members.untrusted_key(value.input->name).raw(value.json.dump());
  }
  if (!has_body) return std::nullopt;
  auto json = members.end_object().take();
  if (!recipe.body_schema.empty()) TRY(validate(TRY(Json::parse(recipe.body_schema)), TRY(Json::parse(json)), ""));
  return is_form ? join(fields, "&") : std::move(json);
}

}  // namespace

Result<OutboundRequest> make_request(const Definition& definition, const Caller& caller, JsonView arguments) {
  const Recipe& recipe = definition.recipe;
  const auto values = TRY(read_arguments(definition, caller, arguments));
  OutboundRequest request{recipe.method, TRY(fill_path(definition, values)), {{"accept", recipe.accept}}};
  Texts query;
  for (const Value& value : values) {
    if (value.input->place == Place::query) TRY(add_fields(query, value, recipe));
    if (value.input->place == Place::header) request.headers.emplace_back(value.input->name, TRY(header_value(value)));
  }
  if (!query.empty()) request.url += '?' + join(query, "&");
  if (request.url.size() > longest_target) {
    return fail(Code::invalid, "the arguments make a URL of over ", longest_target,
                " characters; ask for less at once");
  }
  if (auto body = TRY(make_body(recipe, values))) {
    request.headers.emplace_back("content-type", recipe.media_type);
    request.body = *std::move(body);
  }
  return request;
}

}  // namespace portico::api
