#include "worker/services/deployment.hpp"

#include <utility>

#include "shared/text/ascii.hpp"
#include "worker/services/tenant_share.hpp"

namespace portico {

Result<Deployment> Deployment::read(std::string tenant, std::string base_url, const NamedValues& variables) {
  const auto variable = [&](std::string_view name) { return trim(find_value(variables, name).value_or("")); };
  const auto wrong = [](const auto&... problem) { return fail(Code::not_available, "configuration: ", problem...); };
  constexpr std::size_t shortest_secret = 32;

  const auto secret = variable("PORTICO_SECRET");
  const auto operator_token = variable("PORTICO_OPERATOR_TOKEN");
  if (secret.size() < shortest_secret) {
    return wrong("set PORTICO_SECRET to at least ", shortest_secret, " random characters");
  }
  if (!operator_token.empty() && operator_token.size() < shortest_secret) {
    return wrong("set PORTICO_OPERATOR_TOKEN to at least ", shortest_secret, " random characters");
  }

  Deployment deployment{.tenant = std::move(tenant), .base_url = std::move(base_url)};
  deployment.secret = tenant_share(deployment.tenant, secret);
  deployment.operator_token = tenant_share(deployment.tenant, operator_token);
  deployment.config_door_open = variable("PORTICO_CONFIG_DOOR") == "open";
  deployment.allowed_origins = {deployment.base_url, "https://claude.ai", "https://chatgpt.com"};
  for (auto origin : split(variable("PORTICO_ALLOWED_ORIGINS"), ',')) {
    origin = trim(origin);
    if (origin.ends_with('/')) origin.remove_suffix(1);
    if (!origin.contains("://")) return wrong("PORTICO_ALLOWED_ORIGINS takes origins such as https://app.example.com");
    deployment.allowed_origins.push_back(lower_case(origin));
  }

  if (const auto rate = variable("PORTICO_CALLS_PER_SECOND"); !rate.empty()) {
    deployment.calls_per_second = parse_integer(rate).value_or(0);
    if (deployment.calls_per_second < 1 || deployment.calls_per_second > 1'000'000) {
      return wrong("PORTICO_CALLS_PER_SECOND must be a whole number from 1 to 1000000");
    }
  }
  return deployment;
}

}  // namespace portico
