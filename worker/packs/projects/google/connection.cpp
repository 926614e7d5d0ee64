#include "worker/packs/projects/google/connection.hpp"

#include <algorithm>
#include <utility>

#include "shared/store/table.hpp"
#include "shared/text/ascii.hpp"
#include "worker/identity/organization.hpp"
#include "worker/identity/user.hpp"
#include "worker/services/secrets.hpp"

namespace portico::projects {
namespace {

std::string purpose_of(const GoogleConnection& connection) {
  return concat(connection.client_identity, '/', connection.membership_id);
}

Result<JobOutcome> erase_orphans(Context& context, const Job&, const Resumption&) {
  const Table<GoogleConnection> connections(context.store);
  const auto all = connections.list();
  for (const GoogleConnection& connection : all) {
    if (!Table<Membership>(context.store).get(connection.membership_id)) connections.erase(connection.id);
  }
  if (all.empty()) return JobDone{};
  return JobAgain{context.store.now() + std::chrono::days(1)};
}

}  // namespace

const JobKind forget_former_members{"forget_google_connections", &erase_orphans};

std::string scope_of(GoogleAccess access) {
  constexpr std::string_view names[]{"calendar.events", "calendar.freebusy", "analytics.readonly"};
  return concat("https://www.googleapis.com/auth/", names[std::to_underlying(access)]);
}

std::optional<GoogleConnection> GoogleConnection::of(Store& store, Id organization_id, Id user_id) {
  const auto membership = Table<Membership>(store).find("userId", user_id, organization_id);
  if (!membership) return std::nullopt;
  const auto stored = Table<GoogleConnection>(store).find("membershipId", membership->id);
  return stored ? *stored : GoogleConnection{.membership_id = membership->id, .user_id = user_id};
}

Result<GoogleConnection> GoogleConnection::usable(const Workspace& workspace, Id member_id, GoogleAccess access) {
  const auto client = TRY(GoogleClient::load(workspace.store));
  const auto name = workspace.name_of_member(member_id);
  auto connection = of(workspace.store, workspace.organization_id, member_id);
  if (!connection || !Table<User>(workspace.store).cached(member_id)->active) {
    return fail(Code::not_available, "not_connected: ", name, " is no longer an active member");
  }
  if (!connection->connected_at) {
    return fail(Code::not_available, "not_connected: ", name, " has yet to connect Google, in the console");
  }
  if (!connection->is_live(*client)) {
    return fail(Code::not_available, "reconnect: ", name, " must connect Google again, in the console");
  }
  if (!std::ranges::contains(connection->granted, access)) {
    return fail(Code::not_available, "reconnect: ", name, " has not granted ", scope_of(access),
                "; connect Google again in the console, and allow it");
  }
  return *std::move(connection);
}

bool GoogleConnection::is_live(const GoogleClient& client) const {
  return !sealed_refresh_token.empty() && client_identity == client.identity();
}

Result<std::string> GoogleConnection::open(const Context& context, std::string_view sealed_token) const {
  return open_secret(context, purpose_of(*this), sealed_token);
}

Result<> GoogleConnection::take(const Context& context, const GoogleTokens& tokens) {
  sealed_access_token = TRY(seal_secret(context, purpose_of(*this), tokens.access_token));
  access_expires_at = tokens.expires_at;
  if (!tokens.refresh_token.empty()) {
    sealed_refresh_token = TRY(seal_secret(context, purpose_of(*this), tokens.refresh_token));
  }
  if (tokens.scopes.empty()) return {};
  granted = {GoogleAccess::events, GoogleAccess::free_busy, GoogleAccess::analytics};
  const auto scopes = split(tokens.scopes, ' ');
  std::erase_if(granted, [&scopes](GoogleAccess access) { return !std::ranges::contains(scopes, scope_of(access)); });
  return {};
}

}  // namespace portico::projects
