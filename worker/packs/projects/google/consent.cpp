#include "worker/packs/projects/google/consent.hpp"

#include <algorithm>
#include <utility>

#include "shared/crypto.hpp"
#include "shared/store/table.hpp"
#include "worker/audit/log.hpp"
#include "worker/identity/session.hpp"
#include "worker/identity/user.hpp"
#include "worker/pages/page.hpp"
#include "worker/services/secrets.hpp"

namespace portico::projects {
namespace {

using pages::Page;
using pages::Tone;

constexpr std::chrono::minutes time_to_consent(10);

// A user has at most one, so those that are never finished do not pile up.
struct PendingConsent {
  Id organization_id = 0;
  std::string credential;
  std::string client_identity;
  std::string state_hash;
  std::string sealed_verifier;
  std::vector<GoogleAccess> wanted;
  Instant expires_at;

  static constexpr Field fields[]{secret<&PendingConsent::organization_id>("organizationId"),
                                  secret<&PendingConsent::credential>("credential"),
                                  secret<&PendingConsent::client_identity>("clientIdentity"),
                                  secret<&PendingConsent::state_hash>("stateHash"),
                                  secret<&PendingConsent::sealed_verifier>("sealedVerifier"),
                                  secret<&PendingConsent::wanted>("wanted"),
                                  secret<&PendingConsent::expires_at>("expiresAt")};

