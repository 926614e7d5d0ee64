#pragma once

#include <string>
#include <string_view>

#include "shared/store/record.hpp"
#include "worker/services/context.hpp"

namespace portico {

// A tenant exists once this is stored.
struct Tenant {
  Instant created_at;
  std::string admin_key_hash;
  // The tenant's own secret, sealed under PORTICO_SECRET, so that changing that one rewrites one row.
  std::string wrapped_secret;

  static constexpr std::string_view key = "tenant";
  static constexpr Field fields[]{computed<&Tenant::created_at>("createdAt"),
                                  secret<&Tenant::admin_key_hash>("adminKeyHash"),
                                  secret<&Tenant::wrapped_secret>("wrappedSecret")};
};

// Both return the admin key, which cannot be read again.
[[nodiscard]] std::string found_tenant(Context& context);
[[nodiscard]] std::string replace_admin_key(Store& store);

[[nodiscard]] std::string wrap_tenant_secret(const Context& context, std::string_view secret);
// If the tenant's secret is still wrapped by `previous`, wraps it by PORTICO_SECRET and commits.
void rewrap_tenant_secret(Context& context, std::string_view previous);

// What the tenant's sealed data is sealed under.
[[nodiscard]] Result<std::string> tenant_secret(const Context& context);

}  // namespace portico
