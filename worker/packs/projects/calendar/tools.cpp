#include <algorithm>
#include <utility>

#include "shared/crypto.hpp"
#include "shared/store/table.hpp"
#include "worker/audit/log.hpp"
#include "worker/identity/user.hpp"
#include "worker/packs/projects/areas.hpp"
#include "worker/packs/projects/calendar/event.hpp"
#include "worker/packs/projects/calendar/slots.hpp"
#include "worker/pages/page.hpp"
#include "worker/services/outside.hpp"

namespace portico::projects {
namespace {

constexpr Module area = time_module;
constexpr std::string_view events_path = "/calendars/primary/events";
constexpr std::string_view from_hint = "A date or time. Default: the next 7 days.";

Zone own_zone(const Workspace& workspace) { return Schedule::of(workspace, workspace.member_id).zone(workspace); }

// Google's pages may be short, or even empty, before the last one.
struct Gathered {
  std::vector<CalendarEvent> events;
  std::int64_t pages = 0;

  static constexpr Field fields[]{computed<&Gathered::events>("events"), computed<&Gathered::pages>("pages")};
};

// Google does not count, so `total` is the page's.
struct EventPage : WholeList<CalendarEvent> {
  using Base = WholeList<CalendarEvent>;
  std::optional<bool> total_is_capped;

  static constexpr Field fields[]{computed<&EventPage::total_is_capped>("totalIsCapped")};
};

struct ListCalendarEvents {
  static constexpr std::int64_t most_pages = 5;

  std::string from;
  std::string to;
  std::string query;
  std::int64_t limit = 50;
  std::string cursor;

  static constexpr About about = area.reads("list_calendar_events", Role::member,
                                            "List the meetings and appointments in your own Google Calendar.");
  static constexpr Field fields[]{field<&ListCalendarEvents::from>("from", from_hint),
                                  field<&ListCalendarEvents::to>("to", ""),
                                  field<&ListCalendarEvents::query>("query", ""),
                                  field<&ListCalendarEvents::limit>("limit", "", {.min = 1, .max = 200}),
                                  field<&ListCalendarEvents::cursor>("cursor", "")};

  Result<ToolOutcome> run(Workspace& workspace) const {
    const auto zone = own_zone(workspace);
    const auto period = TRY(read_period(from, to, zone, workspace.store.now(), std::chrono::days(366)));
    auto exchange = GoogleExchange::resumed(workspace).value_or(ask(workspace, period, cursor, {}));
    while (true) {
      if (auto fetch = exchange.advance(workspace)) return *std::move(fetch);
      auto gathered = unpack<Gathered>(exchange.memo).value_or(Gathered());
      const auto next = TRY(gather(exchange.calls.front(), zone, gathered));
      if (next.empty() || std::ssize(gathered.events) >= limit || gathered.pages == most_pages) {
        EventPage list{whole_list(std::move(gathered.events))};
        if (!next.empty()) list.next_cursor = JsonWriter().value(next).take_json();
        if (!next.empty() || !cursor.empty()) list.total_is_capped = true;
        return show(workspace, list);
      }
      exchange = ask(workspace, period, next, gathered);
    }
  }

  GoogleExchange ask(const Workspace& workspace, Period period, const std::string& page, const Gathered& so_far) const {
    NamedValues parameters{{"timeMin", to_text(period.start)},
                           {"timeMax", to_text(period.end)},
                           {"singleEvents", "true"},
                           {"orderBy", "startTime"},
                           {"maxAttendees", "50"},
                           {"maxResults", concat(limit - std::ssize(so_far.events))}};
    if (!query.empty()) parameters.emplace_back("q", query);
    if (!page.empty()) parameters.emplace_back("pageToken", page);
    return {{{workspace.member_id, GoogleAccess::events, pages::with_query(std::string(events_path), parameters)}},
            pack(so_far)};
  }

  // Gives the next page's token.
  Result<std::string> gather(const GoogleCall& call, Zone zone, Gathered& gathered) const {
    if (call.status == 400 && !cursor.empty()) {
      return fail(Code::invalid, "cursor: pass the nextCursor of the page before, with the same from, to and query");
    }
    const auto page = TRY(call.read());
    if (!page["items"].is_array()) return fail(Code::not_available, "Google Calendar's answer holds no events");
    for (const auto item : page["items"].items()) {
      auto event = TRY(read_event(item, zone));
      if (event.status != "cancelled") gathered.events.push_back(std::move(event));
    }
    ++gathered.pages;
    return std::string(page["nextPageToken"].text().value_or(""));
  }
};

struct FindFreeSlots {
  std::vector<Id> member_ids;
  std::string from;
  std::string to;
  std::int64_t minutes = 30;

