#include <algorithm>
#include <utility>

#include "shared/store/single.hpp"
#include "shared/store/table.hpp"
#include "worker/packs/projects/areas.hpp"
#include "worker/packs/projects/google/consent.hpp"
#include "worker/services/outside.hpp"
#include "worker/services/secrets.hpp"

namespace portico::projects {
namespace {

struct ClientStatus : GoogleClient {
  using Base = GoogleClient;
  bool configured = false;
  std::string redirect_uri;

  static constexpr Field fields[]{computed<&ClientStatus::configured>("configured"),
                                  computed<&ClientStatus::redirect_uri>("redirectUri")};
};

ClientStatus client_status(Call& call) {
  const auto client = load_single<GoogleClient>(call.store);
  return {*client, !client->sealed_secret.empty(), google_redirect_uri(call)};
}

struct GetGoogleClient {
  static constexpr About about{
      .name = "get_google_client",
      .summary = "Read Google's OAuth client, and the redirect URI to register for it. The secret is never shown.",
      .scope = "services:read",
      .effect = Effect::read};

  static Result<ClientStatus> run(Call& call) { return client_status(call); }
};

struct SetGoogleClient : GoogleClient {
  using Base = GoogleClient;
  std::string client_secret;

  static constexpr About about{
      .name = "set_google_client",
      .summary =
          "Set up Google's OAuth client. After a new secret, members stay connected; after any other change "
          "they connect again.",
      .scope = "services:write",
      .effect = Effect::update};
  static constexpr Field fields[]{
      field<&SetGoogleClient::client_secret>("clientSecret", "The client's secret.", {.required = true, .max = 200})};

  Result<ClientStatus> run(Call& call) const {
    GoogleClient client{TRY(read_api_key(client_id, "clientId")), TRY(read_base_url(accounts_url, "accountsUrl")),
                        TRY(read_base_url(oauth_url, "oauthUrl")), TRY(read_base_url(calendar_url, "calendarUrl")),
                        TRY(read_base_url(analytics_url, "analyticsUrl"))};
    const auto plain = TRY(read_api_key(client_secret, "clientSecret"));
    client.sealed_secret = TRY(seal_secret(call, client.identity(), plain));
    save_single(call.store, client);
    return client_status(call);
  }
};

struct RemoveGoogleClient {
  static constexpr About about{.name = "remove_google_client",
                               .summary = "Forget Google's OAuth client, and every member's connection.",
                               .scope = "services:write",
                               .effect = Effect::remove};

  static Result<ClientStatus> run(Call& call) {
    call.store.erase(std::string(GoogleClient::key));
    const Table<GoogleConnection> connections(call.store);
    for (const GoogleConnection& connection : connections.list()) connections.erase(connection.id);
    return client_status(call);
  }
};

enum class LinkState : std::uint8_t { not_configured, not_connected, connected, reconnect };
constexpr auto choices(LinkState) {
  return std::array{"not_configured"sv, "not_connected"sv, "connected"sv, "reconnect"sv};
}

struct ConnectionStatus {
  Id member_id = 0;
  std::string name;
  LinkState status = LinkState::not_configured;
  std::optional<Instant> connected_at;
  std::vector<GoogleAccess> granted;

  static constexpr Field fields[]{
      computed<&ConnectionStatus::member_id>("memberId"), computed<&ConnectionStatus::name>("name"),
      computed<&ConnectionStatus::status>("status"), computed<&ConnectionStatus::connected_at>("connectedAt"),
      computed<&ConnectionStatus::granted>("granted")};
};

GoogleConnection connection_of(const Workspace& workspace, Id member_id) {
  return GoogleConnection::of(workspace.store, workspace.organization_id, member_id).value_or(GoogleConnection());
}

ConnectionStatus status_of(const Workspace& workspace, Id member_id) {
  const auto client = GoogleClient::load(workspace.store);
  const auto connection = connection_of(workspace, member_id);
  const auto state = !client                        ? LinkState::not_configured
                     : !connection.connected_at     ? LinkState::not_connected
                     : connection.is_live(**client) ? LinkState::connected
                                                    : LinkState::reconnect;
  return {member_id, workspace.name_of_member(member_id), state, connection.connected_at, connection.granted};
}

struct GetGoogleConnection {
  static constexpr About about =
      organization_module.reads("get_google_connection", Role::viewer,
                                "See whether your Google account is connected, and what you have allowed.");

