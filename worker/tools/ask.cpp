#include "worker/tools/ask.hpp"

#include <utility>

#include "shared/schema/json_schema.hpp"

namespace portico {
namespace {

JsonWriter begin_params(std::string_view mode, std::string_view message) {
  JsonWriter params;
  params.begin_object().member("mode", mode).member("message", message);
  return params;
}

}  // namespace

bool Question::suits(const Dialogue& dialogue) const {
  const auto declared = dialogue.client_capabilities[capability];
  // `"elicitation": {}` means forms only.
  return declared.is_object() && (mode.empty() || declared[mode].exists() || (mode == "form" && declared.size() == 0));
}

Question form_question(std::string key, std::string_view message, const Type& form) {
  auto params = begin_params("form", message);
  write_schema(params.key("requestedSchema"), parameters_of(form));
  return {std::move(key), "elicitation/create", params.end_object().take_json(), "elicitation", "form"};
}

Question url_question(std::string key, std::string_view message, std::string_view url) {
  auto params = begin_params("url", message);
  return {std::move(key), "elicitation/create", params.member("url", url).end_object().take_json(), "elicitation",
          "url"};
}

Result<std::optional<JsonView>> accepted_answer(const Call& call, std::string_view key) {
  const auto response = call.dialogue.responses[key];
  const auto action = response["action"].text();
  if (action == "accept") return response["content"];
  if (action == "decline" || action == "cancel") return fail(Code::conflict, "the user said no; nothing was changed");
  return std::nullopt;
}

}  // namespace portico
