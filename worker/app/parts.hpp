#pragma once

#include "shared/store/store.hpp"
#include "worker/access/rate_limiter.hpp"
#include "worker/app/app.hpp"
#include "worker/audit/log.hpp"
#include "worker/services/context.hpp"
#include "worker/tools/catalogue.hpp"

namespace portico {

struct App::Parts {
  Store store;
  Result<Deployment> deployment;
  std::vector<const Pack*> packs;
  Catalogue catalogue{packs, store};
  RateLimiter limiter;
  AuditLog audit{store};
  bool format_is_current = false;

  // Starts a transaction. Fails if the configuration is wrong or the stored data is newer than this build.
  [[nodiscard]] Result<Context> begin();
};

}  // namespace portico