  static Result<ConnectionStatus> run(Workspace& workspace) { return status_of(workspace, workspace.member_id); }
};

struct ListGoogleConnections {
  static constexpr About about =
      organization_module.reads("list_google_connections", Role::manager, "See which members have connected Google.");

  static Result<WholeList<ConnectionStatus>> run(Workspace& workspace) {
    std::vector<ConnectionStatus> all;
    for (const Id id : workspace.member_ids()) all.push_back(status_of(workspace, id));
    return whole_list(std::move(all));
  }
};

struct StartGoogleConnection {
  bool calendar = true;
  std::optional<bool> analytics;

  static constexpr About about = organization_module.updates(
      "start_google_connection", Role::member,
      "Get the address of Google's consent screen. Open it in this browser within ten minutes.");
  static constexpr Field fields[]{
      field<&StartGoogleConnection::calendar>("calendar",
                                              "Read and add your events, and show the team when you are busy."),
      field<&StartGoogleConnection::analytics>("analytics", "Read Google Analytics. As before, unless given.")};

  Result<ConsentLink> run(Workspace& workspace) const {
    std::vector<GoogleAccess> wanted;
    if (calendar) wanted = {GoogleAccess::events, GoogleAccess::free_busy};
    const auto before = connection_of(workspace, workspace.member_id).granted;
    if (analytics.value_or(std::ranges::contains(before, GoogleAccess::analytics))) {
      wanted.push_back(GoogleAccess::analytics);
    }
    if (wanted.empty()) return fail(Code::invalid, "calendar: choose it, analytics, or both");
    return begin_consent(workspace, std::move(wanted));
  }
};

struct DisconnectGoogle {
  std::optional<Id> member_id;

  static constexpr About about = calling_outside(organization_module.deletes(
      "disconnect_google", Role::viewer, "Forget a member's Google tokens, and withdraw the consent at Google."));
  static constexpr Field fields[]{
      field<&DisconnectGoogle::member_id>("memberId", "You, unless given. Only admins disconnect other members.")};

  Result<ToolOutcome> run(Workspace& workspace) const {
    const Id id = member_id.value_or(workspace.member_id);
    TRY(workspace.check_member(id, "memberId"));
    if (id != workspace.member_id && workspace.role < Role::admin) {
      return fail(Code::forbidden, "only an admin disconnects another member");
    }
    if (const Resumption* revoked = workspace.call->resumption) {
      if (!check_reply(revoked->replies.front(), "Google")) {
        workspace.warnings.emplace_back(
            "Google did not confirm the withdrawal; check the Google account's connections");
      }
    } else if (auto revocation = forget(workspace, connection_of(workspace, id))) {
      return Fetch{{*std::move(revocation)}};
    }
    return show(workspace, status_of(workspace, id));
  }

  static std::optional<OutboundRequest> forget(Workspace& workspace, const GoogleConnection& connection) {
    const Table<GoogleConnection> connections(workspace.store);
    connections.erase(connection.id);
    const auto client = GoogleClient::load(workspace.store);
    // Google withdraws an account's consent as a whole, and the user may need it in another organisation.
    if (!client || !connection.is_live(**client) || !connections.where("userId", connection.user_id).empty()) {
      return std::nullopt;
    }
    const auto token = connection.open(workspace.context, connection.sealed_refresh_token);
    return token ? std::optional((*client)->revocation(*token)) : std::nullopt;
  }
};

constexpr Tool actions[]{tool<GetGoogleClient>(),
                         tool<SetGoogleClient>(),
                         tool<RemoveGoogleClient>(),
                         workspace_tool<GetGoogleConnection>(),
                         workspace_tool<ListGoogleConnections>(),
                         workspace_tool<StartGoogleConnection>(),
                         workspace_tool<DisconnectGoogle>()};

constexpr const JobKind* jobs[]{&forget_former_members};

}  // namespace

constexpr Area google_area{.actions = actions, .jobs = jobs};

}  // namespace portico::projects
