#pragma once

#include "shared/json/writer.hpp"
#include "worker/oauth/exchange.hpp"
#include "worker/pages/page.hpp"

// The handlers behind the authorization server's paths.
namespace portico::oauth {

inline constexpr std::string_view device_page = "/device";

// code_flow.cpp
[[nodiscard]] StepOutcome serve_authorize(const pages::Page& page);
[[nodiscard]] Verdict<RawJson> exchange_code(Exchange& exchange);

// refresh_flow.cpp
[[nodiscard]] Verdict<RawJson> exchange_refresh_token(Exchange& exchange);

// device_flow.cpp
[[nodiscard]] Verdict<StepOutcome> serve_device_authorization(Exchange& exchange);
[[nodiscard]] StepOutcome serve_device_page(const pages::Page& page);
[[nodiscard]] Verdict<RawJson> exchange_device_code(Exchange& exchange);

// registration.cpp
[[nodiscard]] Verdict<StepOutcome> serve_registration(Exchange& exchange);

// revocation.cpp
[[nodiscard]] Verdict<StepOutcome> serve_revocation(Exchange& exchange);

// discovery.cpp: `path` is what follows `/.well-known/`.
[[nodiscard]] HttpResponse serve_discovery(const Context& context, std::string_view path);

}  // namespace portico::oauth
