#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "shared/host.hpp"
#include "shared/step.hpp"

namespace portico {

struct Pack;

// The packs of this build. The entry's link decides: the product's alone, or with the tests' fixtures.
[[nodiscard]] std::vector<const Pack*> linked_packs();
[[nodiscard]] std::vector<const Pack*> product_packs();

// One tenant's server. It holds caches only, so a host may drop it between any two steps.
class App {
 public:
  // `base_url` comes from configuration and has no trailing slash. `variables` are the deployment's PORTICO_*.
  App(Host& host, std::string tenant, std::string base_url, const NamedValues& variables,
      std::span<const Pack* const> packs);
  ~App();

  [[nodiscard]] StepOutcome step(const Step& step);

  // Runs the jobs that are due. After a Fetch, the host calls again with its replies.
  [[nodiscard]] std::optional<Fetch> wake(const Resumption& resumption);

  // Stores what is waiting in memory. A host calls it before it drops a healthy instance.
  void retire();

 private:
  friend class StdioSession;
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace portico
