#include "worker/packs/booking/waitlist.hpp"

#include <algorithm>
#include <utility>

#include "shared/crypto.hpp"
#include "shared/store/table.hpp"
#include "worker/packs/booking/customer.hpp"
#include "worker/packs/booking/lapse.hpp"
#include "worker/packs/booking/messages.hpp"
#include "worker/packs/booking/stock.hpp"

namespace portico::booking {
namespace {

constexpr std::ptrdiff_t longest_list = 500;
// For a day; an event's list takes half as many visitors as it has places, if that is more.
constexpr std::int64_t most_visitor_entries = 50;

Wish wish_of(const WaitlistEntry& entry, bool is_hold) {
  return {.number = entry.number,
          .channel = entry.by_visitor ? Channel::online : Channel::staff,
          .unverified = entry.by_visitor,
          .is_hold = is_hold};
}

DayOffer times_for(const Desk& desk, const Floor& floor, const WaitlistEntry& entry, const Wish& wish) {
  const auto [date, earliest] = desk.venue->service_time(entry.earliest);
  return Finder(desk.store, *desk.venue, floor, wish).day(date, earliest, desk.venue->service_time(entry.latest).clock);
}

// Of the entry's type, or else of the first that has enough left. Empty if there is none.
std::vector<Ticket> tickets_for(const Event& event, const Stock& stock, const WaitlistEntry& entry) {
  for (const TicketType& type : event.ticket_types) {
    const bool suits = entry.ticket_type.empty() || entry.ticket_type == type.name;
    if (suits && stock.left_of(type, {entry.by_visitor}) >= entry.number) {
      return std::vector<Ticket>(static_cast<std::size_t>(entry.number), {type.name, type.price});
    }
  }
  return {};
}

Result<WaitlistOffer> make_offer(const Desk& desk, WaitlistEntry& entry, const Claim& claim) {
  const Settings& settings = desk.settings();
  const Duration lasts =
      claim.event_id ? std::chrono::hours(settings.event_offer_hours) : Minutes(settings.offer_minutes);
  WaitlistOffer offer{.hold = {claim}};
  offer.hold.entry_id = entry.id;
  offer.hold.expires_at = desk.now() + lasts;
  if (claim.date_from > desk.now()) offer.hold.expires_at = std::min(desk.now() + lasts, claim.date_from);
  offer.token = TRY(add_hold(desk, offer.hold));
  entry.hold_id = offer.hold.id;
  entry.expires_at = std::max(entry.expires_at, *offer.hold.expires_at);
  TRY(Table<WaitlistEntry>(desk.store).save(entry));
  offer.mailing = TRY(send_offer(desk, offer.hold, entry.contact, offer.token));
  return offer;
}

Result<> serve_day(const Desk& desk, const Floor& floor, Date date) {
  for (WaitlistEntry& entry : entries_in(desk.store, queue_of(floor.object.id, date))) {
    if (!entry.is_waiting()) continue;
    const Wish wish = wish_of(entry, true);
    const auto slots = times_for(desk, floor, entry, wish).slots;
    if (!slots.empty()) TRY(make_offer(desk, entry, TRY(claim_table(desk, floor, wish, slots.front()))));
  }
  return {};
}

Result<> serve_event(const Desk& desk, Id event_id) {
  auto entries = entries_in(desk.store, queue_of(event_id));
  const auto event = load_event(desk.store, event_id);
  if (entries.empty() || !event || !check_on_sale(desk, *event)) return {};
  Stock stock(desk, *event);
  for (WaitlistEntry& entry : entries) {
    if (!entry.is_waiting()) continue;
    auto tickets = tickets_for(*event, stock, entry);
    if (tickets.empty() || !stock.take(tickets, {entry.by_visitor, true})) continue;
    TRY(make_offer(desk, entry, claim_tickets(desk, *event, std::move(tickets), entry.by_visitor)));
  }
  return {};
}

// Both return how many visitors the list takes.
Result<std::int64_t> check_table_entry(const Desk& desk, const WaitlistEntry& entry) {
  const Floor& floor = *TRY(desk.venue->choose_floor(entry.object_id));
  const Wish wish = wish_of(entry, false);
  const auto [slots, obstacle] = times_for(desk, floor, entry, wish);
  if (!slots.empty()) {
    return fail(Code::conflict, "date: a table is free at ", desk.local(slots.front().from), "; book that");
  }
  if (can_clear(obstacle)) return most_visitor_entries;
  const Date date = desk.venue->service_time(entry.earliest).date;
  return fail(Code::conflict, "date: ", Finder(desk.store, *desk.venue, floor, wish).explain(obstacle, date));
}

Result<std::int64_t> check_event_entry(const Desk& desk, WaitlistEntry& entry, Id event_id) {
  const Event event = TRY(load_event(desk.store, event_id));
  TRY(check_on_sale(desk, event));
  TRY(check_order_size(event, entry.number, "number"));
  if (!entry.ticket_type.empty()) entry.ticket_type = TRY(find_type(event, entry.ticket_type))->name;
  if (!tickets_for(event, Stock(desk, event), entry).empty()) {
    return fail(Code::conflict, "event_id: there are tickets left; book those");
  }
  entry.earliest = event.starts_at;
  entry.latest = event.starts_at;
  return std::max(most_visitor_entries, std::min<std::int64_t>(event.capacity, longest_list) / 2);
}

}  // namespace

std::string queue_of(Id object_id, Date date) { return concat(object_id, '/', to_text(date)); }
std::string queue_of(Id event_id) { return concat("event/", event_id); }

std::vector<WaitlistEntry> entries_in(Store& store, std::string_view queue) {
  return Table<WaitlistEntry>(store).where("queue", queue);
}

Result<std::string> add_entry(const Desk& desk, WaitlistEntry& entry) {
  const auto most_visitors =
      TRY(entry.event_id ? check_event_entry(desk, entry, *entry.event_id) : check_table_entry(desk, entry));
  const auto others = entries_in(desk.store, entry.queue);
  if (std::ssize(others) >= longest_list ||
      (entry.by_visitor && std::ranges::count(others, true, &WaitlistEntry::by_visitor) >= most_visitors)) {
    return fail(Code::conflict, "the waitlist is full", desk.venue->call_us());
  }
  auto token = random_secret(desk.store.host());
  entry.token_hash = hash_secret(token);
  entry.customer_id = TRY(customer_for(desk.store, entry.contact));
  entry.expires_at = entry.latest;
  TRY(Table<WaitlistEntry>(desk.store).save(entry));
  schedule(desk.store, lapse_job, entry.expires_at);
  return token;
}

std::optional<Hold> remove_entry(const Desk& desk, const WaitlistEntry& entry) {
  Table<WaitlistEntry>(desk.store).erase(entry.id);
  auto offer = entry.hold_id ? Table<Hold>(desk.store).get(*entry.hold_id) : std::nullopt;
  if (offer) give_up_hold(desk, *offer);
  return offer;
}

void give_up_hold(const Desk& desk, const Hold& hold) {
  erase_hold(desk, hold);
  if (!hold.entry_id) return;
  Table<WaitlistEntry>(desk.store).erase(*hold.entry_id);
  withdraw_offer(desk, hold);
}

Result<> take_back_hold(const Desk& desk, const Hold& hold) {
  erase_hold(desk, hold);
  auto entry = Table<WaitlistEntry>(desk.store).get(hold.entry_id.value_or(0));
  if (!entry) return {};
  withdraw_offer(desk, hold);
  entry->hold_id.reset();
  entry->missed_offer = hold.expires_at <= desk.now();
  return Table<WaitlistEntry>(desk.store).save(*entry);
}

void close_event_lists(const Desk& desk, Id event_id) {
  for (const WaitlistEntry& entry : entries_in(desk.store, queue_of(event_id))) remove_entry(desk, entry);
  for (const Hold& hold : Table<Hold>(desk.store).where("event_id", event_id)) give_up_hold(desk, hold);
}

Result<WaitlistOffer> offer_by_hand(const Desk& desk, WaitlistEntry entry, std::optional<Instant> at) {
  if (const auto open = entry.hold_id ? Table<Hold>(desk.store).get(*entry.hold_id) : std::nullopt) {
    TRY(take_back_hold(desk, *open));
  }
  // Staff vouch for it.
  entry.by_visitor = false;
  if (entry.event_id) {
    const Event event = TRY(load_event(desk.store, *entry.event_id));
    TRY(check_on_sale(desk, event));
    auto tickets = tickets_for(event, Stock(desk, event), entry);
    if (tickets.empty()) return fail(Code::conflict, "entry_id: fewer than ", entry.number, " such tickets are left");
    return make_offer(desk, entry, claim_tickets(desk, event, std::move(tickets), false));
  }
  const Floor& floor = *TRY(desk.venue->choose_floor(entry.object_id));
  const Wish wish = wish_of(entry, true);
  const auto slots = times_for(desk, floor, entry, wish).slots;
  const Instant from = at.value_or(slots.empty() ? entry.earliest : slots.front().from);
  const auto placement = TRY(Finder(desk.store, *desk.venue, floor, wish).place_or_explain(from));
  return make_offer(desk, entry, TRY(claim_table(desk, floor, wish, placement)));
}

Result<> offer_freed(const Desk& desk, const Claim& freed) {
  if (freed.event_id) return serve_event(desk, *freed.event_id);
  const Floor* floor = desk.venue->find_floor(freed.object_id);
  const Date last = desk.venue->service_time(freed.date_till).date;
  for (Date date = desk.venue->service_time(freed.date_from).date; floor && date <= last;
       date += std::chrono::days(1)) {
    TRY(serve_day(desk, *floor, date));
  }
  return {};
}

Result<> offer_everywhere(const Desk& desk) {
  std::string served;
  for (const WaitlistEntry& entry : Table<WaitlistEntry>(desk.store).list({.index = "queue"})) {
    if (std::exchange(served, entry.queue) == entry.queue) continue;
    TRY(offer_freed(desk, {.object_id = entry.object_id,
                           .event_id = entry.event_id,
                           .date_from = entry.earliest,
                           .date_till = entry.earliest}));
  }
  return {};
}

}  // namespace portico::booking
