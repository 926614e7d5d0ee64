#include "worker/packs/booking/tools/callers.hpp"

#include <algorithm>
#include <utility>

#include "shared/crypto.hpp"
#include "shared/store/table.hpp"
#include "shared/text/utf8.hpp"
#include "worker/audit/log.hpp"
#include "worker/identity/throttle.hpp"
#include "worker/packs/booking/bookings.hpp"
#include "worker/packs/booking/contact.hpp"
#include "worker/packs/booking/deposits.hpp"

namespace portico::booking {
namespace {

constexpr std::size_t most_holds_an_address = 3;

// Without an address all visitors look alike, and only the limits on all of them together apply.
bool is_known_visitor(const Caller& caller) { return caller.visitor && !caller.actor.address.empty(); }

}  // namespace

Wish wish_of(const Call& call, std::int64_t number) {
  const bool visitor = call.caller.visitor;
  return {.number = number, .channel = visitor ? Channel::online : Channel::staff, .unverified = visitor};
}

Wish wish_to_change(const Call& call, const Floor& floor, const Booking& booking, std::int64_t number) {
  Wish wish = wish_of(call, number);
  wish.unverified &= booking.unverified;
  wish.own = booking.id;
  wish.own_start = booking.date_from;
  wish.own_tables = floor.set_of(booking.table_ids);
  return wish;
}

std::optional<Booking> find_by_reference(Store& store, std::string_view reference) {
  const auto booking = Table<Booking>(store).find("reference", upper_case(trim(reference)));
  return booking ? std::optional(*booking) : std::nullopt;
}

Result<Booking> OwnBooking::load(const Call& call) const {
  if (call.caller.visitor && !manage_token) {
    return fail(Code::invalid, "manage_token: is required; booking_link_request mails a new one");
  }
  auto booking = find_by_reference(call.store, reference);
  if (!manage_token && !booking) return fail(Code::not_found, "reference: there is no booking ", quote(reference));
  if (manage_token) {
    const auto is_it = [hash = hash_secret(*manage_token)](const auto& known) { return equal_secrets(known, hash); };
    if (!booking || std::ranges::none_of(booking->token_hashes, is_it)) {
      return fail(Code::not_found, "reference: no booking has this reference and manage_token");
    }
  }
  return *std::move(booking);
}

Result<Booking> OwnBooking::load_to(std::string_view verb, std::int64_t cutoff_minutes, const Call& call,
                                    const Desk& desk) const {
  auto booking = TRY(load(call));
  if (booking.source == Source::block) return fail(Code::conflict, "reference: is a block; use block_release");
  if (!is_expected(booking.status)) {
    return fail(Code::conflict, "reference: the booking is ", name_of(booking.status), ", so it is too late to ", verb);
  }
  const Instant cutoff = booking.date_from - Minutes(cutoff_minutes);
  if (manage_token && desk.now() > cutoff) {
    return fail(Code::conflict, "reference: guests could ", verb, " until ", desk.local(cutoff), desk.venue->call_us(),
                " [cutoff]");
  }
  return booking;
}

Result<> limit_visitors(const Call& call, const Desk& desk) {
  if (!call.caller.visitor) return {};
  const Settings& settings = desk.settings();
  std::vector<Throttle> limits{{"booking/visitors", settings.visitor_bookings_per_hour, std::chrono::hours(1)}};
  if (is_known_visitor(call.caller)) {
    limits.push_back(
        {"booking/" + call.caller.credential, settings.visitor_bookings_per_address, std::chrono::days(1)});
  }
  for (const Throttle& limit : limits) {
    if (limit.is_spent(call.store)) {
      return fail_for(std::chrono::floor<std::chrono::seconds>(limit.window), "too many online bookings for now",
                      desk.venue->call_us(), " [too_often]");
    }
    limit.count(call.store);
  }
  return {};
}

Result<> use_override(Call& call, Door door) {
  if (!call.caller.rights.contains(override_right)) {
    return fail(Code::forbidden, "override: needs the right ", override_right);
  }
  call.audit.record_change({LogRow::of(door, call.caller.actor, override_right), ActorType::mcp});
  return {};
}

Result<RawJson> hold_for(const Call& call, const Desk& desk, const Claim& claim) {
  Hold hold{claim};
  const Minutes lasts(desk.settings().hold_minutes);
  hold.expires_at = desk.now() + lasts;
  if (is_known_visitor(call.caller)) {
    hold.holder = hash_secret(call.caller.credential);
    if (Table<Hold>(call.store).where("holder", hold.holder).size() >= most_holds_an_address) {
      return fail_for(lasts, "you have ", most_holds_an_address, " open holds; book or release one [hold_limit]");
    }
  }
  const auto token = TRY(add_hold(desk, hold));
  return show_hold(desk, hold, token);
}

Result<Booking> start_booking(const Call& call, const Desk& desk, const Claim& claim,
                              const std::optional<Contact>& contact) {
  if (!contact) return fail(Code::invalid, "contact: is required");
  return new_booking(desk, claim, TRY(read_contact(*contact, call.caller.visitor)));
}

Result<Booking> redeem_hold(const Call& call, const Desk& desk, const Hold& hold,
                            const std::optional<Contact>& contact) {
  const auto entry = hold.entry_id ? Table<WaitlistEntry>(call.store).get(*hold.entry_id) : std::nullopt;
  give_up_hold(desk, hold);
  // An entry was counted when it joined.
  if (!entry) TRY(limit_visitors(call, desk));
  return start_booking(call, desk, hold, entry && !contact ? entry->contact : contact);
}

Result<> pass_on(const Desk& desk, const Claim& freed, Booking& booking) {
  TRY(offer_freed(desk, freed));
  if (auto stored = Table<Booking>(desk.store).get(booking.id)) booking = *std::move(stored);
  return {};
}

Result<RawJson> finish_booking(const Call& call, const Desk& desk, Booking booking) {
  const auto token = issue_token(desk.store, booking);
  set_deposit(desk, booking);
  TRY(save_booking(desk, booking));
  const auto mailing = TRY(notify(desk, booking, Notice::confirmation, {token}));
  // If it was on hold, the visitors' holds now leave room for another offer.
  if (booking.unverified) TRY(pass_on(desk, booking, booking));
  JsonWriter out;
  write_outcome(out.begin_object(), desk, booking, audience_of(call), mailing);
  out.member("manage_token", token).member("manage_url", manage_url(desk, booking, token));
  return out.end_object().take_json();
}

Result<RawJson> finish_change(const Call& call, const Desk& desk, Booking booking, const Claim& before,
                              std::string_view token) {
  TRY(limit_visitors(call, desk));
  TRY(save_booking(desk, booking));
  std::optional<Mailing> mailing;
  if (is_expected(booking.status)) mailing = TRY(notify(desk, booking, Notice::change, {token}));
  TRY(pass_on(desk, before, booking));
  return show_booking(desk, booking, audience_of(call, token), mailing);
}

}  // namespace portico::booking
