#include "worker/packs/booking/bookings.hpp"

#include <utility>

#include "shared/crypto.hpp"
#include "shared/store/table.hpp"
#include "worker/packs/booking/customer.hpp"
#include "worker/packs/booking/deposits.hpp"

namespace portico::booking {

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

Result<> rebook(const Desk& desk, const Floor& floor, Booking& booking, const Wish& wish, Instant from) {
  Finder finder(desk.store, *desk.venue, floor, wish);
  // Fewer guests at the same time can keep what they have, down to the smallest party that may book.
  const bool shrinks = wish.number < booking.number;
  const bool is_too_small = wish.rigor == Rigor::all && wish.number < floor.object.min_party;
  const bool may_stay = shrinks && from == booking.date_from && !wish.length && !is_too_small;
  if (!may_stay || finder.place(from)) {
    const auto placement = TRY(finder.place_or_explain(from));
    if (placement.tables != wish.own_tables) booking.pinned = false;
    TRY(take_placement(desk, floor, placement, booking));
  }
  if (wish.number == booking.number) return {};
  // At the price per person at which it was booked.
  booking.price.minor = booking.price.minor / booking.number * wish.number;
  booking.number = wish.number;
  shrinks ? lower_deposit(desk, booking) : set_deposit(desk, booking);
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
