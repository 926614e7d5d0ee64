#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "shared/result.hpp"

namespace portico {

// Header lines, or the fields of a query or form. Header names are in lower case.
using NamedValues = std::vector<std::pair<std::string, std::string>>;

[[nodiscard]] std::optional<std::string_view> find_value(const NamedValues& values, std::string_view name);

struct HttpRequest {
  std::string method;
  std::string path;
  // Still percent-encoded, without the question mark.
  std::string query;
  NamedValues headers;
  std::string body;
  // Empty unless the host knows it for certain.
  std::string client_address;

  [[nodiscard]] std::optional<std::string_view> header(std::string_view name) const {
    return find_value(headers, name);
  }
};

struct HttpResponse {
  int status = 200;
  NamedValues headers;
  std::string body;

  [[nodiscard]] std::optional<std::string_view> header(std::string_view name) const {
    return find_value(headers, name);
  }
};

[[nodiscard]] HttpResponse json_response(int status, std::string json);

[[nodiscard]] int http_status(Code code);
// `Retry-After`, if the error has a wait.
[[nodiscard]] NamedValues headers_for(const Error& error);

// `{"error": {"code", "message"}}`, with the status that fits the code unless one is given.
[[nodiscard]] HttpResponse error_response(const Error& error, std::optional<int> status = std::nullopt);

// Decodes a query or an application/x-www-form-urlencoded body. Fails unless the result is UTF-8.
[[nodiscard]] Result<NamedValues> parse_form(std::string_view encoded);

[[nodiscard]] std::string percent_encode(std::string_view text);

// `application/json` for `Application/JSON; charset=utf-8`.
[[nodiscard]] std::string media_type(std::string_view content_type);

}  // namespace portico
