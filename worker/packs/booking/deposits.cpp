#include "worker/packs/booking/deposits.hpp"

#include <algorithm>
#include <string_view>
#include <utility>

namespace portico::booking {
namespace {

Money deposit_for(const Settings& settings, const Booking& booking) {
  if (booking.event_id) return settings.payment_link.empty() ? Money{} : booking.price;
  return booking.number < settings.deposit_from_number ? Money{} : times(settings.deposit_per_person, booking.number);
}

void replace_all(std::string& text, std::string_view name, std::string_view content) {
  for (auto at = text.find(name); at != std::string::npos; at = text.find(name, at + content.size())) {
    text.replace(at, name.size(), content);
  }
}

}  // namespace

void set_deposit(const Desk& desk, Booking& booking) {
  const Money before = std::exchange(booking.deposit, deposit_for(desk.settings(), booking));
  confirm_if_paid(booking);
  if (booking.status != Status::confirmed || booking.deposit <= std::max(before, booking.paid())) return;
  booking.status = Status::pending;
  // A deadline would also cancel what the guest has already paid for.
  if (booking.date_from <= desk.now() || booking.paid() > Money{}) return;
  booking.expires_at = std::min(desk.now() + Minutes(desk.settings().payment_minutes), booking.date_from);
}

void lower_deposit(const Desk& desk, Booking& booking) {
  booking.deposit = std::min(booking.deposit, deposit_for(desk.settings(), booking));
  confirm_if_paid(booking);
}

void confirm_if_paid(Booking& booking) {
  if (booking.status == Status::pending && booking.paid() >= booking.deposit) booking.status = Status::confirmed;
}

Money amount_due(const Booking& booking) {
  return booking.status == Status::pending ? std::max(minus(booking.deposit, booking.paid()), Money{}) : Money{};
}

std::string payment_url(const Settings& settings, const Booking& booking) {
  const Money due = amount_due(booking);
  if (due == Money{}) return {};
  std::string url = settings.payment_link;
  replace_all(url, "{reference}", booking.reference);
  replace_all(url, "{amount}", to_text(due));
  return url;
}

}  // namespace portico::booking
