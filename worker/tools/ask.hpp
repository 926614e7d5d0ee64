#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shared/schema/read_json.hpp"
#include "worker/tools/call.hpp"

namespace portico {

// A request for the client to fulfil, such as `elicitation/create`.
struct Question {
  std::string key;
  std::string method;
  RawJson params;
  // What the client must have declared, as in `elicitation` and `form`.
  std::string capability;
  std::string mode;

  [[nodiscard]] bool suits(const Dialogue& dialogue) const;
};

// Ends a call without any change. The client repeats the call with the answers, and the tool runs from its start.
struct Ask {
  std::vector<Question> questions;
  std::string state;
};

// `form` must be flat, and must not ask for a secret.
[[nodiscard]] Question form_question(std::string key, std::string_view message, const Type& form);

// The page must check for itself that its visitor is the caller.
[[nodiscard]] Question url_question(std::string key, std::string_view message, std::string_view url);

// Empty while there is no answer; an error if the user said no.
[[nodiscard]] Result<std::optional<JsonView>> accepted_answer(const Call& call, std::string_view key);

template <class Form>
[[nodiscard]] Result<std::optional<Form>> form_answer(const Call& call, std::string_view key) {
  const auto content = TRY(accepted_answer(call, key));
  if (!content) return std::nullopt;
  return from_json<Form>(*content, {.ignore_unknown = true});
}

}  // namespace portico
