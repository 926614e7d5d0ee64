#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "worker/jobs/job.hpp"
#include "worker/packs/projects/google/client.hpp"
#include "worker/packs/projects/records/workspace.hpp"

namespace portico::projects {

// Each is one OAuth scope. A member can grant any of them and withhold the others.
enum class GoogleAccess : std::uint8_t { events, free_busy, analytics };
constexpr auto choices(GoogleAccess) { return std::array{"events"sv, "free_busy"sv, "analytics"sv}; }

[[nodiscard]] std::string scope_of(GoogleAccess access);

// A member's consent, for one organisation. It goes with the membership, so it does not come back with a member who
// was removed and is added again.
struct GoogleConnection : Record {
  using Base = Record;
  Id membership_id = 0;
  Id user_id = 0;
  std::optional<Instant> connected_at;
  std::vector<GoogleAccess> granted;
  std::string client_identity;
  // Empty once Google has refused it.
  std::string sealed_refresh_token;
  std::string sealed_access_token;
  Instant access_expires_at;

  static constexpr std::string_view table = "google_connection";
  static constexpr Field fields[]{computed<&GoogleConnection::membership_id>("membershipId"),
                                  computed<&GoogleConnection::user_id>("userId"),
                                  computed<&GoogleConnection::connected_at>("connectedAt"),
                                  computed<&GoogleConnection::granted>("granted"),
                                  secret<&GoogleConnection::client_identity>("clientIdentity"),
                                  secret<&GoogleConnection::sealed_refresh_token>("sealedRefreshToken"),
                                  secret<&GoogleConnection::sealed_access_token>("sealedAccessToken"),
                                  secret<&GoogleConnection::access_expires_at>("accessExpiresAt")};
  static constexpr Index indexes[]{{.fields = {"membershipId"}, .unique = true}, {.fields = {"userId"}}};

  // A blank one if they have not consented; empty if they are no member.
  [[nodiscard]] static std::optional<GoogleConnection> of(Store& store, Id organization_id, Id user_id);
  // The error says what the member must do.
  [[nodiscard]] static Result<GoogleConnection> usable(const Workspace& workspace, Id member_id, GoogleAccess access);

  [[nodiscard]] bool is_live(const GoogleClient& client) const;
  [[nodiscard]] Result<std::string> open(const Context& context, std::string_view sealed_token) const;
  // Keeps the refresh token and the scopes unless there are new ones.
  [[nodiscard]] Result<> take(const Context& context, const GoogleTokens& tokens);
};

// Erases the tokens of those who are no longer members, daily.
extern const JobKind forget_former_members;

}  // namespace portico::projects
