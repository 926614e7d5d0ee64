#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "worker/access/endpoint.hpp"
#include "worker/tools/dispatch.hpp"

// A tool call over plain HTTP, for the console and for REST: JSON in and out, and errors as statuses.
namespace portico {

// Makes a tool's arguments of those in the body, for a route that has more of them elsewhere.
using ArgumentSource = std::function<Result<Json>(const Tool& tool, JsonView in_body)>;

// Admits the call, and only then reads the body and runs it. `resumed` is from `resume`, before authentication.
[[nodiscard]] Result<StepOutcome> serve_http_call(Context& context, const Visit& visit, std::string_view name,
                                                  const Step& step, const std::optional<ResumedCall>& resumed,
                                                  const ArgumentSource& source = {});

// Turns an error into its response, and keeps every answer out of caches. A 401 challenges for the endpoint at `path`.
[[nodiscard]] StepOutcome finish_http_call(const Context& context, std::string_view path, const HttpRequest& request,
                                           Result<StepOutcome> outcome);

}  // namespace portico
