#include "wasm/wasi/actions.hpp"

#include <utility>

#include "worker/app/local.hpp"

namespace portico::wasi {

std::string text_of(JsonView value) { return std::string(value.text().value_or("")); }

Json parse_answer(std::string_view text) { return Json::parse(text).value_or(Json()); }

Result<std::string> admin_key(const LocalServer& server) { return text_of(TRY(server.credentials())["adminKey"]); }

HttpRequest action_request(std::string_view action, std::string_view key, std::string_view content_type) {
  return {.method = "POST",
          .path = concat("/admin/api/", percent_encode(action)),
          .headers = {{"authorization", concat("Bearer ", key)}, {"content-type", std::string(content_type)}}};
}

Result<std::string> body_of(HttpResponse response) {
  constexpr int first_failure_status = 300;
  constexpr int conflict_status = 409;
  if (response.status < first_failure_status) return std::move(response.body);
  return fail(response.status == conflict_status ? Code::conflict : Code::invalid,
              text_of(parse_answer(response.body)["error"]["message"]));
}

Result<std::string> call_action(App& app, std::string_view action, std::string_view key, std::string json) {
  HttpRequest request = action_request(action, key, "application/json");
  request.body = std::move(json);
  return body_of(serve_locally(app, std::move(request)));
}

}  // namespace portico::wasi
