#include "worker/app/app.hpp"

#include <utility>

#include "shared/crypto.hpp"
#include "shared/text/utf8.hpp"
#include "worker/app/console.hpp"
#include "worker/app/core_pack.hpp"
#include "worker/app/parts.hpp"
#include "worker/backup/replace.hpp"
#include "worker/identity/endpoints.hpp"
#include "worker/identity/pass.hpp"
#include "worker/identity/tenant.hpp"
#include "worker/mcp/http.hpp"
#include "worker/oauth/server.hpp"
#include "worker/pages/sign_in.hpp"
#include "worker/services/tenant_share.hpp"

namespace portico {
namespace {

std::vector<const Pack*> with_core(std::span<const Pack* const> packs) {
  std::vector<const Pack*> all(packs.begin(), packs.end());
  all.push_back(&core_pack());
  return all;
}

}  // namespace

Result<Context> App::Parts::begin() {
  store.roll_back();
  catalogue.release_stored();
  if (!deployment) return std::unexpected(deployment.error());
  if (const auto* transfer = host.transfer(); transfer && transfer->phase == backup::Phase::replacing) {
    format_is_current = false;
    // For the next slice, or the restored jobs.
    store.wake_by(store.now());
    if (!backup::replace_some(store, *transfer)) {
      return std::unexpected(Error{Code::not_available, "a backup is being restored; try again shortly", 1});
    }
  }
  Context context{store, *deployment, catalogue, audit, limiter};
  if (!format_is_current) {
    TRY(upgrade_format(store, catalogue.migrations()));
    if (!previous_secret.empty()) rewrap_tenant_secret(context, previous_secret);
  }
  format_is_current = true;
  audit.flush_if_due();
  return context;
}

App::App(Host& host, std::string tenant, std::string base_url, const NamedValues& variables,
         std::span<const Pack* const> packs)
    : parts_(std::make_unique<Parts>(RecentRows(host),
                                     Deployment::read(std::move(tenant), std::move(base_url), variables), "",
                                     with_core(packs))) {
  if (parts_->deployment) {
    const auto previous = trim(find_value(variables, "PORTICO_PREVIOUS_SECRET").value_or(""));
    parts_->previous_secret = tenant_share(parts_->deployment->tenant, previous);
  }
  start_crypto(host);
}

App::~App() = default;

StepOutcome App::step(const Step& step) {
  auto context = parts_->begin();
  if (!context) return error_response(context.error());

  // Served as it is, because a redirect would lose the Authorization header.
  std::string_view path = step.request.path;
  if (path.ends_with('/')) path.remove_suffix(1);

  if (is_mcp_path(path)) return mcp::serve_http(*context, path, step);
  if (path.starts_with(console_path)) return serve_console(*context, path.substr(console_path.size()), step);
  if (auto outcome = oauth::serve(*context, path, step)) return *std::move(outcome);
  if (path == pages::sign_in_path) return pages::serve(*context, step, &pages::serve_sign_in);
  if (path == password_page) return pages::serve(*context, step, &pages::serve_password);
  if (path == support_page) return pages::serve(*context, step, &pages::serve_support);
  if (path.empty() && step.request.method == "GET") return pages::see_other(std::string(pages::console_page));
  if (path == "/healthz") return json_response(200, R"({"ok":true})");
  for (const Pack* pack : parts_->catalogue.packs()) {
    if (auto outcome = pack->serve ? pack->serve(*context, path, step) : std::nullopt) return *std::move(outcome);
  }
  return error_response({Code::not_found, concat("nothing is served at ", quote(step.request.path))});
}

void App::retire() {
  if (parts_->begin()) parts_->audit.flush();
}

std::optional<Fetch> App::wake(const Resumption& resumption) {
  parts_->store.forget_wake_up();
  if (auto context = parts_->begin()) {
    auto fetch = run_due_jobs(*context, resumption);
    parts_->audit.flush_if_due();
    return fetch;
  }
  // The jobs are still there once the operator has mended the deployment.
  parts_->store.wake_by(parts_->store.now() + std::chrono::hours(1));
  return std::nullopt;
}

}  // namespace portico
