#include "worker/packs/booking/config/consequences.hpp"

#include <algorithm>

#include "shared/sort.hpp"
#include "shared/store/table.hpp"
#include "worker/packs/booking/bookings.hpp"
#include "worker/packs/booking/lapse.hpp"
#include "worker/packs/booking/seating/problems.hpp"
#include "worker/packs/booking/waitlist.hpp"

namespace portico::booking {
namespace {

// Takes the deleted tables from a booking, since a later table may get their bits. Says whether it has found others.
Result<bool> seat_again(const Desk& desk, const Floor& floor, Booking& booking) {
  const auto had = booking.table_ids;
  std::erase_if(booking.table_ids, [&floor](Id id) { return !floor.find_table(id); });
  std::expected<Placement, Obstacle> placement = std::unexpected(Obstacle::full);
  if (booking.source != Source::block) {
    placement = Finder(desk.store, *desk.venue, floor, wish_of(floor, booking)).place(booking.date_from);
    booking.table_ids.clear();
    if (placement) TRY(take_placement(desk, floor, *placement, booking));
    booking.pinned = false;
  } else if (booking.table_ids.empty()) {
    // Without tables it would block the whole object.
    booking.status = Status::cancelled;
  }
  if (booking.table_ids != had) TRY(save_booking(desk, booking));
  return placement.has_value();
}

Result<> follow_stay(const Venue& before, const Floor& old_floor, const Desk& desk, const Stay& stay, Change& change) {
  const Floor* floor = desk.venue->find_floor(old_floor.object.id);
  auto problems = problems_of(*desk.venue, floor, stay);
  std::erase_if(problems,
                [&](auto problem) { return std::ranges::contains(problems_of(before, &old_floor, stay), problem); });
  if (floor && floor->object.capacity != old_floor.object.capacity && exceeds_capacity(desk.store, *floor, stay)) {
    problems.push_back(over_capacity);
  }
  const bool lacks_tables = floor && needs_tables(*floor, stay);
  if (problems.empty() && !lacks_tables) return {};

  if (stay.is_hold()) {
    if (const auto hold = Table<Hold>(desk.store).get(-stay.id)) TRY(take_back_hold(desk, *hold));
    return {};
  }
  auto booking = Table<Booking>(desk.store).get(stay.id);
  if (!booking) return {};
  if (lacks_tables && TRY(seat_again(desk, *floor, *booking))) {
    change.affect(desk, *booking, "it gets another table");
  } else if (!problems.empty()) {
    change.affect(desk, *booking, concat("stranded: ", join(problems, ", and ")));
    change.ask_to_confirm();
  }
  return {};
}

void move_with(const Event& event, Claim& claim) {
  claim.title = event.name;
  claim.date_from = event.starts_at;
  claim.date_till = event.ends_at;
}

Result<> move_waiting(const Desk& desk, const Event& event) {
  for (Hold& hold : Table<Hold>(desk.store).where("event_id", event.id)) {
    move_with(event, hold);
    TRY(Table<Hold>(desk.store).save(hold));
  }
  for (WaitlistEntry& entry : entries_in(desk.store, queue_of(event.id))) {
    entry.earliest = entry.latest = entry.expires_at = event.starts_at;
    TRY(Table<WaitlistEntry>(desk.store).save(entry));
  }
  schedule(desk.store, lapse_job, event.starts_at);
  return {};
}

}  // namespace

Result<> follow_layout(const Venue& before, const Desk& desk, Change& change) {
  for (const Floor& old_floor : before.floors) {
    for (const Stay& stay : Occupancy(desk.store, old_floor.object.id).upcoming()) {
      TRY(follow_stay(before, old_floor, desk, stay, change));
    }
  }
  // Moving a booking to another table changes its place in the occupancy, but must not make a plan stale.
  sort_by(change.affected, &Affected::booking_id);
  return {};
}

Result<> follow_event(const Event& before, const Event* after, const Desk& desk, Change& change) {
  const bool moves = after && (after->starts_at != before.starts_at || after->ends_at != before.ends_at ||
                               after->location != before.location);
  if (after && !moves && after->name == before.name) return {};
  if (after) TRY(move_waiting(desk, *after));
  if (!after) close_event_lists(desk, before.id);

  auto bookings = Table<Booking>(desk.store)
                      .list({.index = "event_id", .equal = {key_part(before.id)}, .limit = 2 * most_affected + 1});
  if (after && bookings.size() > 2 * most_affected) {
    return fail(Code::too_large, "an event with over ", 2 * most_affected, " bookings keeps its name, times and place");
  }
  for (Booking& booking : bookings) {
    const bool concerned = is_open(booking.status) && (moves || (!after && booking.date_till > desk.now()));
    if (after) {
      move_with(*after, booking);
      TRY(save_booking(desk, booking));
    }
    if (!concerned) continue;
    if (moves) TRY(notify(desk, booking, Notice::change));
    change.affect(desk, booking, moves ? "it moves with the event" : "stranded: its event is deleted");
    change.ask_to_confirm();
  }
  return {};
}

}  // namespace portico::booking
