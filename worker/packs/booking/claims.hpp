#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "worker/packs/booking/booking.hpp"
#include "worker/packs/booking/desk.hpp"
#include "worker/packs/booking/event.hpp"
#include "worker/packs/booking/seating/finder.hpp"

// Stores bookings and holds, together with the occupancy, sales and visit counts that follow from them. Whether they
// fit is for Finder and Stock to say, in the same transaction.
namespace portico::booking {

[[nodiscard]] Result<> save_booking(const Desk& desk, Booking& booking);

// Returns its token.
[[nodiscard]] Result<std::string> add_hold(const Desk& desk, Hold& hold);
// One that has not lapsed.
[[nodiscard]] Result<Hold> find_hold(const Desk& desk, std::string_view token);
void erase_hold(const Desk& desk, const Hold& hold);

// Makes the placement's moves, and gives a claim its time and tables. It has yet to be saved.
[[nodiscard]] Result<> take_placement(const Desk& desk, const Floor& floor, const Placement& placement, Claim& claim);

// What a party or an order would be, before it is held or booked.
[[nodiscard]] Result<Claim> claim_table(const Desk& desk, const Floor& floor, const Wish& wish, const Placement& at);
[[nodiscard]] Claim claim_tickets(const Desk& desk, const Event& event, std::vector<Ticket> tickets, bool by_visitor);
void set_tickets(Claim& claim, std::vector<Ticket> tickets);

[[nodiscard]] Span span_of(const Claim& claim);
[[nodiscard]] Stay stay_of(const Desk& desk, const Booking& booking);
[[nodiscard]] bool is_overstaying(const Booking& booking, Instant now);
// To stay where and as it is.
[[nodiscard]] Wish wish_of(const Floor& floor, const Booking& booking);

}  // namespace portico::booking
