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

struct User : Record {
  using Base = Record;
  // In lower case.
  std::string email;
  std::string password_hash;
  bool owner = false;

  static constexpr std::string_view table = "user";
  static constexpr Field fields[]{computed<&User::email>("email"), secret<&User::password_hash>("passwordHash"),
                                  computed<&User::owner>("owner")};
  static constexpr Index indexes[]{{.fields = {"email"}, .unique = true}};
};

// Stores the tenant and its owner. Returns the admin key, which cannot be read again.
[[nodiscard]] Result<std::string> found_tenant(Context& context, std::string_view email, std::string_view password);

// What the tenant's sealed data is sealed under.
[[nodiscard]] Result<std::string> tenant_secret(const Context& context);

}  // namespace portico
