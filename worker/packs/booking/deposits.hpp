#pragma once

#include <string>

#include "worker/packs/booking/booking.hpp"
#include "worker/packs/booking/desk.hpp"

// What a booking must pay in advance, and what follows from that for its status.
namespace portico::booking {

// For a booking that is new, or has grown: if it now owes more, it is pending until that is paid.
void set_deposit(const Desk& desk, Booking& booking);
// For one that has only shrunk. It never owes more, even if the venue has raised its deposits since.
void lower_deposit(const Desk& desk, Booking& booking);
void confirm_if_paid(Booking& booking);

// Zero unless the booking is pending.
[[nodiscard]] Money amount_due(const Booking& booking);
// Empty unless the venue has a link, and something is due.
[[nodiscard]] std::string payment_url(const Settings& settings, const Booking& booking);

}  // namespace portico::booking
