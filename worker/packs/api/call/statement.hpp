#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "worker/tools/call.hpp"

// Tells an API who is calling, in a JWT that it can check against the tenant's public key.
namespace portico::api {

inline constexpr std::string_view statement_header = "portico-caller";
inline constexpr std::string_view caller_keys_path = "/jwks.json";

// `user/7`, or for a key that stands for no user its name in the logs, such as `integration_key/3`.
[[nodiscard]] std::string subject_of(const Caller& caller);

// Good for a minute, and for this request's method and URL only.
[[nodiscard]] Result<std::string> sign_statement(const Call& call, std::string_view audience,
                                                 const OutboundRequest& request);

[[nodiscard]] std::optional<StepOutcome> serve_caller_keys(Context& context, std::string_view path, const Step& step);

}  // namespace portico::api
