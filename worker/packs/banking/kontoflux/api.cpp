#include "worker/packs/banking/kontoflux/api.hpp"

#include <algorithm>

#include "shared/text/ascii.hpp"

namespace portico::banking::kontoflux {
namespace {

bool consists_of(std::string_view text, std::string_view marks) {
  return !text.empty() &&
         std::ranges::all_of(text, [marks](char c) { return is_alphanumeric(c) || marks.contains(c); });
}

bool is_safe_base(std::string_view url) {
  const bool encrypted = url.starts_with("https://");
  if (!encrypted && !url.starts_with("http://")) return false;
  url.remove_prefix(url.find('/') + 2);
  if (!consists_of(url, "-._~:/[]")) return false;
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

Result<> Access::check() {
  for (std::string* part : {&base_url, &workspace, &key}) *part = std::string(trim(*part));
  while (base_url.ends_with('/')) base_url.pop_back();
  if (!is_safe_base(base_url)) {
    return fail(Code::invalid, "baseUrl: must be an https URL without user or query; http is for loopback only");
  }
  if (!consists_of(workspace, "-_")) return fail(Code::invalid, "workspaceId: must be letters, digits, - and _ only");
  if (key.empty() || !std::ranges::all_of(key, [](char c) { return c > ' ' && c <= '~'; })) {
    return fail(Code::invalid, "apiKey: must be one word of ASCII characters; copy it again");
  }
  return {};
}

Fetch Access::get(std::string_view target) const {
  return {{{.url = concat(base_url, '/', workspace, target),
            .headers = {{"authorization", "Bearer " + key}, {"accept", "application/json"}},
            .timeout = std::chrono::seconds(20),
            .most_response_bytes = 4'000'000}}};
}

Result<Json> read_reply(const OutboundReply& reply) {
  if (reply.delivery == Delivery::not_available) {
    return fail(Code::not_available,
                "this host makes no outside calls, so it cannot reach Kontoflux; use the edge build, or import files");
  }
  if (reply.delivery == Delivery::unknown)
    return fail(Code::not_available, "Kontoflux did not answer: ", reply.problem);
  const int status = reply.response.status;
  if (status == 401 || status == 403) {
    return fail(Code::invalid, "Kontoflux refused the key (HTTP ", status,
                "); check it, its rights and the workspace id, and connect again");
  }
  if (status == 404) return fail(Code::invalid, "Kontoflux answered HTTP 404; check the workspace id and the base URL");
  if (status != 200) return fail(Code::not_available, "Kontoflux answered HTTP ", status);
  auto json = Json::parse(reply.response.body);
  if (!json) return fail(Code::not_available, "Kontoflux's answer is not JSON that can be read");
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

}  // namespace portico::banking::kontoflux
