#pragma once

#include <optional>
#include <vector>

#include "shared/store/table.hpp"
#include "worker/packs/booking/tools/callers.hpp"

// What the operations door's tools share.
namespace portico::booking {

struct BookingId {
  Id booking_id = 0;

  static constexpr Field fields[]{field<&BookingId::booking_id>("booking_id", "The booking's id.", id_rules)};
};

// One with guests, and so no block.
[[nodiscard]] Result<Booking> load_booking(const Call& call, Id id, std::string_view argument = "booking_id");

// A table booking that is not over, with its floor.
struct Party {
  Booking booking;
  const Floor& floor;
};
[[nodiscard]] Result<Party> load_party(const Call& call, const Desk& desk, Id id,
                                       std::string_view argument = "booking_id");

// Refuses tables that someone else has in that time, and says who.
[[nodiscard]] Result<> check_free(const Desk& desk, const Floor& floor, Span span, const TableSet& tables, Id own = 0);
[[nodiscard]] Result<> check_seats(const Floor& floor, const TableSet& tables, std::int64_t number);

// Default: today's service day.
[[nodiscard]] Result<Date> read_day(const Desk& desk, std::optional<Date> date, std::string_view argument = "date");
// The bookings and blocks that start on these service days, in order of time.
[[nodiscard]] Query starting_on(const Venue& venue, Date first, Date last);
// Where a booking is in such a query, or in one by event, as its `from`.
[[nodiscard]] std::string place_in(const Query& query, const Booking& booking);

}  // namespace portico::booking
