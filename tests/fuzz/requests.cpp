// The whole entry point, on a tenant with data of every pack.
//
// An input is up to three requests between lines of `==`: each a line `METHOD /path?query`, header lines, an empty
// line and the body. After a line `~~` come the answers to outside calls, between more such lines: a status, a space
// and the body. A request that names no credential gets the one that opens its path.
#include <algorithm>
#include <optional>
#include <string>

#include "shared/text/ascii.hpp"
#include "shared/text/concat.hpp"
#include "shared/text/utf8.hpp"
#include "tests/fuzz/sandbox.hpp"
#include "tests/fuzz/targets.hpp"

namespace portico::fuzz {
namespace {

constexpr std::pair<std::string_view, std::string_view> endpoints_by_path[]{
    {"/i/", "banking"},          {"/mcpconfig", "config"}, {"/mcpoperations", "operations"},
    {"/mcp/visitor", "visitor"}, {"/api/mcp", "projects"}, {"/mcp", "booking"},
    {"/api/v", "booking"}};

// What a host's HTTP parser lets through.
std::optional<HttpRequest> read_request(std::string_view text) {
  auto head = take_until(text, "\n\n");
  if (find_invalid_utf8(head) || head.contains('\0') || head.contains('\r')) return std::nullopt;
  auto line = take_until(head, "\n");
  const auto method = take_until(line, " ");
  if (!line.starts_with('/') || !std::ranges::all_of(line, [](char c) { return c > ' ' && c <= '~'; })) {
    return std::nullopt;
  }
  const auto path = take_until(line, "?");
  HttpRequest request{std::string(method), std::string(path), std::string(line), {}, std::string(text)};
  for (auto header : split(head, '\n')) {
    const auto name = lower_case(take_until(header, ":"));
    request.headers.emplace_back(name, trim(header));
  }
  return request;
}

void fill_in(HttpRequest& request, JsonView credentials) {
  const auto by_default = [&request](std::string_view name, std::string_view value) {
    if (!request.header(name)) request.headers.emplace_back(name, value);
  };
  by_default("content-type", "application/json");
  by_default("origin", Sandbox::base_url);
  by_default("x-organization", "1");
  by_default("cookie", credentials["cookie"].text().value_or(""));
  const auto* found =
      std::ranges::find_if(endpoints_by_path, [&](auto e) { return request.path.starts_with(e.first); });
  if (found == std::end(endpoints_by_path)) return;
  if (const auto key = credentials["endpoints"][found->second]["key"].text()) {
    by_default("authorization", concat("Bearer ", *key));
  }
}

HttpResponse read_answer(std::string_view text) {
  const auto status = std::clamp<std::int64_t>(parse_integer(take_until(text, " ")).value_or(500), 200, 599);
  return json_response(static_cast<int>(status), std::string(text));
}

}  // namespace

void fuzz_requests(std::string_view input) {
  static Sandbox sandbox;
  if (!sandbox.credentials.exists()) sandbox.load();
  sandbox.go_back();

  auto requests = take_until(input, "\n~~\n");
  sandbox.outside = [&input] { return read_answer(take_until(input, "\n~~\n")); };
  for (int count = 0; count < 3 && !requests.empty(); ++count) {
    auto request = read_request(take_until(requests, "\n==\n"));
    if (!request) return;
    fill_in(*request, sandbox.credentials);
    sandbox.send(*std::move(request));
  }
  sandbox.wait(Duration(0));
}

}  // namespace portico::fuzz
