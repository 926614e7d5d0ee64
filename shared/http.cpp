#include "shared/http.hpp"

#include <algorithm>
#include <charconv>

#include "shared/json/writer.hpp"
#include "shared/text/ascii.hpp"
#include "shared/text/utf8.hpp"

namespace portico {
namespace {

struct CodeOnTheWire {
  std::string_view name;
  int status;
};

CodeOnTheWire on_the_wire(Code code) {
  switch (code) {
    case Code::invalid:
      return {"invalid", 400};
    case Code::not_found:
      return {"not_found", 404};
    case Code::conflict:
      return {"conflict", 409};
    case Code::too_large:
      return {"too_large", 413};
    case Code::unauthenticated:
      return {"unauthenticated", 401};
    case Code::forbidden:
      return {"forbidden", 403};
    case Code::too_often:
      return {"too_often", 429};
    case Code::not_available:
      return {"not_available", 503};
    case Code::internal:
      break;
  }
  return {"internal", 500};
}

// As browsers do, this keeps a percent sign that starts no escape.
std::string form_decode(std::string_view text) {
  std::string out;
  for (std::size_t at = 0; at < text.size(); ++at) {
    unsigned char byte = 0;
    const char* const digits = text.data() + at + 1;
    if (text[at] == '%' && at + 2 < text.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
      out += static_cast<char>(byte);
      at += 2;
    } else {
      out += text[at] == '+' ? ' ' : text[at];
    }
  }
  return out;
}

}  // namespace

std::optional<std::string_view> find_value(const NamedValues& values, std::string_view name) {
  const auto found = std::ranges::find(values, name, &NamedValues::value_type::first);
  if (found == values.end()) return std::nullopt;
  return found->second;
}

HttpResponse json_response(int status, std::string json) {
  return {status, {{"content-type", "application/json"}}, std::move(json)};
}

int http_status(Code code) { return on_the_wire(code).status; }

NamedValues headers_for(const Error& error) {
  if (error.wait_seconds == 0) return {};
  return {{"retry-after", concat(error.wait_seconds)}};
}

HttpResponse error_response(const Error& error, std::optional<int> status) {
  JsonWriter out;
  out.begin_object().key("error").begin_object();
  out.member("code", on_the_wire(error.code).name).member("message", error.message);
  auto response = json_response(status.value_or(http_status(error.code)), out.end_object().end_object().take());
  response.headers.append_range(headers_for(error));
  return response;
}

Result<NamedValues> parse_form(std::string_view encoded) {
  NamedValues fields;
  for (const auto field : split(encoded, '&')) {
    const auto equals = std::min(field.find('='), field.size());
    const auto& [name, value] = fields.emplace_back(form_decode(field.substr(0, equals)),
                                                    form_decode(field.substr(std::min(equals + 1, field.size()))));
    if (find_invalid_utf8(name) || find_invalid_utf8(value)) return fail(Code::invalid, quote(name), ": invalid UTF-8");
  }
  return fields;
}

std::string percent_encode(std::string_view text) {
  constexpr std::string_view hex = "0123456789ABCDEF";
  std::string out;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (is_alphanumeric(c) || std::string_view("-._~").contains(c)) {
      out += c;
    } else {
      out += {'%', hex[byte >> 4U], hex[byte & 0xFU]};
    }
  }
  return out;
}

std::string media_type(std::string_view content_type) {
  return lower_case(trim(content_type.substr(0, content_type.find(';'))));
}

}  // namespace portico
