// A day as the host's sheet shows it, and many days in figures.
#include <algorithm>
#include <map>

#include "worker/packs/booking/seating/problems.hpp"
#include "worker/packs/booking/stock.hpp"
#include "worker/packs/booking/tools/staff.hpp"

namespace portico::booking {
namespace {

namespace chrono = std::chrono;

struct Totals {
  std::int64_t bookings = 0;
  std::int64_t covers = 0;
  std::int64_t online_covers = 0;
  std::int64_t walk_in_covers = 0;
  std::int64_t cancelled = 0;
  std::int64_t no_shows = 0;
  std::int64_t seat_minutes = 0;
  std::int64_t open_seat_minutes = 0;

  void count(const Booking& booking) {
    if (booking.source == Source::block) return;
    cancelled += booking.status == Status::cancelled ? 1 : 0;
    no_shows += booking.status == Status::no_show ? 1 : 0;
    if (!takes_place(booking.status)) return;
    ++bookings;
    covers += booking.number;
    if (booking.source == Source::online) online_covers += booking.number;
    if (booking.source == Source::walk_in) walk_in_covers += booking.number;
    seat_minutes += booking.number * chrono::floor<Minutes>(booking.date_till - booking.date_from).count();
  }

  // A shift is open from its first seating until the longest turn after its last, or until the next shift.
  void count_hours(const Floor& floor, Date date) {
    std::int64_t seats = 0;
    for (const DiningTable& table : floor.tables) seats += table.max_seats;
    if (floor.object.capacity && (seats == 0 || *floor.object.capacity < seats)) seats = *floor.object.capacity;
    Minutes counted_until(0);
    for (const Sitting& sitting : floor.sittings_on(date)) {
      const Minutes end = std::max(counted_until, sitting.last + sitting.turn_time(floor.object.max_party));
      open_seat_minutes += seats * (end - std::max(counted_until, sitting.first)).count();
      counted_until = end;
    }
  }

  void write(JsonWriter& out) const {
    out.member("bookings", bookings).member("covers", covers).member("online_covers", online_covers);
    out.member("walk_in_covers", walk_in_covers).member("cancelled", cancelled).member("no_shows", no_shows);
    if (open_seat_minutes == 0) return;
    out.member("occupancy_percent", (seat_minutes * 100 + open_seat_minutes / 2) / open_seat_minutes);
  }
};

Result<std::vector<const Floor*>> floors_for(const Desk& desk, std::optional<Id> object_id) {
  if (object_id) return std::vector{TRY(desk.venue->choose_floor(object_id))};
  std::vector<const Floor*> floors;
  for (const Floor& floor : desk.venue->floors) floors.push_back(&floor);
  return floors;
}

std::vector<Booking> table_bookings_on(const Desk& desk, Date date, std::optional<Id> object_id) {
  auto bookings = Table<Booking>(desk.store).list(starting_on(*desk.venue, date, date));
  std::erase_if(bookings,
                [&](const Booking& each) { return each.event_id || (object_id && each.object_id != object_id); });
  return bookings;
}

void write_pacing(JsonWriter& out, const Desk& desk, const Floor& floor, std::span<const Booking> bookings) {
  std::map<Instant, Totals> quarters;
  for (const Booking& booking : bookings) {
    if (booking.object_id != floor.object.id || booking.number == 0 || !takes_place(booking.status)) continue;
    quarters[booking.date_from - booking.date_from.time_since_epoch() % pacing_period].count(booking);
  }
  out.key("pacing").begin_array();
  for (const auto& [start, totals] : quarters) {
    const auto time = desk.venue->service_time(start);
    out.begin_object().member("time", to_clock(time.clock)).member("covers", totals.covers);
    out.member("online_covers", totals.online_covers);
    const Sitting* sitting = floor.sitting_at(time);
    const Caps caps = sitting ? sitting->caps_at(time.clock) : Caps{};
    out.optional_member("total_cap", caps.total).optional_member("online_cap", caps.online).end_object();
  }
  out.end_array();
}

std::vector<std::string> conflicts_of(const Desk& desk, const Booking& booking, std::span<const Booking> day) {
  if (!is_open(booking.status) || booking.number == 0) return {};
  const Stay stay = stay_of(desk, booking);
  const Floor* floor = desk.venue->find_floor(booking.object_id);
  auto problems = problems_of(*desk.venue, floor, stay);
  if (floor && exceeds_capacity(desk.store, *floor, stay)) problems.push_back(over_capacity);
  std::vector<std::string> conflicts(problems.begin(), problems.end());
  if (is_expected(booking.status) && desk.now() >= booking.date_from + Minutes(desk.settings().no_show_minutes)) {
    conflicts.emplace_back("the guests are late");
  }
  // Only the booking just before it on a table can be in its way.
  for (const Id table : booking.status == Status::seated ? std::vector<Id>() : booking.table_ids) {
    const Booking* before = nullptr;
    for (const Booking& other : day.first(&booking - day.data())) {
      if (is_open(other.status) && std::ranges::contains(other.table_ids, table)) before = &other;
    }
    if (!before || !is_overstaying(*before, desk.now())) continue;
    conflicts.push_back(concat("booking ", before->id, " is overstaying at its table"));
    break;
  }
  return conflicts;
}

void write_guests(JsonWriter& out, const Call& call, const Desk& desk, std::span<const Booking> bookings) {
  JsonWriter allergies;
  JsonWriter conflicts;
  allergies.begin_array();
  conflicts.begin_array();
  const auto name = [](JsonWriter& list, const Booking& booking) -> JsonWriter& {
    return list.begin_object().member("booking_id", booking.id).member("name", booking.contact.name);
  };
  out.key("items").begin_array();
  for (const Booking& booking : bookings) {
    if (booking.status == Status::cancelled) continue;
    write_booking(out.begin_object(), desk, booking, Audience::staff);
    if (const auto customer = Table<Customer>(call.store).get(booking.customer_id.value_or(0))) {
      out.optional_member("allergies", customer->allergies);
      if (!customer->allergies.empty()) name(allergies, booking).member("allergies", customer->allergies).end_object();
      if (call.caller.rights.contains("customer_view")) {
        out.optional_member("customer_notes", customer->notes).array_member("tags", customer->tags);
        out.member("visits", customer->visits).member("no_shows", customer->no_shows);
      }
    }
    out.end_object();
    for (const auto& problem : conflicts_of(desk, booking, bookings)) {
      name(conflicts, booking).member("problem", problem).end_object();
    }
  }
  out.end_array().member("allergies", allergies.end_array().take_json());
  out.member("conflicts", conflicts.end_array().take_json());
}

void write_events(JsonWriter& out, const Desk& desk, Date date) {
  const Instant end = desk.venue->start_of(date + chrono::days(1));
  const Query ending{.index = "ends_at", .from = key_part(desk.venue->start_of(date) + Duration(1)), .limit = 200};
  out.key("events").begin_array();
  for (const Event& event : Table<Event>(desk.store).list(ending)) {
    if (event.starts_at >= end || event.cancelled) continue;
    out.begin_object().member("event_id", event.id).member("name", event.name);
    out.member("date_from", desk.local(event.starts_at)).member("capacity", event.capacity);
    out.member("sold", Stock(desk, event).sold()).end_object();
  }
  out.end_array();
}

struct DayOverview {
  std::optional<Date> date;
  std::optional<Id> object_id;

