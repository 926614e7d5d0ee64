#include "worker/packs/booking/tools/staff.hpp"

#include <utility>

#include "worker/tools/record_tools.hpp"

namespace portico::booking {

Result<Booking> load_booking(const Call& call, Id id, std::string_view argument) {
  auto booking = TRY(load_record<Booking>(call, id, argument));
  if (booking.source == Source::block) return fail(Code::invalid, argument, ": is a block; use block_release");
  return booking;
}

Result<Party> load_party(const Call& call, const Desk& desk, Id id, std::string_view argument) {
  auto booking = TRY(load_booking(call, id, argument));
  if (!booking.object_id) return fail(Code::invalid, argument, ": is for an event, and has no table");
  if (!is_open(booking.status)) return fail(Code::conflict, argument, ": the booking is ", name_of(booking.status));
  const Floor& floor = *TRY(desk.venue->choose_floor(booking.object_id));
  return Party{std::move(booking), floor};
}

Result<> check_free(const Desk& desk, const Floor& floor, Span span, const TableSet& tables, Id own) {
  const Board board(desk.store, floor, span, own);
  const Stay* other = board.find_clash(span, tables);
  if (!other) return {};
  const auto who = other->is_hold() ? "a hold" : concat(other->number == 0 ? "block " : "booking ", other->id);
  return fail(Code::conflict, "table_ids: taken by ", who, " from ", desk.local(Instant(Minutes(other->span.from))),
              " until ", desk.local(Instant(Minutes(other->span.till))));
}

Result<> check_seats(const Floor& floor, const TableSet& tables, std::int64_t number) {
  const auto seats = floor.seats_at(tables);
  if (seats < number) return fail(Code::conflict, "table_ids: ", seats, " seats are too few for a party of ", number);
  return {};
}

Result<Date> read_day(const Desk& desk, std::optional<Date> date, std::string_view argument) {
  if (!date) return desk.venue->service_time(desk.now()).date;
  TRY(check_date(*date, argument));
  return *date;
}

Query starting_on(const Venue& venue, Date first, Date last) {
  return {.index = "date_from",
          .from = key_part(venue.start_of(first)),
          .before = key_part(venue.start_of(last + std::chrono::days(1)))};
}

std::string place_in(const Query& query, const Booking& booking) {
  return query.index == "event_id" ? booking.reference : concat(key_part(booking.date_from), ' ', key_part(booking.id));
}

}  // namespace portico::booking
