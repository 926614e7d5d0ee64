#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "shared/json/json.hpp"
#include "shared/step.hpp"
#include "tests/support/watched_host.hpp"
#include "worker/app/app.hpp"

namespace portico::fuzz {

// A server that goes back to a checkpoint in the time that its writes took, and holds each answer to what every
// answer must be: no internal error, headers of one line, and JSON where it says so.
class Sandbox {
 public:
  static constexpr std::string_view base_url = "https://portico.example";

  // Without a tenant.
  Sandbox();

  void create_tenant(std::string_view demo);
  // From and to the folder that PORTICO_FUZZ_TENANT names.
  void load();
  void save() const;

  void checkpoint() { undo_.clear(); }
  void go_back();

  HttpResponse send(HttpRequest request);
  // `target` is a path with its query.
  HttpResponse post(std::string_view target, std::string_view key, std::string_view body);
  // A console action under the admin key.
  HttpResponse act(std::string_view action, std::string_view body);
  // Moves the clock, and runs the jobs that are due by then.
  void wait(Duration time);

  Json credentials;
  // Gives the answer to each outside call.
  std::function<HttpResponse()> outside = [] { return json_response(200, "{}"); };

 private:
  [[nodiscard]] Resumption answer(Fetch fetch) const;

  testing::MemoryHost memory_;
  testing::WatchedHost host_{memory_};
  Instant start_ = memory_.time;
  Changes undo_;
  std::unique_ptr<App> app_;
};

}  // namespace portico::fuzz
