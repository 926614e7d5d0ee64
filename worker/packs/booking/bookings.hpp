#pragma once

#include <string>
#include <string_view>

#include "worker/packs/booking/claims.hpp"
#include "worker/packs/booking/messages.hpp"

// A booking's life, the same behind every door.
namespace portico::booking {

// Letters and digits that cannot be mistaken for each other.
[[nodiscard]] std::string random_code(Store& store, std::size_t length);

// With its reference and its customer, and yet to be saved. A contact without a name makes no customer.
[[nodiscard]] Result<Booking> new_booking(const Desk& desk, const Claim& claim, Contact contact);

// Gives a table booking the wished party and time, or leaves it as it is and says why. It has yet to be saved.
[[nodiscard]] Result<> rebook(const Desk& desk, const Floor& floor, Booking& booking, const Wish& wish, Instant from);

// The caller passes on what this frees, with `offer_freed`.
[[nodiscard]] Result<Mailing> cancel_booking(const Desk& desk, Booking& booking, std::string_view reason,
                                             Notice notice = Notice::cancellation, std::string_view message = {});

}  // namespace portico::booking
