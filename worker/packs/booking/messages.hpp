#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "worker/packs/booking/booking.hpp"
#include "worker/packs/booking/desk.hpp"
#include "worker/services/outbox.hpp"

// What guests are told, in their language or the venue's.
namespace portico::booking {

enum class Notice : std::uint8_t { confirmation, change, reminder, link, cancellation, lapse };

struct Enclosures {
  // The guest's manage token, if it is at hand. Otherwise the message brings a new one.
  std::string_view token;
  // From staff.
  std::string_view message;
};

// For a saved booking. Also puts its reminder in step.
[[nodiscard]] Result<Mailing> notify(const Desk& desk, Booking& booking, Notice notice, Enclosures with = {});
void withdraw_reminder(const Desk& desk, const Booking& booking);

[[nodiscard]] Result<Mailing> send_offer(const Desk& desk, const Hold& hold, const Contact& contact,
                                         std::string_view token);
void withdraw_offer(const Desk& desk, const Hold& hold);

// Adds a manage token to a booking that has yet to be saved.
[[nodiscard]] std::string issue_token(Store& store, Booking& booking);
[[nodiscard]] std::string manage_url(const Desk& desk, const Booking& booking, std::string_view token);
[[nodiscard]] std::string offer_url(const Desk& desk, std::string_view token);

}  // namespace portico::booking
