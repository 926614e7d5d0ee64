#include "worker/packs/api/api.hpp"

#include <utility>

#include "worker/packs/api/call/relay.hpp"
#include "worker/packs/api/call/statement.hpp"
#include "worker/packs/api/openapi/names.hpp"
#include "worker/packs/api/openapi/paths.hpp"
#include "worker/packs/api/toolbox.hpp"
#include "worker/services/outside.hpp"
#include "worker/services/secrets.hpp"
#include "worker/tools/record_tools.hpp"

namespace portico::api {
namespace {

struct SetApiCredential : Credential {
  using Base = Credential;
  Id api_id = 0;
  std::string secret;

  static constexpr About about{.name = "set_api_credential",
                               .summary = "Set how calls sign in to an API. The secret is sealed, and never shown.",
                               .scope = setup_write,
                               .effect = Effect::update};
  static constexpr Field fields[]{
      field<&SetApiCredential::api_id>("apiId", "The API's id.", {.required = true, .min = 1}),
      field<&SetApiCredential::secret>("secret", "The token, key, password or client secret.", {.max = 8000})};

  Result<Api> run(Call& call) const {
    auto api = TRY(AboutApi{api_id}.api(call));
    api.credential = TRY(checked());
    call.store.erase(api.key(token_row));
    if (kind == Auth::none) return save_record(call, std::move(api));
    TRY(api.check_has_address());
    api.credential.sealed_secret = TRY(seal_secret(call, api.purpose(), TRY(checked_secret())));
    return save_record(call, std::move(api));
  }

  [[nodiscard]] Result<Credential> checked() const {
    if (kind == Auth::header) {
      auto name = lower_case(trim(header_name));
      if (!is_ordinary_header(name)) return fail(Code::invalid, "headerName: must be a header such as X-API-Key");
      return Credential{.kind = kind, .header_name = std::move(name)};
    }
    if (kind != Auth::basic && kind != Auth::client_credentials) return Credential{.kind = kind};
    if (username.empty()) return fail(Code::invalid, "username: is required for ", name_of(kind));
    if (kind == Auth::basic) {
      if (username.contains(':')) return fail(Code::invalid, "username: must not have a colon");
      return Credential{.kind = kind};
    }
    TRY(check_service_url(token_url, "tokenUrl"));
    return Credential{.kind = kind, .username = username, .token_url = token_url, .scope = scope};
  }

  [[nodiscard]] Result<std::string> checked_secret() const {
    if (kind == Auth::bearer) return read_api_key(secret, "secret");
    // Many APIs take their key as the user, so that is sealed too.
    if (kind == Auth::basic) return concat(username, ':', secret);
    if (trim(secret).empty()) return fail(Code::invalid, "secret: is required");
    if (kind != Auth::header) return secret;
    // A header may hold a scheme too, as in `Token abc`.
    for (const auto word : split(trim(secret), ' ')) TRY(read_api_key(word, "secret"));
    return std::string(trim(secret));
  }
};

struct Probe {
  bool ok = false;
  std::optional<std::int64_t> status;
  std::string message;

  static constexpr Field fields[]{computed<&Probe::ok>("ok"), computed<&Probe::status>("status"),
                                  computed<&Probe::message>("message")};
};

struct TestApiConnection : AboutApi {
  using Base = AboutApi;
  std::string path = "/";

  static constexpr About about{.name = "test_api_connection",
                               .summary = "Send one GET with the credential, and say how it went. Shows no data.",
                               .scope = setup_write,
                               .effect = Effect::read,
                               .open_world = true};
  static constexpr Field fields[]{
      field<&TestApiConnection::path>("path", "Under the base URL. Best one that needs the credential, such as /me.")};

  static void record(Context& context, const Resumption& resumption) { record_reply(context, resumption); }

  Result<ToolOutcome> run(Call& call) const {
    const auto tested = TRY(api(call));
    if (!is_plain_path(path) || path.contains('{')) return fail(Code::invalid, "path: must be a path such as /me");
    if (const OutboundReply* reply = final_reply(call)) {
      const auto verdict = check_reply(*reply, tested.name, "the base URL and the path");
      Probe probe{.ok = verdict.has_value(), .message = verdict ? "The API answered." : verdict.error().message};
      if (reply->delivery == Delivery::answered) probe.status = reply->response.status;
      return to_json(probe);
    }
    auto fetch = relay(call, tested, {.url = path, .headers = {{"accept", "*/*"}}});
    if (!fetch) return to_json(Probe{.message = fetch.error().message});
    return *std::move(fetch);
  }
};

constexpr Tool actions[]{
    list_tool<Api>("list_apis", setup_read, "List the connected APIs."),
    get_tool<Api>("get_api", setup_read, "Read one API's settings."),
    create_tool<Api>("create_api", setup_write, "Add an API. Its operations come with import_api_document."),
    update_tool<Api>("update_api", setup_write, "Change an API's name, address or limits."),
    delete_tool<Api>("delete_api", setup_write,
                     "Delete an API with its credential, and take its tools off every integration."),
    tool<SetApiCredential>(),
    tool<TestApiConnection>(),
    list_tool<ApiWrite>("list_api_writes", setup_read, "List the latest writes to the APIs, and how each one ended."),
};

}  // namespace

std::string Api::purpose() const { return concat(key("secret"), ' ', origin_of(base_url)); }

Result<> Api::check_has_address() const {
  if (base_url.empty()) return fail(Code::conflict, name, " has no address yet; set its baseUrl with update_api");
  return {};
}

Result<> Api::check(Call& call) {
  if (!base_url.empty()) base_url = TRY(read_base_url(base_url, "baseUrl"));
  const auto before = Table<Api>(call.store).get(id);
  if (before && origin_of(before->base_url) != origin_of(base_url)) {
    credential = {};
    call.store.erase(key(token_row));
  }
  return {};
}

Result<> Api::on_delete(Call& call) const {
  TRY(Toolbox(call, *this).erase());
  Document::erase(call.store, key(document_rows), document_blocks);
  call.store.erase(key(token_row));
  return {};
}

void Api::present(const Context& context) { caller_keys_url = concat(context.deployment.base_url, caller_keys_path); }

Result<Api> AboutApi::api(const Call& call) const { return load_record<Api>(call, api_id, "apiId"); }

std::string_view origin_of(std::string_view url) {
  const auto scheme_end = url.find("://");
  return scheme_end == std::string_view::npos ? "" : url.substr(0, url.find('/', scheme_end + 3));
}

std::span<const Tool> api_actions() { return actions; }

}  // namespace portico::api
