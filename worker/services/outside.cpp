#include "worker/services/outside.hpp"

#include <algorithm>
#include <utility>

#include "shared/text/ascii.hpp"
#include "worker/services/deployment.hpp"

namespace portico {
namespace {

bool consists_of(std::string_view text, std::string_view marks) {
  return !text.empty() &&
         std::ranges::all_of(text, [marks](char c) { return is_alphanumeric(c) || marks.contains(c); });
}

bool is_safe(std::string_view url) {
  const bool encrypted = url.starts_with("https://");
  if (!encrypted && !url.starts_with("http://")) return false;
  url.remove_prefix(url.find('/') + 2);
  if (!consists_of(url, "-._~:/[]@%=+")) return false;
  auto host = url.substr(0, url.find('/'));
  if (const auto colon = host.rfind(':'); colon != std::string_view::npos && is_digits(host.substr(colon + 1))) {
    host = host.substr(0, colon);
  }
  if (host == "localhost" || host == "127.0.0.1" || host == "[::1]") return true;
  return encrypted && consists_of(host, "-.");
}

// `Sun, 06 Nov 1994 08:49:37 GMT`.
std::optional<Instant> parse_http_date(std::string_view text) {
  constexpr std::string_view months[]{"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                      "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
  const auto parts = split(text, ' ');
  if (parts.size() != 6) return std::nullopt;
  const auto month = std::ranges::find(months, parts[2]) - months + 1;
  return parse_instant(concat(parts[3], '-', month / 10, month % 10, '-', parts[1], 'T', parts[4], 'Z'));
}

}  // namespace

Result<> check_service_url(std::string_view url, std::string_view argument) {
  if (is_safe(url)) return {};
  return fail(Code::invalid, argument, ": must be an https URL without user or query; http is for loopback only");
}

Result<std::string> read_base_url(std::string_view text, std::string_view argument) {
  text = trim(text);
  while (text.ends_with('/')) text.remove_suffix(1);
  TRY(check_service_url(text, argument));
  return std::string(text);
}

Result<std::string> read_api_key(std::string_view text, std::string_view argument) {
  text = trim(text);
  if (text.empty() || !std::ranges::all_of(text, [](char c) { return c > ' ' && c <= '~'; })) {
    return fail(Code::invalid, argument, ": must be one word of ASCII characters; copy it again");
  }
  return std::string(text);
}

OutboundRequest json_request(std::string url, std::string_view key, std::string body) {
  OutboundRequest request{.method = "POST",
                          .url = std::move(url),
                          .headers = {{"content-type", "application/json"},
                                      {"accept", "application/json"},
                                      {"user-agent", concat("Portico/", product_version)}},
                          .body = std::move(body)};
  if (!key.empty()) request.headers.emplace_back("authorization", concat("Bearer ", key));
  return request;
}

Result<> check_reply(const OutboundReply& reply, std::string_view service, std::string_view settings) {
  if (reply.delivery == Delivery::not_available) {
    return fail(Code::not_available, "this host makes no outside calls, so it cannot reach ", service,
                "; use the edge build");
  }
  if (reply.delivery == Delivery::unknown)
    return fail(Code::not_available, service, " did not answer: ", reply.problem);
  const int status = reply.response.status;
  if (status / 100 == 2) return {};
  if (status == 401 || status == 403) {
    return fail(Code::invalid, service, " refused the key (HTTP ", status, "); check it, its rights, ", settings);
  }
  if (status == 404 || status / 100 == 3)
    return fail(Code::invalid, service, " answered HTTP ", status, "; check ", settings);
  return fail(Code::not_available, service, " answered HTTP ", status);
}

Result<Json> read_json_reply(const OutboundReply& reply, std::string_view service, std::string_view settings) {
  TRY(check_reply(reply, service, settings));
  auto json = Json::parse(reply.response.body);
  if (!json) return fail(Code::not_available, service, "'s answer is not JSON that can be read");
  return json;
}

std::optional<Instant> retry_time(const OutboundReply& reply, Instant now) {
  constexpr std::chrono::seconds longest = std::chrono::days(1);
  const auto text = trim(reply.response.header("retry-after").value_or(""));
  if (is_digits(text)) {
    return now + std::min(std::chrono::seconds(parse_integer(text).value_or(longest.count())), longest);
  }
  return parse_http_date(text).transform([&](Instant time) { return std::min<Instant>(time, now + longest); });
}

std::unexpected<Error> too_many_requests(const OutboundReply& reply, std::string_view service, Instant now) {
  using std::chrono::seconds;
  const auto wait =
      std::max(seconds(1), std::chrono::ceil<seconds>(retry_time(reply, now).value_or(now + seconds(60)) - now));
  return fail_for(wait, service, " is limiting requests; try again in ", wait.count(), " seconds");
}

}  // namespace portico
