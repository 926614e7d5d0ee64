#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "shared/json/json.hpp"
#include "shared/step.hpp"

// What all outside services share. No message quotes an answer, which might echo the key.
namespace portico {

// Refuses a URL with a user, a query or a fragment, and one that would send a key unencrypted beyond this machine.
[[nodiscard]] Result<> check_service_url(std::string_view url, std::string_view argument);
// The same, without spaces around it or a trailing slash.
[[nodiscard]] Result<std::string> read_base_url(std::string_view text, std::string_view argument);
// Trimmed, and safe in a header.
[[nodiscard]] Result<std::string> read_api_key(std::string_view text, std::string_view argument);

// A POST. The key, if there is one, goes as a bearer token.
[[nodiscard]] OutboundRequest json_request(std::string url, std::string_view key, std::string body);

// Fails, naming the cause, unless the answer is a success. `settings` are what to check after a 401 or 404.
[[nodiscard]] Result<> check_reply(const OutboundReply& reply, std::string_view service,
                                   std::string_view settings = "the URL");
[[nodiscard]] Result<Json> read_json_reply(const OutboundReply& reply, std::string_view service,
                                           std::string_view settings = "the URL");

// The time that a Retry-After header names, at most a day ahead.
[[nodiscard]] std::optional<Instant> retry_time(const OutboundReply& reply, Instant now);
// For an answer that says to slow down: how long to wait, which is a minute unless it says.
[[nodiscard]] std::unexpected<Error> too_many_requests(const OutboundReply& reply, std::string_view service,
                                                       Instant now);

}  // namespace portico
