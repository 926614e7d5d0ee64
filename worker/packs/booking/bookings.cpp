#include "worker/packs/booking/bookings.hpp"

#include <algorithm>
#include <utility>

#include "shared/crypto.hpp"
#include "shared/store/table.hpp"
#include "worker/packs/booking/customer.hpp"

namespace portico::booking {
namespace {

Money deposit_for(const Settings& settings, const Booking& booking) {
  if (booking.event_id) return settings.payment_link.empty() ? Money{} : booking.price;
  return booking.number < settings.deposit_from_number ? Money{} : times(settings.deposit_per_person, booking.number);
}

}  // namespace

std::string random_code(Store& store, std::size_t length) {
  constexpr std::string_view alphabet = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ";
  auto code = random_bytes(store.host(), length);
  for (char& letter : code) letter = alphabet[static_cast<unsigned char>(letter) % alphabet.size()];
  return code;
}

Result<Booking> new_booking(const Desk& desk, const Claim& claim, Contact contact) {
  Booking booking{claim};
  static_cast<Record&>(booking) = {};
  booking.expires_at.reset();
  do {
    booking.reference = random_code(desk.store, 8);
  } while (Table<Booking>(desk.store).find("reference", booking.reference));
  if (!contact.name.empty()) booking.customer_id = TRY(customer_for(desk.store, contact));
  booking.contact = std::move(contact);
  return booking;
}

void set_deposit(const Desk& desk, Booking& booking) {
  const Money before = std::exchange(booking.deposit, deposit_for(desk.settings(), booking));
  confirm_if_paid(booking);
  if (booking.status != Status::confirmed || booking.deposit <= std::max(before, booking.paid())) return;
  booking.status = Status::pending;
  if (booking.date_from > desk.now()) {
    booking.expires_at = std::min(desk.now() + Minutes(desk.settings().payment_minutes), booking.date_from);
  }
}

void confirm_if_paid(Booking& booking) {
  if (booking.status == Status::pending && booking.paid() >= booking.deposit) booking.status = Status::confirmed;
}

Result<> rebook(const Desk& desk, const Floor& floor, Booking& booking, const Wish& wish, Instant from) {
  Finder finder(desk.store, *desk.venue, floor, wish);
  // Fewer guests at the same time can always keep what they have.
  const bool only_shrinks = from == booking.date_from && wish.number < booking.number && !wish.length;
  if (!only_shrinks || finder.place(from)) {
    const auto placement = TRY(finder.place_or_explain(from));
    if (placement.tables != wish.own_tables) booking.pinned = false;
    TRY(take_placement(desk, floor, placement, booking));
  }
  if (wish.number == booking.number) return {};
  // At the price per person at which it was booked.
  booking.price.minor = booking.price.minor / booking.number * wish.number;
  booking.number = wish.number;
  set_deposit(desk, booking);
  return {};
}

Result<Mailing> cancel_booking(const Desk& desk, Booking& booking, std::string_view reason, Notice notice,
                               std::string_view message) {
  booking.status = Status::cancelled;
  booking.cancel_reason = reason;
  TRY(save_booking(desk, booking));
  return notify(desk, booking, notice, {.message = message});
}

}  // namespace portico::booking
