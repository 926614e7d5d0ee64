#include <utility>

#include "shared/schema/binary.hpp"
#include "worker/packs/projects/analytics/providers.hpp"
#include "worker/packs/projects/areas.hpp"
#include "worker/packs/projects/google/exchange.hpp"
#include "worker/services/outside.hpp"
#include "worker/services/secrets.hpp"

namespace portico::projects {
namespace {

constexpr Module area = organization_module;
constexpr std::string_view signup_hint = "The name of the event that counts as a sign-up. Without it, none are shown.";

AnalyticsSource source_of(const Workspace& workspace) {
  const auto stored = workspace.store.get(AnalyticsSource::key(workspace));
  return unpack<AnalyticsSource>(stored.value_or("")).value_or(AnalyticsSource());
}

AnalyticsSource save(const Workspace& workspace, AnalyticsSource source, std::string_view signup_event = "") {
  if (!trim(signup_event).empty()) source.signup_event = trim(signup_event);
  workspace.store.put(AnalyticsSource::key(workspace), pack(source));
  return source;
}

// Today is left out, because half a day would make every period look worse than the one before.
Result<ToolOutcome> report(Workspace& workspace, std::int64_t days) {
  const auto source = source_of(workspace);
  if (source.provider == AnalyticsProvider::none) {
    return fail(Code::not_available, "not_configured: an admin connects PostHog or Google Analytics in the console");
  }
  const auto ask = source.provider == AnalyticsProvider::posthog ? ask_posthog : ask_ga4;
  return ask(workspace, source, {workspace.today() - std::chrono::days(days), days});
}

struct GetAnalytics {
  std::int64_t days = 30;

  static constexpr About about =
      area.reads("get_analytics", Role::manager,
                 "Get website traffic (page views, sign-ups) from PostHog or GA4: by day, in total, and the trend.");
  static constexpr Field fields[]{field<&GetAnalytics::days>("days", "Up to yesterday.", {.min = 1, .max = 366})};

  Result<ToolOutcome> run(Workspace& workspace) const { return report(workspace, days); }
};

struct TestAnalytics {
  static constexpr About about = area.reads("test_analytics", Role::admin,
                                            "Try the analytics connection: it shows the last seven days, or why not.");

  static Result<ToolOutcome> run(Workspace& workspace) { return report(workspace, 7); }
};

struct GetAnalyticsSettings {
  static constexpr About about =
      area.reads("get_analytics_settings", Role::manager, "See where web analytics come from. The key is never shown.");

  static Result<AnalyticsSource> run(Workspace& workspace) { return source_of(workspace); }
};

struct ConnectPosthog {
  std::string host = "https://eu.posthog.com";
  std::int64_t project = 0;
  std::string api_key;
  std::string signup_event;

  static constexpr About about =
      area.updates("connect_posthog", Role::admin, "Take web analytics from PostHog, in place of any other source.");
  static constexpr Field fields[]{
      field<&ConnectPosthog::host>("host", "Where you open PostHog, such as https://us.posthog.com."),
      field<&ConnectPosthog::project>("project", "The project's id, from its settings.", {.required = true, .min = 1}),
      field<&ConnectPosthog::api_key>("apiKey", "A personal API key with the scope query:read.", {.required = true}),
      field<&ConnectPosthog::signup_event>("signupEvent", signup_hint, {.max = 200})};

  Result<AnalyticsSource> run(Workspace& workspace) const {
    const auto key = TRY(read_api_key(api_key, "apiKey"));
    if (key.starts_with("phc_")) return fail(Code::invalid, "apiKey: that is a project key; make a personal API key");
    auto url = TRY(read_base_url(host, "host"));
    auto sealed = TRY(seal_secret(workspace.context, AnalyticsSource::key(workspace), key));
    return save(workspace, {AnalyticsProvider::posthog, project, {}, std::move(url), std::move(sealed)}, signup_event);
  }
};

struct ConnectGa4 {
  std::int64_t property = 0;
  std::string signup_event;

  static constexpr About about = area.updates(
      "connect_ga4", Role::admin,
      "Take web analytics from Google Analytics 4, under your own Google connection, which must allow that.");
  static constexpr Field fields[]{field<&ConnectGa4::property>("property", "The property's numeric id, not the G-… id.",
                                                               {.required = true, .min = 1}),
                                  field<&ConnectGa4::signup_event>("signupEvent", signup_hint, {.max = 200})};

  // Never under another member's consent, which may reach properties that are not the organisation's.
  Result<AnalyticsSource> run(Workspace& workspace) const {
    if (workspace.member_id == 0) return fail(Code::conflict, "this takes a signed-in admin with a Google connection");
    TRY(GoogleConnection::usable(workspace, workspace.member_id, GoogleAccess::analytics));
    return save(workspace,
                {.provider = AnalyticsProvider::ga4, .site_id = property, .connected_by = workspace.member_id},
                signup_event);
  }
};

struct DisconnectAnalytics {
  static constexpr About about =
      area.deletes("disconnect_analytics", Role::admin, "Forget where web analytics come from, and any key.");

  static Result<AnalyticsSource> run(Workspace& workspace) { return save(workspace, {}); }
};

constexpr Tool tools[]{using_google(workspace_tool<GetAnalytics>())};

constexpr Tool actions[]{workspace_tool<GetAnalyticsSettings>(), workspace_tool<ConnectPosthog>(),
                         workspace_tool<ConnectGa4>(), using_google(workspace_tool<TestAnalytics>()),
                         workspace_tool<DisconnectAnalytics>()};

}  // namespace

constexpr Area analytics_area{tools, actions};

}  // namespace portico::projects
