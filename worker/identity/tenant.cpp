#include "worker/identity/tenant.hpp"

#include "shared/crypto.hpp"
#include "shared/store/single.hpp"

namespace portico {
namespace {

constexpr std::string_view wrapping = "tenant secret";

}  // namespace

std::string wrap_tenant_secret(const Context& context, std::string_view secret) {
  return seal(context.store.host(), context.deployment.secret, wrapping, secret);
}

void rewrap_tenant_secret(Context& context, std::string_view previous) {
  auto tenant = *load_single<Tenant>(context.store);
  const auto secret = unseal(previous, wrapping, tenant.wrapped_secret);
  if (!secret) return;
  tenant.wrapped_secret = wrap_tenant_secret(context, *secret);
  save_single(context.store, tenant);
  context.store.commit();
}

std::string found_tenant(Context& context) {
  save_single(context.store,
              Tenant{.created_at = context.store.now(),
                     .wrapped_secret = wrap_tenant_secret(context, random_secret(context.store.host()))});
  return replace_admin_key(context.store);
}

std::string replace_admin_key(Store& store) {
  auto key = "admin-" + random_secret(store.host());
  auto tenant = *load_single<Tenant>(store);
  tenant.admin_key_hash = hash_secret(key);
  save_single(store, tenant);
  return key;
}

Result<std::string> tenant_secret(const Context& context) {
  auto secret = unseal(context.deployment.secret, wrapping, load_single<Tenant>(context.store)->wrapped_secret);
  if (!secret) return fail(Code::not_available, "PORTICO_SECRET is not the one that this tenant was created with");
  return *std::move(secret);
}

}  // namespace portico
