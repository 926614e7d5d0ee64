#pragma once

#include "shared/store/store.hpp"
#include "worker/services/deployment.hpp"

namespace portico {

class AuditLog;
class Catalogue;
class RateLimiter;

// What all of a tenant's work can reach: tools, routes and jobs.
struct Context {
  Store& store;
  const Deployment& deployment;
  const Catalogue& catalogue;
  AuditLog& audit;
  RateLimiter& limiter;
};

}  // namespace portico
