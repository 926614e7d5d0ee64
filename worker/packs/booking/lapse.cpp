#include "worker/packs/booking/lapse.hpp"

#include "shared/store/table.hpp"
#include "worker/packs/booking/bookings.hpp"
#include "worker/packs/booking/waitlist.hpp"

namespace portico::booking {
namespace {

constexpr std::uint32_t slice = 50;

template <class T>
std::vector<T> lapsed(Store& store) {
  return Table<T>(store).list({.index = "expires_at", .before = key_part(store.now() + Duration(1)), .limit = slice});
}

// Says whether there may be more.
Result<bool> pass_on_lapsed(const Desk& desk) {
  const auto holds = lapsed<Hold>(desk.store);
  auto unpaid = lapsed<Booking>(desk.store);
  for (const Hold& hold : holds) TRY(take_back_hold(desk, hold));
  for (Booking& booking : unpaid) TRY(cancel_booking(desk, booking, "not paid in time", Notice::lapse));
  for (const Hold& hold : holds) TRY(offer_freed(desk, hold));
  for (const Booking& booking : unpaid) TRY(offer_freed(desk, booking));
  return holds.size() == slice || unpaid.size() == slice;
}

Result<JobOutcome> run(Context& context, const Job&, const Resumption&) {
  const Desk desk(context);
  if (TRY(pass_on_lapsed(desk))) return JobAgain{desk.now()};
  const auto entries = lapsed<WaitlistEntry>(desk.store);
  for (const WaitlistEntry& entry : entries) remove_entry(desk, entry);
  if (entries.size() == slice) return JobAgain{desk.now()};
  return JobDone{};
}

}  // namespace

Result<Desk> open_desk(Context& context) {
  Desk desk(context);
  TRY(pass_on_lapsed(desk));
  return desk;
}

const JobKind lapse_job{"booking_lapse", &run};

}  // namespace portico::booking
