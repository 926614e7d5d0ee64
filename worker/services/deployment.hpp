#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "shared/http.hpp"
#include "shared/result.hpp"

namespace portico {

inline constexpr std::string_view product_version = "0.1.0";

// What the operator configured, as it applies to one tenant.
struct Deployment {
  std::string tenant;
  // Without a trailing slash.
  std::string base_url;
  std::string secret;
  // Empty if tenants cannot be created.
  std::string operator_token;
  // The origins of the web pages that may call an MCP endpoint.
  std::vector<std::string> allowed_origins;
  std::int64_t calls_per_second = 200;
  // The provider's lock.
  bool config_door_open = false;

  // The error names the variable that is wrong.
  [[nodiscard]] static Result<Deployment> read(std::string tenant, std::string base_url, const NamedValues& variables);
};

}  // namespace portico