  [[nodiscard]] static std::string key(Id user_id) { return concat("google/consent/", user_id); }
};

enum class Ending : std::uint8_t { connected, partial, denied, stale, refused, failed };
constexpr auto choices(Ending) {
  return std::array{"connected"sv, "partial"sv, "denied"sv, "stale"sv, "refused"sv, "failed"sv};
}

constexpr struct {
  Tone tone;
  pages::Phrase text;
} endings[]{
    {Tone::good, {"Your Google account is connected.", "Ihr Google-Konto ist verbunden."}},
    {Tone::warn,
     {"You allowed only a part of what was asked. For the rest, connect again and tick every box.",
      "Sie haben nur einen Teil erlaubt. Für den Rest verbinden Sie erneut und setzen alle Häkchen."}},
    {Tone::bad,
     {"Access was not allowed. Nothing was changed.", "Der Zugriff wurde nicht erlaubt. Nichts wurde geändert."}},
    {Tone::bad,
     {"This link is used up, has expired, or belongs to another sign-in. Start again in the console.",
      "Dieser Link ist verbraucht, abgelaufen oder gehört zu einer anderen Anmeldung. Beginnen Sie in der Konsole "
      "neu."}},
    {Tone::bad,
     {"Google refused this server’s OAuth client. Ask an administrator to check its id and secret.",
      "Google hat den OAuth-Client dieses Servers abgelehnt. Bitten Sie die Administration, ID und Secret zu prüfen."}},
    {Tone::bad,
     {"Google did not complete the connection. Please try again.",
      "Google hat die Verbindung nicht abgeschlossen. Bitte versuchen Sie es erneut."}}};

// By a redirect, which takes the code out of the address bar.
HttpResponse end_with(Ending ending) {
  return pages::see_other(concat(google_callback_path, "?result=", name_of(ending)));
}

HttpResponse show_ending(const Page& page, std::size_t position) {
  const auto& [tone, text] = endings[position];
  auto body = page.notice(tone, text);
  body += page.paragraph({R"(<a href="/console/">Back to the console</a>)", R"(<a href="/console/">Zur Konsole</a>)"});
  using pages::Phrase;
  return page.show(tone == Tone::bad ? Phrase{"Google is not connected", "Google ist nicht verbunden"}
                                     : Phrase{"Google is connected", "Google ist verbunden"},
                   body);
}

// Uses the state up, and trades the code.
Result<StepOutcome> redeem(const Page& page, const Session& session, const GoogleClient& client) {
  Store& store = page.context.store;
  const auto key = PendingConsent::key(session.user_id);
  const auto pending = unpack<PendingConsent>(store.get(key).value_or(""));
  if (!pending || pending->state_hash != hash_secret(page.parameter("state")) || pending->expires_at <= store.now() ||
      pending->credential != concat(Session::table, '/', session.id) || pending->client_identity != client.identity()) {
    return end_with(Ending::stale);
  }
  store.erase(key);
  store.commit();
  if (page.parameter("code").empty()) return end_with(Ending::denied);
  auto request = TRY(client.token_request(
      page.context, {{"grant_type", "authorization_code"},
                     {"code", std::string(page.parameter("code"))},
                     {"redirect_uri", google_redirect_uri(page.context)},
                     {"code_verifier", TRY(open_secret(page.context, key, pending->sealed_verifier))}}));
  return Fetch{{std::move(request)}, pack(*pending)};
}

Result<StepOutcome> connect(const Page& page, const Session& session, const GoogleClient& client) {
  Store& store = page.context.store;
  const auto pending = unpack<PendingConsent>(page.step.resumption.state).value_or(PendingConsent());
  auto connection = GoogleConnection::of(store, pending.organization_id, session.user_id);
  if (!connection || pending.client_identity != client.identity()) return end_with(Ending::stale);
  const auto tokens = read_tokens(page.step.resumption.replies.front(), store.now());
  if (!tokens && tokens.error().code == Code::invalid) return end_with(Ending::refused);
  if (!tokens || tokens->refresh_token.empty()) return end_with(Ending::failed);

  connection->connected_at = store.now();
  connection->client_identity = client.identity();
  // OAuth leaves the scopes out of an answer that grants all that was asked.
  connection->granted = pending.wanted;
  TRY(connection->take(page.context, *tokens));
  if (connection->granted.empty()) return end_with(Ending::denied);
  TRY(Table<GoogleConnection>(store).save(*connection));
  schedule_once(store, forget_former_members, store.now() + std::chrono::days(1));
  const Actor actor{.name = Table<User>(store).cached(session.user_id)->email,
                    .address = page.step.request.client_address};
  page.context.audit.record_change({LogRow::of(Door::console, actor, "connect_google")});
  store.commit();
  const auto is_granted = [&](GoogleAccess access) { return std::ranges::contains(connection->granted, access); };
  return end_with(std::ranges::all_of(pending.wanted, is_granted) ? Ending::connected : Ending::partial);
}

StepOutcome serve_page(const Page& page) {
  constexpr auto names = choices(Ending());
  const auto ending = static_cast<std::size_t>(std::ranges::find(names, page.parameter("result")) - names.begin());
  if (ending < names.size()) return show_ending(page, ending);
  const auto session = current_session(page.context, page.step.request);
  const auto client = GoogleClient::load(page.context.store);
  if (!session || !client) return end_with(Ending::stale);
  const auto step = page.step.resumption.replies.empty() ? redeem : connect;
  return step(page, *session, **client).value_or(end_with(Ending::failed));
}

}  // namespace

Result<ConsentLink> begin_consent(Workspace& workspace, std::vector<GoogleAccess> wanted) {
  const Caller& caller = workspace.call->caller;
  if (workspace.member_id == 0 || !caller.actor.support.empty()) {
    return fail(Code::conflict, "only members themselves can connect Google, signed in in their own browser");
  }
  Store& store = workspace.store;
  const auto client = TRY(GoogleClient::load(store));
  const auto key = PendingConsent::key(workspace.member_id);
  const auto state = random_secret(store.host());
  const auto verifier = random_secret(store.host());
  std::vector<std::string> scopes(wanted.size());
  std::ranges::transform(wanted, scopes.begin(), scope_of);
  const PendingConsent pending{workspace.organization_id,
                               caller.credential,
                               client->identity(),
                               hash_secret(state),
                               TRY(seal_secret(workspace.context, key, verifier)),
                               std::move(wanted),
                               store.now() + time_to_consent};
  store.put(key, pack(pending));
  // Without `prompt`, Google gives a refresh token only at an account's first consent.
  return ConsentLink{pages::with_query(client->accounts_url + "/o/oauth2/v2/auth",
                                       {{"response_type", "code"},
                                        {"client_id", client->client_id},
                                        {"redirect_uri", google_redirect_uri(workspace.context)},
                                        {"scope", join(scopes, " ")},
                                        {"access_type", "offline"},
                                        {"prompt", "consent"},
                                        {"state", state},
                                        {"code_challenge", to_base64url(sha256(verifier))},
                                        {"code_challenge_method", "S256"}}),
                     pending.expires_at};
}

std::optional<StepOutcome> serve_google_callback(Context& context, std::string_view path, const Step& step) {
  if (path != google_callback_path) return std::nullopt;
  return pages::serve(context, step, &serve_page);
}

}  // namespace portico::projects
