#pragma once

#include <string>
#include <string_view>

#include "shared/http.hpp"
#include "shared/json/json.hpp"
#include "wasm/wasi/local_server.hpp"

// Console actions, called from within the process.
namespace portico::wasi {

[[nodiscard]] std::string text_of(JsonView value);
// Empty unless the server answered in JSON.
[[nodiscard]] Json parse_answer(std::string_view text);

[[nodiscard]] Result<std::string> admin_key(const LocalServer& server);
[[nodiscard]] HttpRequest action_request(std::string_view action, std::string_view key, std::string_view content_type);
// Fails with the server's message unless it is a success.
[[nodiscard]] Result<std::string> body_of(HttpResponse response);
[[nodiscard]] Result<std::string> call_action(App& app, std::string_view action, std::string_view key,
                                              std::string json);

}  // namespace portico::wasi
