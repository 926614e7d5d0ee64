// The console's view of apps and connections.
#include <algorithm>

#include "shared/store/single.hpp"
#include "worker/access/rights.hpp"
#include "worker/identity/endpoints.hpp"
#include "worker/identity/user.hpp"
#include "worker/oauth/clients.hpp"
#include "worker/oauth/policy.hpp"
#include "worker/oauth/server.hpp"
#include "worker/oauth/uri.hpp"
#include "worker/tools/record_tools.hpp"

namespace portico::oauth {
namespace {

constexpr std::string_view reading = "integrations:read";
constexpr std::string_view writing = "integrations:write";

std::string url_of(const Context& context, std::string_view identity) {
  const auto endpoint = endpoint_by_identity(context, identity);
  return endpoint ? context.deployment.base_url + endpoint->path : "";
}

struct AppDetails {
  std::string name;
  std::vector<std::string> redirect_uris;
  bool device_flow = false;

  static constexpr Field fields[]{
      field<&AppDetails::name>("name", "What users see when they consent.", {.required = true, .min = 1, .max = 80}),
      field<&AppDetails::redirect_uris>("redirectUris", "Where the app takes its codes.", {.max = most_redirect_uris}),
      field<&AppDetails::device_flow>("deviceFlow", "It may sign in with a code that it shows, without a browser.")};

  Result<> apply(Client& client) const {
    if (redirect_uris.empty() && !device_flow) return fail(Code::invalid, "redirectUris: give one, or set deviceFlow");
    if (!std::ranges::all_of(redirect_uris, is_safe_redirect))
      return fail(Code::invalid, "redirectUris: ", redirect_rule);
    client.name = plain_name(name);
    client.redirect_uris = redirect_uris;
    client.device_flow = device_flow;
    return {};
  }
};

struct RegisteredApp : Client {
  using Base = Client;
  std::optional<std::string> client_secret;

  static constexpr Field fields[]{computed<&RegisteredApp::client_secret>("clientSecret")};
};

struct RegisterApp : AppDetails {
  using Base = AppDetails;
  std::string endpoint;
  bool confidential = false;

  static constexpr About about{.name = "register_oauth_app",
                               .summary = "Register an OAuth app for one endpoint. Its secret is shown this once.",
                               .scope = writing,
                               .effect = Effect::create};
  static constexpr Field fields[]{
      field<&RegisterApp::endpoint>("endpoint", "Its URL or path, such as /i/banking/mcp.", {.required = true}),
      field<&RegisterApp::confidential>("confidential", "Give it a client secret.")};

  Result<RegisteredApp> run(Call& call) const {
    const std::string& base = call.deployment.base_url;
    const auto opened =
        endpoint_at(call, std::string_view(endpoint).substr(endpoint.starts_with(base) ? base.size() : 0));
    if (!opened || opened->path == visitor_path)
      return fail(Code::invalid, "endpoint: must be an MCP endpoint's URL or path");
    Client client{.source = Source::registered, .endpoint = opened->identity};
    TRY(apply(client));
    const auto secret = issue_credentials(call.store.host(), client, confidential);
    return RegisteredApp{TRY(save_record(call, client)), confidential ? std::optional(secret) : std::nullopt};
  }
};

struct SaveClientDocument : AppDetails {
  using Base = AppDetails;
  std::string client_id;

  static constexpr About about{.name = "save_oauth_client_document",
                               .summary = "Store a copy of an app's metadata document, for when it cannot be fetched.",
                               .scope = writing,
                               .effect = Effect::update};
  static constexpr Field fields[]{
      field<&SaveClientDocument::client_id>("clientId", "The document's URL.", {.required = true})};

  Result<Client> run(Call& call) const {
    if (!is_document_url(client_id))
      return fail(Code::invalid, "clientId: must be https, with a public host name and a path");
    auto client =
        find_client(call.store, client_id).value_or(Client{.client_id = client_id, .source = Source::document});
    TRY(apply(client));
    client.expires_at.reset();
    return save_record(call, client);
  }
};

struct RevokeApp : RecordId {
  using Base = RecordId;

