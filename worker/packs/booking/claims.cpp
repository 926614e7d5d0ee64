#include "worker/packs/booking/claims.hpp"

#include <utility>

#include "shared/crypto.hpp"
#include "shared/store/table.hpp"
#include "worker/packs/booking/customer.hpp"
#include "worker/packs/booking/lapse.hpp"
#include "worker/packs/booking/stock.hpp"

namespace portico::booking {
namespace {

Stay plain_stay(const Desk& desk, const Claim& claim) {
  const Floor* floor = desk.venue->find_floor(claim.object_id);
  return {.span = span_of(claim),
          .number = static_cast<std::int32_t>(claim.number),
          .channel = claim.channel(),
          .unverified = claim.unverified,
          .tables = floor ? floor->set_of(claim.table_ids) : TableSet{}};
}

void occupy(const Desk& desk, const Booking& booking) {
  if (booking.event_id && takes_place(booking.status)) count_sale(desk.store, booking, 1);
  if (!booking.object_id || !is_open(booking.status)) return;
  Occupancy(desk.store, *booking.object_id).add(stay_of(desk, booking));
}

void vacate(const Desk& desk, const Booking& booking) {
  if (booking.event_id && takes_place(booking.status)) count_sale(desk.store, booking, -1);
  if (booking.object_id && is_open(booking.status)) {
    Occupancy(desk.store, *booking.object_id).remove(booking.id, span_of(booking));
  }
}

// A hold's time never changes, so its stay replaces the one before.
Result<> save_hold(const Desk& desk, Hold& hold) {
  TRY(Table<Hold>(desk.store).save(hold));
  if (!hold.object_id) return {};
  Stay stay = plain_stay(desk, hold);
  stay.id = -hold.id;
  stay.movable = true;
  stay.expires_at = hold.expires_at.value_or(desk.now());
  Occupancy(desk.store, *hold.object_id).add(stay);
  return {};
}

template <class T>
Result<> move_to(const Desk& desk, Id id, std::vector<Id> table_ids, Result<> (*save)(const Desk&, T&)) {
  auto claim = Table<T>(desk.store).get(id);
  if (!claim) return fail(Code::internal, "the occupancy names ", T::table, ' ', id, ", which is missing");
  claim->table_ids = std::move(table_ids);
  return save(desk, *claim);
}

}  // namespace

Span span_of(const Claim& claim) {
  return {to_moment(claim.date_from), to_moment(claim.date_till + Minutes(claim.reset_minutes))};
}

Stay stay_of(const Desk& desk, const Booking& booking) {
  Stay stay = plain_stay(desk, booking);
  stay.id = booking.id;
  stay.seated = booking.status == Status::seated;
  stay.movable = !booking.pinned && !stay.seated;
  stay.closes = booking.source == Source::block && booking.table_ids.empty();
  return stay;
}

bool is_overstaying(const Booking& booking, Instant now) {
  return booking.status == Status::seated && now >= booking.date_till &&
         to_moment(now) < span_of(booking).till + Board::longest_overstay;
}

Wish wish_of(const Floor& floor, const Booking& booking) {
  return {.number = booking.number,
          .channel = booking.channel(),
          .rigor = Rigor::tables_only,
          .length = std::chrono::floor<Minutes>(booking.date_till - booking.date_from),
          .own = booking.id,
          .own_tables = floor.set_of(booking.table_ids)};
}

Result<> save_booking(const Desk& desk, Booking& booking) {
  const Table<Booking> bookings(desk.store);
  const auto before = booking.id == 0 ? std::nullopt : bookings.get(booking.id);
  if (booking.status != Status::pending) booking.expires_at.reset();
  TRY(bookings.save(booking));
  if (before) vacate(desk, *before);
  occupy(desk, booking);
  if (booking.expires_at && (!before || before->expires_at != booking.expires_at)) {
    schedule(desk.store, lapse_job, *booking.expires_at);
  }
  return count_visit(desk.store, booking, before ? before->status : Status::pending);
}

Result<std::string> add_hold(const Desk& desk, Hold& hold) {
  auto token = random_secret(desk.store.host());
  hold.token_hash = hash_secret(token);
  TRY(save_hold(desk, hold));
  schedule(desk.store, lapse_job, hold.expires_at.value_or(desk.now()));
  return token;
}

Result<Hold> find_hold(const Desk& desk, std::string_view token) {
  const auto hold = Table<Hold>(desk.store).find("token_hash", hash_secret(token));
  if (hold && hold->expires_at > desk.now()) return *hold;
  return fail(Code::not_found, "hold_token: is unknown, used or has lapsed; start again");
}

void erase_hold(const Desk& desk, const Hold& hold) {
  Table<Hold>(desk.store).erase(hold.id);
  if (hold.object_id) Occupancy(desk.store, *hold.object_id).remove(-hold.id, span_of(hold));
}

Result<> take_placement(const Desk& desk, const Floor& floor, const Placement& placement, Claim& claim) {
  for (const auto& [id, tables] : placement.moves) {
    TRY(id < 0 ? move_to<Hold>(desk, -id, floor.ids_of(tables), &save_hold)
               : move_to<Booking>(desk, id, floor.ids_of(tables), &save_booking));
  }
  claim.table_ids = floor.ids_of(placement.tables);
  claim.date_from = placement.from;
  claim.date_till = placement.till;
  claim.reset_minutes = placement.reset.count();
  return {};
}

Result<Claim> claim_table(const Desk& desk, const Floor& floor, const Wish& wish, const Placement& at) {
  Claim claim{.object_id = floor.object.id,
              .title = floor.object.name,
              .number = wish.number,
              .price = times(floor.object.price, wish.number),
              .currency = desk.settings().currency,
              .source = static_cast<Source>(wish.channel),
              .unverified = wish.unverified};
  TRY(take_placement(desk, floor, at, claim));
  return claim;
}

Claim claim_tickets(const Desk& desk, const Event& event, std::vector<Ticket> tickets, bool by_visitor) {
  Claim claim{.event_id = event.id,
              .title = event.name,
              .date_from = event.starts_at,
              .date_till = event.ends_at,
              .currency = desk.settings().currency,
              .source = by_visitor ? Source::online : Source::staff,
              .unverified = by_visitor};
  set_tickets(claim, std::move(tickets));
  return claim;
}

void set_tickets(Claim& claim, std::vector<Ticket> tickets) {
  claim.tickets = std::move(tickets);
  claim.number = std::ssize(claim.tickets);
  claim.price = {};
  for (const Ticket& ticket : claim.tickets) claim.price = plus(claim.price, ticket.price);
}

}  // namespace portico::booking
