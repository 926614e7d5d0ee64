#include "worker/packs/api/call/request.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "shared/text/ascii.hpp"
#include "shared/text/utf8.hpp"
#include "worker/packs/api/call/arguments.hpp"
#include "worker/packs/api/call/validate.hpp"
#include "worker/packs/api/openapi/names.hpp"
#include "worker/packs/api/openapi/paths.hpp"

namespace portico::api {
namespace {

constexpr std::size_t longest_target = 8000;

using Texts = std::vector<std::string>;
using Encode = std::string (*)(std::string_view);

bool is_scalar(JsonView value) { return !value.is_array() && !value.is_object(); }

std::string text_of(JsonView value) {
  return value.text() ? concat(*value.text()) : value.is_null() ? "" : value.dump();
}

std::string as_it_is(std::string_view text) { return std::string(text); }

// For `allowReserved`. What would end the field or the query, or be read as an escape, is still encoded.
std::string encode_sparingly(std::string_view text) {
  std::string out;
  for (const char& c : text) out += ":/?@!$'()*,"sv.contains(c) ? std::string(1, c) : percent_encode({&c, 1});
  return out;
}

// A list's items, an object's names and values, or the one value.
Texts pieces_of(const Value& value, Encode encode) {
  const auto& [input, json] = value;
  if (input->style == Style::json) return {encode(json.dump())};
  if (is_scalar(json)) return {encode(text_of(json))};
  Texts pieces;
  for (const auto item : json.items()) pieces.push_back(encode(text_of(item)));
  for (const auto& [name, member] : json.members()) {
    if (!input->explode) pieces.push_back(encode(name));
    pieces.push_back(concat(input->explode ? encode(name) + '=' : "", encode(text_of(member))));
  }
  return pieces;
}

// A piece that holds the separator would arrive as two, and in an object as a member of the caller's choice. A list's
// item may hold one that percent-encoding tells apart.
Result<> check_separator(const Value& value, char separator) {
  const auto& [input, json] = value;
  const bool is_told_apart = input->place != Place::header && (separator == ',' || separator == ';');
  if (input->style == Style::json || is_scalar(json) || (json.is_array() && is_told_apart)) return {};
  const auto holds_it = [separator](const std::string& piece) { return piece.contains(separator); };
  if (std::ranges::none_of(pieces_of(value, &as_it_is), holds_it)) return {};
  return fail(Code::invalid, input->argument, ": its parts must not hold \"", separator, "\", which separates them");
}

Result<std::string> path_piece(const Value& value, bool allow_slashes) {
  const Input& input = *value.input;
  const auto raw = join(pieces_of(value, &as_it_is), ",");
  const bool has_slashes = raw.contains('\\') || (raw.contains('/') && !allow_slashes);
  const auto framed = concat('/', raw, '/');
  if (has_slashes || framed.contains("//") || framed.contains("/./") || framed.contains("/../")) {
    return fail(Code::invalid, input.argument, ": must be one segment of a path: not empty, no dots alone, no slash");
  }
  const char lead_mark = input.style == Style::label ? '.' : input.style == Style::matrix ? ';' : ',';
  TRY(check_separator(value, input.explode ? lead_mark : ','));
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
  if (is_scalar(value)) return add_field(fields, name, percent_encode(text_of(value)), input);
  for (std::size_t index = 0; value[index].exists(); ++index) {
    TRY(add_deep(fields, concat(name, '[', index, ']'), value[index], input));
  }
  for (const auto& [key, member] : value.members()) {
    TRY(check_member_name(key, input));
    TRY(add_deep(fields, concat(name, '[', key, ']'), member, input));
  }
  return {};
}

Result<> add_spread(Texts& fields, const Value& value) {
  for (const auto& [name, member] : value.json.members()) {
    TRY(check_member_name(name, *value.input));
    for (const auto item : member.is_array() ? member.items() : std::vector{member}) {
      TRY(add_field(fields, name, percent_encode(text_of(item)), *value.input));
    }
  }
  return {};
}

// To a query or a form.
Result<> add_fields(Texts& fields, const Value& value) {
  const Input& input = *value.input;
  if (input.style == Style::deep_object) return add_deep(fields, input.name, value.json, input);
  if (input.spreads && value.json.is_object()) return add_spread(fields, value);
  auto pieces = pieces_of(value, input.allow_reserved ? &encode_sparingly : &percent_encode);
  if (!input.explode && !pieces.empty()) {
    const char separator = input.style == Style::space_delimited  ? ' '
                           : input.style == Style::pipe_delimited ? '|'
                                                                  : ',';
    TRY(check_separator(value, separator));
    pieces = {join(pieces, encode_sparingly({&separator, 1}))};
  }
  for (const auto& piece : pieces) TRY(add_field(fields, input.name, piece, input));
  return {};
}

// The members of an object that spreads stand beside the other arguments, and must not pass for one of those.
Result<> check_spread_members(const Recipe& recipe, const std::vector<Value>& values) {
  std::map<std::pair<Place, std::string>, const Input*> owners;
  const auto claim = [&owners](const Input& input, std::string_view name) {
    bool is_free = true;
    for (const auto spelling : {name, name.substr(0, name.find_first_of("[.", 1))}) {
      const Input* owner = owners.emplace(std::pair(input.place, letters_of(spelling)), &input).first->second;
      is_free = is_free && owner == &input;
    }
    return is_free;
  };
  for (const Input& input : recipe.inputs) claim(input, input.name);
  for (const auto& [input, json] : values) {
    if (!input->spreads) continue;
    for (const auto& [name, member] : json.members()) {
      if (is_method_override(name) || !claim(*input, name)) {
        return fail(Code::invalid, input->argument, ": must not have a member ", quote(name));
      }
    }
  }
  return {};
}

Result<std::string> header_value(const Value& value) {
  TRY(check_separator(value, ','));
  auto text = join(pieces_of(value, &as_it_is), ",");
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
  for (const auto& rival : definition.rivals) {
    if (is_request_for(rival, concat(definition.recipe.method, ' ', path))) {
      return fail(Code::invalid, "the arguments must not make the path of another operation, ", rival);
    }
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
      TRY(add_fields(fields, value));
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
  TRY(check_spread_members(recipe, values));
  OutboundRequest request{recipe.method, TRY(fill_path(definition, values)), {{"accept", recipe.accept}}};
  Texts query;
  for (const Value& value : values) {
    if (value.input->place == Place::query) TRY(add_fields(query, value));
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
