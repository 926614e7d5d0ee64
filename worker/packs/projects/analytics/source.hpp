#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "worker/packs/projects/records/workspace.hpp"

namespace portico::projects {

enum class AnalyticsProvider : std::uint8_t { none, posthog, ga4 };
constexpr auto choices(AnalyticsProvider) { return std::array{"none"sv, "posthog"sv, "ga4"sv}; }

// Where an organisation's web analytics come from.
struct AnalyticsSource {
  AnalyticsProvider provider = AnalyticsProvider::none;
  // PostHog's project, or GA4's property.
  std::optional<std::int64_t> site_id;
  std::optional<std::string> signup_event;
  std::optional<std::string> host;
  std::string sealed_key;
  // For GA4: the member under whose Google consent it is read.
  std::optional<Id> connected_by;

  static constexpr Field fields[]{
      computed<&AnalyticsSource::provider>("provider"),        computed<&AnalyticsSource::site_id>("siteId"),
      computed<&AnalyticsSource::signup_event>("signupEvent"), computed<&AnalyticsSource::host>("host"),
      secret<&AnalyticsSource::sealed_key>("sealedKey"),       computed<&AnalyticsSource::connected_by>("connectedBy")};

  // Also what PostHog's key is sealed for.
  [[nodiscard]] static std::string key(const Workspace& workspace) {
    return concat("workspace/", workspace.organization_id, "/analytics");
  }
};

}  // namespace portico::projects
