#include "worker/services/tenant_share.hpp"

#include <sodium.h>

#include "shared/crypto.hpp"
#include "shared/text/concat.hpp"

namespace portico {

std::string tenant_share(std::string_view tenant, std::string_view secret) {
  if (secret.empty()) return {};
  auto both = concat(tenant, ' ', secret);
  auto share = hash_secret(both);
  sodium_memzero(both.data(), both.size());
  return share;
}

}  // namespace portico
