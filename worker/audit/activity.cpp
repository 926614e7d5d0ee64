// Calls and refusals by the hour. They are added up when someone asks, each log row once, so a call pays nothing.
#include "worker/audit/activity.hpp"

#include <algorithm>

#include "shared/store/single.hpp"
#include "shared/store/table.hpp"
#include "worker/audit/log.hpp"

namespace portico {
namespace {

constexpr std::uint32_t slice = 5000;
constexpr std::chrono::days span{31};

struct Hour {
  Instant start;
  std::int64_t calls = 0;
  std::int64_t refusals = 0;

  static constexpr Field fields[]{computed<&Hour::start>("start"), computed<&Hour::calls>("calls"),
                                  computed<&Hour::refusals>("refusals")};
};

Instant hour_of(Instant time) { return std::chrono::floor<std::chrono::hours>(time); }

struct Activity {
  // In order, and without those in which nothing happened.
  std::vector<Hour> hours;
  bool more = false;
  Id last_entry = 0;
  Id last_event = 0;

  static constexpr std::string_view key = "activity";
  static constexpr Field fields[]{computed<&Activity::hours>("hours"), computed<&Activity::more>("more"),
                                  secret<&Activity::last_entry>("lastEntry"),
                                  secret<&Activity::last_event>("lastEvent")};

  Hour& at(Instant time) {
    const auto found = std::ranges::lower_bound(hours, hour_of(time), {}, &Hour::start);
    return found != hours.end() && found->start == hour_of(time) ? *found : *hours.insert(found, {hour_of(time)});
  }

  void add(const AuditEntry& entry) {
    if (entry.actor_type == ActorType::mcp && entry.outcome != CallOutcome::waiting)
      at(entry.created_at).calls += entry.count;
    last_entry = entry.id;
  }

  void add(const SecurityEvent& event) {
    at(event.created_at).refusals += event.count;
    last_event = event.id;
  }
};

template <class Row>
std::vector<Row> rows_after(Store& store, Id id) {
  return Table<Row>(store).list({.from = key_part(id + 1), .limit = slice});
}

struct CountActivity {
  static constexpr About about{.name = "count_activity",
                               .summary =
                                   "Count tool calls over MCP, and refusals, by the hour for the last 31 days. While "
                                   "the answer says more, call it again.",
                               .scope = "logs:read",
                               .effect = Effect::read};

  static Result<Activity> run(Call& call) {
    call.audit.flush();
    const Instant now = call.store.now();
    auto activity = *load_single<Activity>(call.store);
    const auto entries = rows_after<AuditEntry>(call.store, activity.last_entry);
    for (const auto& entry : entries) activity.add(entry);

    // A refusal's count can grow until its hour is over, so this hour's are shown but not stored.
    const auto events = rows_after<SecurityEvent>(call.store, activity.last_event);
    const auto growing =
        std::ranges::find_if(events, [now](const auto& row) { return row.created_at >= hour_of(now); });
    for (const auto& event : std::span(events.begin(), growing)) activity.add(event);
    activity.more = entries.size() == slice || growing - events.begin() == slice;
    std::erase_if(activity.hours, [now](const Hour& hour) { return hour.start < now - span; });
    save_single(call.store, activity);

    for (const auto& event : std::span(growing, events.end())) activity.add(event);
    return activity;
  }
};

constexpr Tool actions[]{tool<CountActivity>()};

}  // namespace

std::span<const Tool> activity_actions() { return actions; }

}  // namespace portico