  static constexpr About about =
      area.reads("find_free_slots", Role::member,
                 "Find the first ten times at which all these members could meet, by working hours and calendars.");
  static constexpr Field fields[]{field<&FindFreeSlots::member_ids>("memberIds", "Include yourself if you attend.",
                                                                    {.required = true, .min = 1, .max = 20}),
                                  field<&FindFreeSlots::from>("from", from_hint), field<&FindFreeSlots::to>("to", ""),
                                  field<&FindFreeSlots::minutes>("minutes", "", {.min = 5, .max = 1440})};

  Result<ToolOutcome> run(Workspace& workspace) const {
    const auto zone = own_zone(workspace);
    // By the time of the first step, so that the slots lie within what Google was asked about.
    auto exchange = GoogleExchange::resumed(workspace).value_or(GoogleExchange{.memo = pack(workspace.store.now())});
    const Instant began = unpack<Instant>(exchange.memo).value_or(workspace.store.now());
    const auto period = TRY(read_period(from, to, zone, began, std::chrono::days(62)));
    if (period.end <= began) return fail(Code::invalid, "to: must be in the future; it is now ", zone.to_text(began));
    for (const Id id : member_ids) {
      if (!std::ranges::contains(exchange.calls, id, &GoogleCall::member_id)) {
        exchange.calls.push_back(ask_when_busy(id, period));
      }
    }
    if (auto fetch = exchange.advance(workspace)) return *std::move(fetch);
    return show(workspace, find_slots(workspace, exchange.calls, period, Minutes(minutes), zone));
  }
};

struct CreateCalendarEvent : NewEvent {
  using Base = NewEvent;

  static constexpr About about = area.creates(
      "create_calendar_event", Role::member, "Add a meeting or appointment to your Google Calendar. Nobody is mailed.");

  // So that the audit trail shows the event even if the caller's rights went while Google was at work.
  static void record(Context& context, const Resumption& resumption) {
    GoogleExchange::record(context, resumption);
    const auto calls = unpack<GoogleExchange>(resumption.state).value_or(GoogleExchange()).calls;
    if (calls.size() != 1 || calls.front().phase != CallPhase::sent || !check_reply(resumption.replies.front(), ""))
      return;
    const Actor actor{Table<User>(context.store).cached(calls.front().member_id)->email};
    context.audit.record_change({LogRow::of(Door::projects, actor, "google_event_created"), ActorType::mcp});
  }

  // The memo is the event's id. Hex digits are among those that Google allows there.
  Result<ToolOutcome> run(Workspace& workspace) const {
    const auto zone = own_zone(workspace);
    auto exchange = GoogleExchange::resumed(workspace);
    if (!exchange) {
      const auto& retry_id = workspace.call->retry_id;
      // Google keeps an id for good, while a key may serve another event the day after.
      const auto id =
          retry_id.empty() ? random_secret(workspace.store.host()) : hash_secret(TRY(to_google(retry_id, zone)));
      exchange = {{{workspace.member_id, GoogleAccess::events, concat(events_path, "?sendUpdates=none"),
                    TRY(to_google(id, zone))}},
                  id};
    }
    if (auto fetch = exchange->advance(workspace)) return *std::move(fetch);
    if (exchange->calls.front().status != 409) return report(workspace, exchange->calls.front(), zone);

    // An earlier try got through. What it made is read, since it may have been changed or deleted since.
    if (exchange->calls.size() == 1) {
      exchange->calls.push_back({workspace.member_id, GoogleAccess::events, concat(events_path, '/', exchange->memo)});
      if (auto fetch = exchange->advance(workspace)) return *std::move(fetch);
    }
    workspace.warnings.emplace_back("an earlier call had already created this event");
    return show(workspace, event_in(exchange->calls.back(), zone)
                               .value_or(CalendarEvent{exchange->memo, title, start, end, parse_date(start).has_value(),
                                                       "created"}));
  }

  static Result<CalendarEvent> event_in(const GoogleCall& call, Zone zone) {
    return read_event(TRY(call.read()), zone);
  }

  // An unknown outcome is an error, because a result would be what a retry gets too.
  Result<ToolOutcome> report(Workspace& workspace, const GoogleCall& call, Zone zone) const {
    const auto event = event_in(call, zone);
    if (event) {
      if (!attendees.empty()) workspace.warnings.emplace_back("no invitation was mailed, so tell the attendees");
      return show(workspace, *event);
    }
    const bool refused = call.phase == CallPhase::answered && call.status >= 300 && call.status < 500;
    if (refused || call.phase == CallPhase::unsent) return std::unexpected(event.error());
    return fail(Code::not_available, "unknown: the event may or may not have been created (", event.error().message,
                "); ",
                workspace.call->retry_id.empty() ? "look with list_calendar_events before you try again"
                                                 : "call again with the same idempotencyKey");
  }
};

constexpr Tool tools[]{using_google(workspace_tool<ListCalendarEvents>()),
                       using_google(workspace_tool<FindFreeSlots>()),
                       using_google(workspace_tool<CreateCalendarEvent>())};

}  // namespace

constexpr Area calendar_area{.tools = tools};

}  // namespace portico::projects
