#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shared/result.hpp"
#include "shared/store/record.hpp"

// What the authorization server stores. Of codes, tokens and secrets that is only a hash.
namespace portico {
struct Call;
}

namespace portico::oauth {

inline constexpr Rules listed_by{.access = Access::computed, .filter = true};

// Who says what an app is called and where it may be sent: the owner, the app itself, or the host of its document.
enum class Source : std::uint8_t { registered, dynamic, document };
constexpr auto choices(Source) { return std::array{"registered"sv, "dynamic"sv, "document"sv}; }

// An app.
struct Client : Record {
  using Base = Record;
  std::string client_id;
  Source source = Source::dynamic;
  std::string name;
  std::vector<std::string> redirect_uris;
  bool device_flow = false;
  // Empty for a public client.
  std::string secret_hash;
  // The identity of the one endpoint that a registered app is for.
  std::string endpoint;
  bool revoked = false;
  // Until a user first consents. From then on it is kept, since an app that has lost its registration never recovers.
  std::optional<Instant> expires_at;
  // When a document is due to be fetched again.
  std::optional<Instant> stale_at;
  std::string endpoint_url;

  static constexpr std::string_view table = "oauth_app";
  static constexpr Field fields[]{
      computed<&Client::client_id>("clientId"),
      field<&Client::source>("source", "Only apps from this source.", listed_by),
      computed<&Client::name>("name"),
      computed<&Client::redirect_uris>("redirectUris"),
      computed<&Client::device_flow>("deviceFlow"),
      secret<&Client::secret_hash>("secretHash"),
      field<&Client::endpoint>("endpoint", "Only for this, as in integration/7.", listed_by),
      computed<&Client::revoked>("revoked"),
      computed<&Client::expires_at>("expiresAt"),
      secret<&Client::stale_at>("staleAt"),
      computed<&Client::endpoint_url>("endpointUrl")};
  static constexpr Index indexes[]{{.fields = {"clientId"}, .unique = true}, {.fields = {"expiresAt"}}};

  void present(const Call& call);
  // Ends its connections.
  [[nodiscard]] Result<> on_delete(Call& call) const;
};

// One consent: a user lets an app use one endpoint. The console calls it a connection. Erasing it ends its tokens.
struct Grant : Record {
  using Base = Record;
  Id app_id = 0;
  Id user_id = 0;
  std::string support;
  std::string endpoint;
  std::vector<std::string> scopes;
  std::optional<std::vector<Id>> account_ids;
  std::optional<Id> organization_id;
  // Empty in the device flow.
  std::string redirect_uri;
  std::string code_hash;
  std::string code_challenge;
  // A refresh token is the family's secret followed by its own. So one row recognises every token that was ever
  // rotated away. Both are empty until the code is redeemed.
  std::string family_hash;
  std::string refresh_hash;
  Instant expires_at;
  std::string app_name;
  std::string user_email;
  std::string endpoint_url;

  static constexpr std::string_view table = "oauth_connection";
  static constexpr Field fields[]{field<&Grant::app_id>("appId", "Only this app's.", listed_by),
                                  field<&Grant::user_id>("userId", "Only this user's.", listed_by),
                                  computed<&Grant::support>("support"),
                                  field<&Grant::endpoint>("endpoint", "Only to this, as in integration/7.", listed_by),
                                  computed<&Grant::scopes>("scopes"),
                                  computed<&Grant::account_ids>("accountIds"),
                                  computed<&Grant::organization_id>("organizationId"),
                                  computed<&Grant::redirect_uri>("redirectUri"),
                                  secret<&Grant::code_hash>("codeHash"),
                                  secret<&Grant::code_challenge>("codeChallenge"),
                                  secret<&Grant::family_hash>("familyHash"),
                                  secret<&Grant::refresh_hash>("refreshHash"),
                                  computed<&Grant::expires_at>("expiresAt"),
                                  computed<&Grant::app_name>("appName"),
                                  computed<&Grant::user_email>("userEmail"),
                                  computed<&Grant::endpoint_url>("endpointUrl")};
  static constexpr Index indexes[]{{.fields = {"codeHash"}, .unique = true},
                                   {.fields = {"familyHash"}, .unique = true},
                                   {.fields = {"appId"}},
                                   {.fields = {"userId"}},
                                   {.fields = {"expiresAt"}}};

  [[nodiscard]] bool is_redeemed() const { return !family_hash.empty(); }
  [[nodiscard]] bool visible_to(const Call& call) const;
  void present(const Call& call);
};

// What is found by the hash of a secret, for a while.
struct Expiring : Record {
  using Base = Record;
  std::string hash;
  Instant expires_at;

  static constexpr Field fields[]{secret<&Expiring::hash>("hash"), computed<&Expiring::expires_at>("expiresAt")};
  static constexpr Index indexes[]{{.fields = {"hash"}, .unique = true}, {.fields = {"expiresAt"}}};
};

struct AccessToken : Expiring {
  using Base = Expiring;
  Id grant_id = 0;
  std::vector<std::string> scopes;

  static constexpr std::string_view table = "oauth_access_token";
  static constexpr Field fields[]{computed<&AccessToken::grant_id>("grantId"),
                                  computed<&AccessToken::scopes>("scopes")};
};

// A refresh token that has just been replaced.
struct Rotation : Expiring {
  using Base = Expiring;
  std::string sealed_successor;

  static constexpr std::string_view table = "oauth_rotation";
  static constexpr Field fields[]{secret<&Rotation::sealed_successor>("sealedSuccessor")};
};

// A device that waits for its user.
struct DeviceRequest : Expiring {
  using Base = Expiring;
  // Empty once the user has answered.
  std::string user_code_hash;
  Id app_id = 0;
  // Empty if the user is to choose.
  std::string endpoint;
  std::string scope;
  Instant polled_at;
  // 0 unless the user has agreed.
  Id grant_id = 0;

  static constexpr std::string_view table = "oauth_device";
  static constexpr Field fields[]{
      secret<&DeviceRequest::user_code_hash>("userCodeHash"), computed<&DeviceRequest::app_id>("appId"),
      computed<&DeviceRequest::endpoint>("endpoint"),         computed<&DeviceRequest::scope>("scope"),
      computed<&DeviceRequest::polled_at>("polledAt"),        computed<&DeviceRequest::grant_id>("grantId")};
  static constexpr Index indexes[]{
      {.fields = {"hash"}, .unique = true}, {.fields = {"userCodeHash"}, .unique = true}, {.fields = {"expiresAt"}}};
};

struct Settings {
  bool metadata_documents = true;

  static constexpr std::string_view key = "oauth";
  static constexpr Field fields[]{field<&Settings::metadata_documents>(
      "metadataDocuments", "Apps may identify themselves by a client ID metadata document.")};
};

}  // namespace portico::oauth
