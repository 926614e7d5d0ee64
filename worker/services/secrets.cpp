#include "worker/services/secrets.hpp"

#include "shared/crypto.hpp"
#include "worker/identity/tenant.hpp"

namespace portico {

Result<std::string> seal_secret(const Context& context, std::string_view purpose, std::string_view plain) {
  return seal(context.store.host(), TRY(tenant_secret(context)), purpose, plain);
}

Result<std::string> open_secret(const Context& context, std::string_view purpose, std::string_view sealed) {
  auto plain = unseal(TRY(tenant_secret(context)), purpose, sealed);
  if (!plain) return fail(Code::internal, "a stored secret is damaged; enter it again");
  return *std::move(plain);
}

}  // namespace portico
