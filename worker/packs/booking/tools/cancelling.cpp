// Calling off a day or an event.
#include "worker/packs/booking/bookings.hpp"
#include "worker/packs/booking/lapse.hpp"
#include "worker/packs/booking/plan.hpp"
#include "worker/packs/booking/stock.hpp"
#include "worker/packs/booking/tools/staff.hpp"

namespace portico::booking {
namespace {

struct BookingsCancel {
  std::optional<Date> date;
  std::optional<Id> object_id;
  std::optional<Id> event_id;
  std::string message;

  static constexpr Field fields[]{
      field<&BookingsCancel::date>("date", "The service day whose table bookings are cancelled."),
      field<&BookingsCancel::object_id>("object_id", "With a date: only this object's."),
      field<&BookingsCancel::event_id>("event_id", "Or the event that is called off."),
      field<&BookingsCancel::message>("message", "What the guests are told.", {.max = 2000})};

  // Both return the bookings to look at. Nobody is left waiting, or holding a place.
  Result<Query> call_off_event(const Desk& desk, Id id) const {
    if (auto event = load_event(desk.store, id)) {
      event->cancelled = true;
      TRY(Table<Event>(desk.store).save(*event));
    } else if (Table<Booking>(desk.store).list({.index = "event_id", .equal = {key_part(id)}, .limit = 1}).empty()) {
      // A deleted event may have left bookings behind.
      return std::unexpected(event.error());
    }
    close_event_lists(desk, id);
    return Query{.index = "event_id", .equal = {key_part(id)}};
  }

  Result<Query> call_off_day(const Desk& desk, Date day) const {
    TRY(check_date(day, "date"));
    const Span span{to_moment(desk.venue->start_of(day)), to_moment(desk.venue->start_of(day + std::chrono::days(1)))};
    for (const Floor& floor : desk.venue->floors) {
      if (object_id && object_id != floor.object.id) continue;
      for (const auto& entry : entries_in(desk.store, queue_of(floor.object.id, day))) remove_entry(desk, entry);
      for (const Stay& stay : Occupancy(desk.store, floor.object.id).around(span)) {
        if (!stay.is_hold() || stay.span.from < span.from || stay.span.from >= span.till) continue;
        if (const auto hold = Table<Hold>(desk.store).get(-stay.id)) give_up_hold(desk, *hold);
      }
    }
    return starting_on(*desk.venue, day, day);
  }

  [[nodiscard]] bool covers(const Booking& booking) const {
    if (!is_expected(booking.status) || booking.source == Source::block) return false;
    return event_id || (booking.object_id && (!object_id || booking.object_id == object_id));
  }
};

Result<Change> cancel_bookings(Call& call, JsonView arguments) {
  const auto wanted = TRY(from_json<BookingsCancel>(arguments));
  if (wanted.date.has_value() == wanted.event_id.has_value())
    return fail(Code::invalid, "give either date or event_id");
  const Desk desk = TRY(open_desk(call));
  auto query =
      TRY(wanted.date ? wanted.call_off_day(desk, *wanted.date) : wanted.call_off_event(desk, *wanted.event_id));
  Change change{.is_grave = true};
  Money refunds;
  std::int64_t told = 0;
  query.limit = 500;
  for (bool more = true; more && !change.more_affected;) {
    auto bookings = Table<Booking>(call.store).list(query);
    more = bookings.size() == query.limit;
    if (more) query.from = place_in(query, bookings.back());
    for (Booking& booking : bookings) {
      if (!wanted.covers(booking)) continue;
      const Money paid = booking.paid();
      change.affect(desk, booking, "it is cancelled", paid > Money{} ? std::optional(paid) : std::nullopt);
      if (change.more_affected) break;
      refunds = plus(refunds, paid);
      const auto mailing = TRY(cancel_booking(desk, booking, wanted.message, Notice::cancellation, wanted.message));
      told += mailing == Mailing::queued ? 1 : 0;
    }
  }
  JsonWriter after;
  after.begin_object().member("cancelled", change.affected.size()).member("refunds_owed", refunds);
  after.member("currency", desk.settings().currency).member("messages_queued", told);
  change.after = after.member("messages_not_sent", std::ssize(change.affected) - told).end_object().take_json();
  return change;
}

constexpr Tool tools[]{
    plan_tool<&cancel_bookings>(
        staff_tool({.name = "bookings_cancel_plan",
                    .summary = "Plan to cancel all expected bookings of a day or an event, and list the refunds owed. "
                               "An event's sale ends; a day stays open until an exception or a block closes it. Repeat "
                               "while more_affected is true. Changes nothing. Tier 3.",
                    .effect = Effect::read,
                    .right = "booking_cancel"}),
        &parameters_for<BookingsCancel>),
    apply_tool<&cancel_bookings>(
        staff_tool({.name = "bookings_cancel_apply",
                    .summary = "Commit exactly what bookings_cancel_plan showed, and tell the guests. Tier 3.",
                    .effect = Effect::remove,
                    .right = "booking_cancel"}))};

}  // namespace

std::span<const Tool> cancelling_tools() { return tools; }

}  // namespace portico::booking
