#include <algorithm>
#include <ranges>

#include "shared/store/table.hpp"
#include "shared/text/fold.hpp"
#include "worker/packs/booking/bookings.hpp"
#include "worker/packs/booking/contact.hpp"
#include "worker/packs/booking/deposits.hpp"
#include "worker/packs/booking/lapse.hpp"
#include "worker/packs/booking/stock.hpp"
#include "worker/packs/booking/tools/callers.hpp"

namespace portico::booking {
namespace {

constexpr Rules order_rules{.min = 1, .max = 20};
constexpr Rules attendee_rules{.max = largest_order};
constexpr std::string_view attendees_help = "Names, in the order of the tickets.";

void write_event(JsonWriter& out, const Call& call, const Desk& desk, const Event& event) {
  const Stock stock(desk, event);
  const Buyer buyer{call.caller.visitor};
  const auto not_on_sale = why_not_on_sale(desk, event);
  out.begin_object().member("id", event.id).member("name", event.name).member("description", event.description);
  out.member("location", event.location.empty() ? desk.settings().address : event.location);
  out.member("date_from", desk.local(event.starts_at)).member("date_till", desk.local(event.ends_at));
  if (event.sale_from) out.member("sale_from", desk.local(event.sale_starts_at));
  out.member("sale_till", desk.local(event.sale_ends_at)).member("cancelled", event.cancelled);
  out.member("on_sale", not_on_sale.empty()).optional_member("message", not_on_sale);
  out.member("order_limit", event.order_limit).member("places_left", stock.left(buyer));
  out.member("currency", desk.settings().currency).key("ticket_types").begin_array();
  for (const TicketType& type : event.ticket_types) {
    out.begin_object().member("name", type.name).member("price", type.price);
    out.member("places_left", stock.left_of(type, buyer)).end_object();
  }
  out.end_array().end_object();
}

struct EventList {
  std::optional<Date> date_from;
  std::optional<Date> date_till;
  std::string query;
  std::int64_t limit = 50;

  static constexpr About about =
      visitor_tool({.name = "event_list",
                    .summary = "Coming events, soonest first, with prices and places left. Tier 1.",
                    .effect = Effect::read,
                    .lacks = &lacks_events_mode});
  static constexpr Field fields[]{
      field<&EventList::date_from>("date_from", "The first day. Default: from now."),
      field<&EventList::date_till>("date_till", "The last day."),
      field<&EventList::query>("query", "Part of a name, description or location.", {.max = 200}),
      field<&EventList::limit>("limit", "Most events to return.", {.min = 1, .max = 200})};

  Result<RawJson> run(Call& call) const {
    constexpr std::uint32_t most_read = 1000;
    const Desk desk(call);
    const Zone& zone = desk.venue->zone;
    if (date_from) TRY(check_date(*date_from, "date_from"));
    if (date_till) TRY(check_date(*date_till, "date_till"));
    const Instant from = date_from ? zone.reaches(*date_from) : desk.now();
    const Instant till = date_till ? zone.reaches(*date_till + std::chrono::days(1)) : Instant::max();
    const auto wanted = FoldedText(query).letters();
    const auto events =
        Table<Event>(call.store).list({.index = "ends_at", .from = key_part(from + Duration(1)), .limit = most_read});
    std::vector<const Event*> found;
    for (const Event& event : events) {
      FoldedText text;
      for (const auto* part : {&event.name, &event.description, &event.location}) {
        if (!wanted.empty()) text.add_field(*part);
      }
      if (event.cancelled || event.starts_at >= till || !text.letters().contains(wanted)) continue;
      found.insert(std::ranges::upper_bound(found, event.starts_at, {}, &Event::starts_at), &event);
    }
    JsonWriter out;
    out.begin_object().key("items").begin_array();
    for (const Event* event : found | std::views::take(limit)) write_event(out, call, desk, *event);
    out.end_array().member("more", std::ssize(found) > limit || events.size() == most_read);
    return out.end_object().take_json();
  }
};

struct EventGet {
  Id event_id = 0;

  static constexpr About about =
      visitor_tool({.name = "event_get",
                    .summary = "One event, with its ticket types, prices and places left. Tier 1.",
                    .effect = Effect::read,
                    .lacks = &lacks_events_mode});
  static constexpr Field fields[]{field<&EventGet::event_id>("event_id", "From event_list.", id_rules)};

  Result<RawJson> run(Call& call) const {
    JsonWriter out;
    write_event(out, call, Desk(call), TRY(load_event(call.store, event_id)));
    return out.take_json();
  }
};

Result<Claim> claim_order(const Desk& desk, Id event_id, std::span<const TicketCount> order, Buyer buyer) {
  const Event event = TRY(load_event(desk.store, event_id));
  TRY(check_on_sale(desk, event));
  auto tickets = TRY(read_order(event, order));
  TRY(check_order_size(event, std::ssize(tickets), "tickets"));
  TRY(Stock(desk, event).take(tickets, buyer));
  return claim_tickets(desk, event, std::move(tickets), buyer.unverified);
}

// Gives new tickets their codes, and the first ones these names.
Result<> issue_tickets(const Desk& desk, Booking& booking, std::span<const std::string> attendees) {
  if (attendees.size() > booking.tickets.size()) return fail(Code::invalid, "attendees: has more names than tickets");
  for (std::size_t i = 0; i < booking.tickets.size(); ++i) {
    Ticket& ticket = booking.tickets[i];
    if (ticket.code.empty()) ticket.code = concat(booking.reference, '-', random_code(desk.store, 8));
    if (i < attendees.size()) ticket.attendee = TRY(read_guest_name(attendees[i], concat("attendees[", i, ']')));
  }
  return {};
}

struct TicketHold {
  Id event_id = 0;
  std::vector<TicketCount> tickets;