  static constexpr About about = staff_tool(
      {.name = "day_overview",
       .summary = "The host's sheet for a service day: covers, pacing, each booking with its tables and notes, "
                  "allergies, conflicts and events. Tier 1.",
       .effect = Effect::read,
       .right = "booking_view"});
  static constexpr Field fields[]{field<&DayOverview::date>("date", "Default: today."),
                                  field<&DayOverview::object_id>("object_id", "Default: all objects.")};

  Result<RawJson> run(Call& call) const {
    const Desk desk(call);
    const Date day = TRY(read_day(desk, date));
    const auto floors = TRY(floors_for(desk, object_id));
    const auto bookings = table_bookings_on(desk, day, object_id);
    Totals totals;
    for (const Booking& booking : bookings) totals.count(booking);
    JsonWriter out;
    out.begin_object().member("date", day).member("venue", desk.settings().name);
    totals.write(out.member("local_time", desk.local(desk.now())));
    out.key("objects").begin_array();
    for (const Floor* floor : floors) {
      out.begin_object().member("object_id", floor->object.id).member("name", floor->object.name);
      write_sittings(out, floor->sittings_on(day));
      write_pacing(out, desk, *floor, bookings);
      out.member("waiting", entries_in(call.store, queue_of(floor->object.id, day)).size()).end_object();
    }
    write_guests(out.end_array(), call, desk, bookings);
    write_events(out, desk, day);
    return out.end_object().take_json();
  }
};

struct OccupancyReport {
  std::optional<Date> date_from;
  std::optional<Date> date_till;
  std::optional<Id> object_id;

  static constexpr About about = staff_tool(
      {.name = "occupancy_report",
       .summary = "Table bookings, covers, cancellations, no-shows and the share of seat time used, by day and in all. "
                  "A long range ends early, with next_date_from. Tier 1.",
       .effect = Effect::read,
       .right = "booking_view"});
  static constexpr Field fields[]{field<&OccupancyReport::date_from>("date_from", "The first day. Default: today."),
                                  field<&OccupancyReport::date_till>("date_till", "The last. Default: the first."),
                                  field<&OccupancyReport::object_id>("object_id", "Default: all objects.")};

  Result<RawJson> run(Call& call) const {
    constexpr chrono::days most_days(366);
    constexpr std::int64_t most_bookings = 20'000;
    const Desk desk(call);
    const Date first = TRY(read_day(desk, date_from, "date_from"));
    const Date last = TRY(read_day(desk, date_till.value_or(first), "date_till"));
    if (last < first) return fail(Code::invalid, "date_till: must not be before date_from");
    const auto floors = TRY(floors_for(desk, object_id));
    JsonWriter out;
    out.begin_object().key("days").begin_array();
    Totals all;
    Date date = first;
    for (; date <= last && date < first + most_days && all.bookings + all.cancelled < most_bookings;
         date += chrono::days(1)) {
      const auto bookings = table_bookings_on(desk, date, object_id);
      Totals day;
      for (Totals* totals : {&day, &all}) {
        for (const Booking& booking : bookings) totals->count(booking);
        for (const Floor* floor : floors) totals->count_hours(*floor, date);
      }
      day.write(out.begin_object().member("date", date));
      out.end_object();
    }
    all.write(out.end_array().key("total").begin_object());
    out.end_object();
    if (date <= last) out.member("next_date_from", date);
    return out.end_object().take_json();
  }
};

constexpr Tool tools[]{tool<DayOverview>(), tool<OccupancyReport>()};

}  // namespace

std::span<const Tool> overview_tools() { return tools; }

}  // namespace portico::booking
