#include "worker/oauth/clients.hpp"

#include <algorithm>
#include <utility>

#include <utf8proc.h>

#include "shared/crypto.hpp"
#include "shared/store/table.hpp"
#include "shared/text/ascii.hpp"
#include "worker/access/rate_limiter.hpp"
#include "worker/identity/throttle.hpp"
#include "worker/oauth/sweep.hpp"
#include "worker/oauth/uri.hpp"

namespace portico::oauth {
namespace {

struct Credentials {
  std::string id;
  std::string secret;
};

// Both halves of a Basic credential are form-encoded (RFC 6749 section 2.3.1).
std::string form_decoded(std::string_view text) {
  const auto fields = parse_form(concat("value=", text));
  return fields && fields->size() == 1 ? fields->front().second : std::string(text);
}

Verdict<Credentials> credentials_of(const Exchange& exchange) {
  const auto words = split(exchange.step.request.header("authorization").value_or(""), ' ');
  if (words.size() != 2 || !equal_ignoring_case(words[0], "basic")) {
    return Credentials{std::string(exchange["client_id"]), std::string(exchange["client_secret"])};
  }
  const auto pair = from_base64(words[1]).value_or("");
  // The last colon, since no secret has one, and some apps do not encode an id that is a URL.
  const auto colon = pair.rfind(':');
  if (colon == std::string::npos) return refuse("invalid_client", "the Basic credentials are malformed");
  Credentials basic{form_decoded(pair.substr(0, colon)), form_decoded(pair.substr(colon + 1))};
  if (!exchange["client_id"].empty() && exchange["client_id"] != basic.id) {
    return refuse("invalid_client", "client_id differs from the one in the Authorization header");
  }
  return basic;
}

bool lists(JsonView list, std::string_view wanted) {
  return std::ranges::contains(list.items(), wanted, &JsonView::text);
}

}  // namespace

std::optional<Client> find_client(Store& store, std::string_view client_id) {
  if (client_id.empty() || client_id.size() > longest_uri) return std::nullopt;
  const auto client = Table<Client>(store).find("clientId", client_id);
  return client ? std::optional(*client) : std::nullopt;
}

Verdict<Client> known_client(Exchange& exchange, std::string_view client_id) {
  auto client = find_client(exchange.store, client_id);
  if (!client) return refuse("invalid_client", "client_id is missing or unknown; the app must register again");
  exchange.actor.client = client->name;
  if (client->revoked) return refuse("invalid_client", "this app has been revoked");
  return *std::move(client);
}

Verdict<Client> authenticate_client(Exchange& exchange) {
  const auto [id, secret] = TRY(credentials_of(exchange));
  auto client = TRY(known_client(exchange, id));
  if (!client.secret_hash.empty() && !equal_secrets(hash_secret(secret), client.secret_hash)) {
    return refuse("invalid_client", "client_secret is missing or wrong");
  }
  return client;
}

Verdict<bool> comes_from(Exchange& exchange, const std::optional<Grant>& grant) {
  if (TRY(credentials_of(exchange)).id.empty()) {
    if (!grant) return false;
    const auto client = Table<Client>(exchange.store).cached(grant->app_id);
    if (client && client->secret_hash.empty()) return true;
  }
  const auto client = TRY(authenticate_client(exchange));
  return grant && grant->app_id == client.id;
}

Verdict<Client> read_metadata(JsonView metadata) {
  if (!metadata.is_object()) return refuse("invalid_client_metadata", "the metadata must be a JSON object");
  const auto grants = metadata["grant_types"];
  Client client{.name = plain_name(metadata["client_name"].text().value_or("")),
                .device_flow = lists(grants, device_grant)};
  if (grants.size() > 0 && !client.device_flow && !lists(grants, "authorization_code")) {
    return refuse("invalid_client_metadata", "grant_types must include authorization_code or ", device_grant);
  }
  for (const auto item : metadata["redirect_uris"].items()) {
    const auto uri = item.text().value_or("");
    if (!is_safe_redirect(uri)) return refuse("invalid_redirect_uri", "redirect_uris: ", redirect_rule);
    client.redirect_uris.emplace_back(uri);
  }
  if ((client.redirect_uris.empty() && !client.device_flow) || std::ssize(client.redirect_uris) > most_redirect_uris) {
    return refuse("invalid_redirect_uri", "redirect_uris must be a list of 1 to ", most_redirect_uris, " addresses");
  }
  return client;
}

std::string plain_name(std::string_view name) {
  constexpr int most_characters = 80;
  std::string plain;
  for (int kept = 0; !name.empty() && kept < most_characters;) {
    utf8proc_int32_t character = 0;
    const auto length =
        utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(name.data()), std::ssize(name), &character);
    if (length <= 0) break;
    // From the spaces on, the categories are separators, controls, formatting marks and private use.
    const auto category = utf8proc_category(character);
    if (category < UTF8PROC_CATEGORY_ZS) {
      plain += name.substr(0, length);
      ++kept;
    } else if (category != UTF8PROC_CATEGORY_CF && !plain.ends_with(' ')) {
      plain += ' ';
    }
    name.remove_prefix(length);
  }
  return std::string(trim(plain));
}

std::string issue_credentials(Host& host, Client& client, bool confidential) {
  client.client_id = "app-" + to_hex(random_bytes(host, 16));
  if (!confidential) return {};
  auto secret = "ocs-" + random_secret(host);
  client.secret_hash = hash_secret(secret);
  return secret;
}

Verdict<> throttle_stranger(Exchange& exchange) {
  // Generous, since hosted clients connect all their users from a few addresses.
  const Throttle by_address{concat("oauth stranger ", network_of(exchange.actor.address)), 300, std::chrono::hours(1)};
  if (by_address.is_spent(exchange.store) || exchange.limiter.take("oauth strangers", 10, exchange.store.now())) {
    return refuse("temporarily_unavailable", "too many new apps and devices; try again later");
  }
  by_address.count(exchange.store);
  exchange.store.commit();
  return {};
}

Result<> add_unclaimed(Store& store, Client& client) {
  const Table<Client> clients(store);
  client.expires_at = store.now() + std::chrono::days(30);
  TRY(clients.save(client));
  const auto oldest = clients.get(client.id - most_unclaimed);
  if (oldest && oldest->expires_at) clients.erase(oldest->id);
  schedule_sweep(store);
  return {};
}

}  // namespace portico::oauth