  static constexpr About about = visitor_tool(
      {.name = "ticket_hold",
       .summary = "Keep tickets at today's prices for some minutes: all of them, or none. Pass its hold_token to "
                  "event_book. Tier 2.",
       .effect = Effect::create,
       .right = "booking_create",
       .lacks = &lacks_events});
  static constexpr Field fields[]{
      field<&TicketHold::event_id>("event_id", "From event_list.", id_rules),
      field<&TicketHold::tickets>("tickets", "How many of each type.", {.required = true, .min = 1, .max = 20})};

  Result<RawJson> run(Call& call) const {
    const Desk desk = TRY(open_desk(call));
    return hold_for(call, desk, TRY(claim_order(desk, event_id, tickets, {call.caller.visitor, true})));
  }
};

struct EventBook {
  std::optional<std::string> hold_token;
  std::optional<Id> event_id;
  std::vector<TicketCount> tickets;
  std::optional<Contact> contact;
  std::vector<std::string> attendees;
  std::string remarks;

  static constexpr About about = visitor_tool(
      {.name = "event_book",
       .summary = "Book tickets, from a hold_token or from event_id and tickets. Each gets its own code. Keep the "
                  "manage_token. Tier 2.",
       .effect = Effect::create,
       .right = "booking_create",
       .lacks = &lacks_events,
       .retry_token = "hold_token"});
  static constexpr Field fields[]{
      field<&EventBook::hold_token>("hold_token", "From ticket_hold or a waitlist offer.", token_rules),
      field<&EventBook::event_id>("event_id", "Without a hold: the event."),
      field<&EventBook::tickets>("tickets", "Without a hold: how many of each type.", order_rules),
      field<&EventBook::contact>("contact", "Who books. Only an offer needs none."),
      field<&EventBook::attendees>("attendees", attendees_help, attendee_rules),
      field<&EventBook::remarks>("remarks", "The guest's wishes.", remarks_rules)};

  Result<Booking> start(Call& call, const Desk& desk) const {
    if (hold_token) {
      const Hold hold = TRY(find_hold(desk, *hold_token));
      if (!hold.event_id) return fail(Code::invalid, "hold_token: is for a table; use booking_create");
      if (!tickets.empty() || (event_id && event_id != hold.event_id)) {
        return fail(Code::invalid, "hold_token: already says the event and the tickets; leave those out");
      }
      return redeem_hold(call, desk, hold, contact);
    }
    if (!event_id) return fail(Code::invalid, "give a hold_token, or event_id and tickets");
    TRY(limit_visitors(call, desk));
    return start_booking(call, desk, TRY(claim_order(desk, *event_id, tickets, {call.caller.visitor})), contact);
  }

  Result<RawJson> run(Call& call) const {
    const Desk desk = TRY(open_desk(call));
    auto booking = TRY(start(call, desk));
    booking.remarks = remarks;
    TRY(issue_tickets(desk, booking, attendees));
    return finish_booking(call, desk, std::move(booking));
  }
};

// Tickets that the new order still has keep their codes and prices.
Result<> reorder(const Desk& desk, Booking& booking, std::span<const TicketCount> order, Buyer buyer) {
  const Event event = TRY(load_event(desk.store, booking.event_id.value_or(0)));
  auto added = TRY(read_order(event, order));
  const auto total = std::ssize(added);
  std::vector<Ticket> kept;
  Stock stock(desk, event);
  for (const Ticket& ticket : booking.tickets) {
    if (const auto same = std::ranges::find(added, ticket.type, &Ticket::type); same != added.end()) {
      added.erase(same);
      kept.push_back(ticket);
    } else {
      stock.give_back({&ticket, 1}, {booking.unverified});
    }
  }
  if (!added.empty()) {
    TRY(check_on_sale(desk, event));
    TRY(check_order_size(event, total, "tickets"));
    TRY(stock.take(added, buyer));
  } else if (total == booking.number) {
    return {};
  }
  kept.append_range(added);
  set_tickets(booking, std::move(kept));
  added.empty() ? lower_deposit(desk, booking) : set_deposit(desk, booking);
  return {};
}

struct EventBookingUpdate : OwnBooking {
  using Base = OwnBooking;
  std::vector<TicketCount> tickets;
  std::vector<std::string> attendees;

  static constexpr About about = visitor_tool(
      {.name = "event_booking_update",
       .summary = "Change a booking's tickets or names. Tickets that stay keep their codes and prices. If it cannot "
                  "be done, nothing changes. Tier 2.",
       .effect = Effect::update,
       .right = "booking_edit",
       .lacks = &lacks_events});
  static constexpr Field fields[]{
      field<&EventBookingUpdate::tickets>("tickets", "The whole order as it should be.", order_rules),
      field<&EventBookingUpdate::attendees>("attendees", attendees_help, attendee_rules)};

  Result<RawJson> run(Call& call) const {
    const Desk desk = TRY(open_desk(call));
    const Booking before = TRY(load_to("change", desk.settings().change_cutoff_minutes, call, desk));
    if (!before.event_id) return fail(Code::invalid, "reference: is for a table; use booking_update");
    Booking booking = before;
    if (!tickets.empty()) TRY(reorder(desk, booking, tickets, {call.caller.visitor && before.unverified}));
    TRY(issue_tickets(desk, booking, attendees));
    if (pack(booking) == pack(before)) return show_booking(desk, booking, audience_of(call, token()));
    return finish_change(call, desk, std::move(booking), before, token());
  }
};

constexpr Tool tools[]{tool<EventList>(), tool<EventGet>(), tool<TicketHold>(), tool<EventBook>(),
                       tool<EventBookingUpdate>()};

}  // namespace

std::span<const Tool> event_tools() { return tools; }

}  // namespace portico::booking
