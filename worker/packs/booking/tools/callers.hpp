#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "worker/packs/booking/tools/tools.hpp"
#include "worker/packs/booking/views.hpp"
#include "worker/tools/door.hpp"

// What depends on who is calling: a visitor proves ownership and is limited, and staff have rights.
namespace portico::booking {

inline constexpr std::string_view override_right = "booking_override";

// Staff who pass a guest's token act for that guest, as a voice agent does, and are shown no more than the guest is.
[[nodiscard]] inline Audience audience_of(const Call& call, std::string_view manage_token = {}) {
  return call.caller.visitor || !manage_token.empty() ? Audience::guest : Audience::staff;
}

[[nodiscard]] Wish wish_of(const Call& call, std::int64_t number);
[[nodiscard]] Wish wish_to_change(const Call& call, const Floor& floor, const Booking& booking, std::int64_t number);

// How the booking door's tools name a booking.
struct OwnBooking {
  std::string reference;
  std::optional<std::string> manage_token;

  static constexpr Field fields[]{
      field<&OwnBooking::reference>("reference", "The booking's reference.", {.required = true, .min = 1, .max = 40}),
      field<&OwnBooking::manage_token>("manage_token", "The guest's proof. Staff need none.", token_rules)};

  // An unknown reference and a wrong token get the same answer.
  [[nodiscard]] Result<Booking> load(const Call& call) const;
  // One that is still expected, and for a guest before its cut-off.
  [[nodiscard]] Result<Booking> load_to(std::string_view verb, std::int64_t cutoff_minutes, const Call& call,
                                        const Desk& desk) const;
  [[nodiscard]] std::string_view token() const { return manage_token ? std::string_view(*manage_token) : ""; }
};

// In any letter case.
[[nodiscard]] std::optional<Booking> find_by_reference(Store& store, std::string_view reference);

// Counts a booking, a change or a waitlist entry against the visitors' limits.
[[nodiscard]] Result<> limit_visitors(const Call& call, const Desk& desk);

// Checks the right, and puts the use of it into the audit trail.
[[nodiscard]] Result<> use_override(Call& call, Door door);

[[nodiscard]] Result<RawJson> hold_for(const Call& call, const Desk& desk, const Claim& claim);

// Ends a hold, and starts its booking. An offer's guest need not give their contact again.
[[nodiscard]] Result<Booking> redeem_hold(const Call& call, const Desk& desk, const Hold& hold,
                                          const std::optional<Contact>& contact);
[[nodiscard]] Result<Booking> start_booking(const Call& call, const Desk& desk, const Claim& claim,
                                            const std::optional<Contact>& contact);
// Offers what `freed` had to the waitlist, and reads the saved booking again, since an offer may have moved it over.
[[nodiscard]] Result<> pass_on(const Desk& desk, const Claim& freed, Booking& booking);
// Saves and confirms it, and answers with its manage token.
[[nodiscard]] Result<RawJson> finish_booking(const Call& call, const Desk& desk, Booking booking);
// Saves it, tells the guest, and passes on what `before` had.
[[nodiscard]] Result<RawJson> finish_change(const Call& call, const Desk& desk, Booking booking, const Claim& before,
                                            std::string_view token);

}  // namespace portico::booking