  static constexpr About about{
      .name = "revoke_oauth_app",
      .summary = "End all of an app's connections at once, and refuse its client id from now on.",
      .scope = writing,
      .effect = Effect::remove};

  Result<Client> run(Call& call) const {
    auto client = TRY(load_record<Client>(call, id));
    TRY(client.on_delete(call));
    client.revoked = true;
    client.expires_at.reset();
    return save_record(call, client);
  }
};

struct ListMyConnections {
  static constexpr About about{.name = "list_my_oauth_connections",
                               .summary = "List the apps that you have connected.",
                               .scope = self_scope,
                               .effect = Effect::read};

  static Result<Page<Grant>> run(Call& call) {
    Page<Grant> page;
    for (const Grant& grant : Table<Grant>(call.store).where("userId", call.caller.user_id)) {
      if (grant.visible_to(call)) page.items.push_back(presented(grant, call));
    }
    return page;
  }
};

struct RevokeMyConnection : RecordId {
  using Base = RecordId;

  static constexpr About about{.name = "revoke_my_oauth_connection",
                               .summary = "End one of your connections at once.",
                               .scope = self_scope,
                               .effect = Effect::remove};

  Result<RawJson> run(Call& call) const {
    if (TRY(load_record<Grant>(call, id)).user_id != call.caller.user_id) return no_such_record("id", Grant::table, id);
    Table<Grant>(call.store).erase(id);
    return RawJson{concat(R"({"deleted":true,"id":)", id, '}')};
  }
};

struct GetSettings {
  static constexpr About about{.name = "get_oauth_settings",
                               .summary = "Read the OAuth settings that hold for all endpoints.",
                               .scope = reading,
                               .effect = Effect::read};

  static Result<Settings> run(Call& call) { return *load_single<Settings>(call.store); }
};

Result<ToolOutcome> update_settings(Call& call, JsonView arguments) {
  auto settings = *load_single<Settings>(call.store);
  TRY(read_fields(arguments, type_of<Settings>.fields, &settings));
  save_single(call.store, settings);
  return to_json(settings);
}

constexpr Tool tools[]{
    list_tool<Client>("list_oauth_apps", reading, "List the OAuth apps, without their secrets."),
    tool<RegisterApp>(),
    tool<SaveClientDocument>(),
    tool<RevokeApp>(),
    delete_tool<Client>("delete_oauth_app", writing, "Forget an app and its connections. It may then register anew."),
    list_tool<Grant>("list_oauth_connections", reading, "List which user has connected which app to which endpoint."),
    delete_tool<Grant>("revoke_oauth_connection", writing, "End a user's connection at once."),
    tool<ListMyConnections>(),
    tool<RevokeMyConnection>(),
    tool<GetSettings>(),
    {detail::checked(
         {"update_oauth_settings", "Change those settings. What is not given stays.", writing, Effect::update}),
     [] { return parameters_of(type_of<Settings>); }, &update_settings},
};

}  // namespace

void Client::present(const Call& call) {
  if (!endpoint.empty()) endpoint_url = url_of(call, endpoint);
}

Result<> Client::on_delete(Call& call) const {
  const Table<Grant> grants(call.store);
  for (const Grant& grant : grants.where("appId", id)) grants.erase(grant.id);
  return {};
}

bool Grant::visible_to(const Call& call) const { return expires_at > call.store.now(); }

void Grant::present(const Call& call) {
  if (const auto client = Table<Client>(call.store).cached(app_id)) app_name = client->name;
  if (const auto user = Table<User>(call.store).cached(user_id)) user_email = user->email;
  endpoint_url = url_of(call, endpoint);
}

std::span<const Tool> actions() { return tools; }

}  // namespace portico::oauth
