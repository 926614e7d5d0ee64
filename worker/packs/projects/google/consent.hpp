#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "worker/packs/projects/google/connection.hpp"

// A member's way to Google's consent screen and back.
namespace portico::projects {

struct ConsentLink {
  std::string url;
  Instant expires_at;

  static constexpr Field fields[]{computed<&ConsentLink::url>("url"), computed<&ConsentLink::expires_at>("expiresAt")};
};

// The link works once, in the caller's browser session, and replaces the member's earlier one.
[[nodiscard]] Result<ConsentLink> begin_consent(Workspace& workspace, std::vector<GoogleAccess> wanted);

[[nodiscard]] std::optional<StepOutcome> serve_google_callback(Context& context, std::string_view path,
                                                               const Step& step);

}  // namespace portico::projects
