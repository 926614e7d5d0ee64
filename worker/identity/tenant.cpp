#include "worker/identity/tenant.hpp"

#include <algorithm>

#include "shared/crypto.hpp"
#include "shared/store/single.hpp"
#include "shared/store/table.hpp"
#include "shared/text/ascii.hpp"

namespace portico {
namespace {

constexpr std::string_view wrapping = "tenant secret";

bool is_email_address(std::string_view text) {
  const auto at = text.find('@');
  return at > 0 && at < text.size() - 1 && at == text.rfind('@') &&
         std::ranges::none_of(text, [](unsigned char c) { return c <= ' '; });
}

}  // namespace

Result<std::string> found_tenant(Context& context, std::string_view email, std::string_view password) {
  Store& store = context.store;
  Host& host = store.host();
  if (!is_email_address(email)) return fail(Code::invalid, "ownerEmail: must be an address such as mina@example.com");
  auto admin_key = "admin-" + random_secret(host);
  save_single(store, Tenant{store.now(), hash_secret(admin_key),
                            seal(host, context.deployment.secret, wrapping, random_secret(host))});
  TRY(Table<User>(store).add(
      {.email = lower_case(email), .password_hash = hash_password(host, password), .owner = true}));
  return admin_key;
}

Result<std::string> tenant_secret(const Context& context) {
  auto secret = unseal(context.deployment.secret, wrapping, load_single<Tenant>(context.store)->wrapped_secret);
  if (!secret) return fail(Code::not_available, "PORTICO_SECRET is not the one that this tenant was created with");
  return *std::move(secret);
}

}  // namespace portico
