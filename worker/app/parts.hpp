#pragma once

#include "shared/store/recent_rows.hpp"
#include "shared/store/store.hpp"
#include "worker/access/rate_limiter.hpp"
#include "worker/app/app.hpp"
#include "worker/audit/log.hpp"
#include "worker/backup/snapshot.hpp"
#include "worker/services/context.hpp"
#include "worker/tools/catalogue.hpp"

namespace portico {

struct App::Parts {
  RecentRows recent_rows;
  Result<Deployment> deployment;
  std::string previous_secret;
  std::vector<const Pack*> packs;
  backup::SnapshotHost host{recent_rows};
  Store store{host};
  Catalogue catalogue{packs, store};
  RateLimiter limiter;
  AuditLog audit{store};
  bool format_is_current = false;

  // Starts a transaction. Fails if the configuration is wrong, the stored data is newer than this build, or a restore
  // is not done yet.
  [[nodiscard]] Result<Context> begin();
};

}  // namespace portico
