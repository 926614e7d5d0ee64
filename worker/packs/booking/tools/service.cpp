// What staff do to one booking during the day.
#include <algorithm>

#include "worker/packs/booking/bookings.hpp"
#include "worker/packs/booking/deposits.hpp"
#include "worker/packs/booking/lapse.hpp"
#include "worker/packs/booking/stock.hpp"
#include "worker/packs/booking/tools/staff.hpp"
#include "worker/tools/record_tools.hpp"

namespace portico::booking {
namespace {

// What it had may have gone to someone else since.
Result<> take_again(const Desk& desk, Booking& booking, Status status) {
  if (booking.event_id) {
    if (takes_place(booking.status) || !takes_place(status)) return {};
    const Event event = TRY(load_event(desk.store, *booking.event_id));
    if (event.cancelled) return fail(Code::conflict, "status: the event is cancelled");
    return Stock(desk, event).take(booking.tickets, {});
  }
  if (is_open(booking.status) || !is_open(status)) return {};
  const Floor& floor = *TRY(desk.venue->choose_floor(booking.object_id));
  const auto placement = Finder(desk.store, *desk.venue, floor, wish_of(floor, booking)).place(booking.date_from);
  if (!placement) return fail(Code::conflict, "status: its table has gone to someone else, and no other is free");
  return take_placement(desk, floor, *placement, booking);
}

struct BookingStatusSet : BookingId {
  using Base = BookingId;
  Status status = Status::confirmed;
  std::optional<std::string> staff_notes;

  static constexpr About about = staff_tool(
      {.name = "booking_status_set",
       .summary = "Set a booking's status. completed, cancelled and no_show free its table at once; going back takes a "
                  "free one. Cancelling also needs the right booking_cancel. Tier 2.",
       .effect = Effect::update,
       .right = "booking_edit"});
  static constexpr Field fields[]{
      field<&BookingStatusSet::status>("status", "The new status.", {.required = true}),
      field<&BookingStatusSet::staff_notes>("staff_notes", "Replaces them. Guests never see them.", remarks_rules)};

  Result<> check_allowed(const Call& call, const Desk& desk, const Booking& booking) const {
    if (status == Status::cancelled && !call.caller.rights.contains("booking_cancel")) {
      return fail(Code::forbidden, "status: cancelling needs the right booking_cancel");
    }
    const Instant late = booking.date_from + Minutes(desk.settings().no_show_minutes);
    if (status == Status::no_show && desk.now() < late) {
      return fail(Code::conflict, "status: no_show is possible from ", desk.local(late));
    }
    if (status == Status::no_show && !is_expected(booking.status) && booking.status != status) {
      return fail(Code::conflict, "status: the booking is ", name_of(booking.status), ", so it is no no_show");
    }
    return {};
  }

  Result<RawJson> run(Call& call) const {
    const Desk desk = TRY(open_desk(call));
    auto booking = TRY(load_booking(call, booking_id));
    TRY(check_allowed(call, desk, booking));
    TRY(take_again(desk, booking, status));
    const Status before = std::exchange(booking.status, status);
    booking.staff_notes = staff_notes.value_or(booking.staff_notes);
    if (status != Status::pending) booking.unverified = false;
    if (status != Status::cancelled) booking.cancel_reason.clear();
    TRY(save_booking(desk, booking));

    std::optional<Mailing> mailing;
    if (status == Status::cancelled && before != status) {
      mailing = TRY(notify(desk, booking, Notice::cancellation));
    } else if (status == Status::confirmed && (before == Status::pending || before == Status::cancelled)) {
      mailing = TRY(notify(desk, booking, Notice::confirmation));
    } else if (status != Status::confirmed) {
      withdraw_reminder(desk, booking);
    }
    TRY(pass_on(desk, booking, booking));
    return show_booking(desk, booking, Audience::staff, mailing);
  }
};

struct BookingMove : BookingId {
  using Base = BookingId;
  std::optional<std::string> date_from;
  std::optional<std::string> date_till;
  std::optional<std::int64_t> number;
  bool overrides = false;

  static constexpr About about = staff_tool(
      {.name = "booking_move",
       .summary =
           "Change a table booking's start, end or party, whatever the cut-off. It never shares a table. Tier 2.",
       .effect = Effect::update,
       .right = "booking_edit"});
  static constexpr Field fields[]{
      field<&BookingMove::date_from>("date_from", "Local, such as 2027-03-27T19:30.", time_rules),
      field<&BookingMove::date_till>("date_till", "Default: after the turn time.", time_rules),
      field<&BookingMove::number>("number", "People.", party_rules),
      field<&BookingMove::overrides>("override", "Exceed hours and pacing. Needs the right booking_override.")};

  Result<Wish> read_wish(const Desk& desk, const Floor& floor, const Booking& booking, Instant from) const {
    Wish wish = wish_of(floor, booking);
    wish.number = number.value_or(booking.number);
    wish.channel = std::max(wish.channel, Channel::staff);
    wish.only_own_tables = booking.status == Status::seated && floor.seats_at(wish.own_tables) >= wish.number;
    if (!overrides && (from != booking.date_from || wish.number > booking.number)) wish.rigor = Rigor::hours_and_pacing;
    if (from != booking.date_from || wish.number > booking.number) wish.length.reset();
    if (!date_till) return wish;
    wish.length = std::chrono::floor<Minutes>(TRY(desk.venue->read_time(*date_till, "date_till")) - from);
    if (wish.length <= Minutes(0) || wish.length > std::chrono::days(1)) {
      return fail(Code::invalid, "date_till: must be after date_from, by at most a day");
    }
    return wish;
  }

  Result<RawJson> run(Call& call) const {
    const Desk desk = TRY(open_desk(call));
    const auto [before, floor] = TRY(load_party(call, desk, booking_id));
    if (!date_from && !date_till && !number) return fail(Code::invalid, "give date_from, date_till or number");
    const Instant from = date_from ? TRY(desk.venue->read_time(*date_from, "date_from")) : before.date_from;
    if (from != before.date_from && from < desk.venue->start_of(TRY(read_day(desk, {})))) {
      return fail(Code::invalid, "date_from: that day has passed");
    }
    Booking booking = before;
    if (overrides) {
      TRY(use_override(call, Door::operations));
      booking.overridden_by = call.caller.actor.name;
    }
    TRY(rebook(desk, floor, booking, TRY(read_wish(desk, floor, before, from)), from));
    return finish_change(call, desk, std::move(booking), before, {});
  }
};

struct TicketCheckin {
  std::string code;
  std::optional<Id> event_id;
  bool undo = false;

  static constexpr About about =
      staff_tool({.name = "ticket_checkin",
                  .summary = "Let a ticket in, once. A second try fails, with the time of the first. Tier 2.",
                  .effect = Effect::update,
                  .right = "booking_edit"});
  static constexpr Field fields[]{
      field<&TicketCheckin::code>("code", "The ticket's code.", required_token_rules),
      field<&TicketCheckin::event_id>("event_id", "If given, tickets of other events are refused."),
      field<&TicketCheckin::undo>("undo", "Take a check-in back.")};

  Result<RawJson> run(Call& call) const {
    const Desk desk = TRY(open_desk(call));
    const auto wanted = upper_case(trim(code));
    auto booking = find_by_reference(call.store, wanted.substr(0, wanted.find('-'))).value_or(Booking{});
    const auto ticket = std::ranges::find(booking.tickets, wanted, &Ticket::code);
    if (ticket == booking.tickets.end()) return fail(Code::not_found, "code: there is no such ticket");
    if (event_id && event_id != booking.event_id) return fail(Code::conflict, "code: is for ", booking.title);
    if (booking.status == Status::pending || !takes_place(booking.status)) {
      return fail(Code::conflict, "code: its booking is ", name_of(booking.status));
    }
    if (!undo && ticket->checked_in_at) {
      return fail(Code::conflict, "code: already checked in at ", desk.local(*ticket->checked_in_at));
    }
    ticket->checked_in_at = undo ? std::nullopt : std::optional(desk.now());
    const bool anyone_in =
        std::ranges::any_of(booking.tickets, [](const Ticket& t) { return t.checked_in_at.has_value(); });
    if (booking.status <= Status::arrived) booking.status = anyone_in ? Status::arrived : Status::confirmed;
    TRY(save_booking(desk, booking));
    JsonWriter out;
    write_ticket(out.begin_object().member("checked_in", !undo), desk, *ticket);
    out.member("booking_id", booking.id).optional_member("event_id", booking.event_id).member("title", booking.title);
    out.member("date_from", desk.local(booking.date_from)).member("booked_by", booking.contact.name);
    return out.end_object().take_json();
  }
};

struct PaymentRecord : BookingId {
  using Base = BookingId;
  Money amount;
  std::string note;

  static constexpr About about = staff_tool(
      {.name = "payment_record",
       .summary = "Note a payment, which confirms a booking once its deposit is covered. A negative amount corrects or "
                  "refunds. No money moves. Tier 2.",
       .effect = Effect::create,
       .right = "payment_edit"});
  static constexpr Field fields[]{
      field<&PaymentRecord::amount>("amount", "In the venue's currency.",
                                    {.required = true, .min = -10'000'000, .max = 10'000'000}),
      field<&PaymentRecord::note>("note", "Such as how it was paid.", {.max = 200})};

  Result<RawJson> run(Call& call) const {
    constexpr std::size_t most_payments = 100;
    const Desk desk = TRY(open_desk(call));
    auto booking = TRY(load_booking(call, booking_id));
    const Money paid_before = booking.paid();
    const Status before = booking.status;
    // It may have changed while no booking had an amount.
    booking.currency = desk.settings().currency;
    TRY(check_amount(amount, booking.currency, "amount"));
    if (amount == Money{}) return fail(Code::invalid, "amount: must not be 0");
    if (plus(paid_before, amount) < Money{})
      return fail(Code::invalid, "amount: only ", to_text(paid_before), " is paid");
    if (booking.payments.size() == most_payments) return fail(Code::too_large, "a booking has at most 100 payments");
    booking.payments.push_back({amount, desk.now(), call.caller.actor.name, note});
    booking.unverified = false;
    confirm_if_paid(booking);
    // A correction takes the confirmation back, but sets no new deadline: staff decide what happens.
    if (before == Status::confirmed && paid_before >= booking.deposit && booking.paid() < booking.deposit) {
      booking.status = Status::pending;
      withdraw_reminder(desk, booking);
    }
    TRY(save_booking(desk, booking));
    std::optional<Mailing> mailing;
    if (before == Status::pending && booking.status != before) {
      mailing = TRY(notify(desk, booking, Notice::confirmation));
    }
    // It no longer counts against the visitors' share.
    TRY(pass_on(desk, booking, booking));
    return show_booking(desk, booking, Audience::staff, mailing);
  }
};

struct WaitlistOfferTool {
  Id entry_id = 0;
  std::optional<std::string> date_from;

  static constexpr About about = staff_tool(
      {.name = "waitlist_offer",
       .summary = "Hold a table or tickets for a waitlist entry, out of turn if need be, and mail the offer. Its "
                  "hold_token books it. Tier 2.",
       .effect = Effect::create,
       .right = "booking_create"});
  static constexpr Field fields[]{field<&WaitlistOfferTool::entry_id>("entry_id", "From waitlist_list.", id_rules),
                                  field<&WaitlistOfferTool::date_from>(
                                      "date_from", "Default: the first free time that they asked for.", time_rules)};

  Result<RawJson> run(Call& call) const {
    const Desk desk = TRY(open_desk(call));
    auto entry = TRY(load_record<WaitlistEntry>(call, entry_id, "entry_id"));
    const auto at = date_from ? std::optional(TRY(desk.venue->read_time(*date_from, "date_from"))) : std::nullopt;
    const auto replaced = Table<Hold>(call.store).get(entry.hold_id.value_or(0));
    const auto [hold, token, mailing] = TRY(offer_by_hand(desk, std::move(entry), at));
    if (replaced) TRY(offer_freed(desk, *replaced));
    JsonWriter out;
    write_hold(out.begin_object().member("hold_token", token).member("offer_url", offer_url(desk, token)), desk, hold);
    return out.member("notification", name_of(mailing)).end_object().take_json();
  }
};

constexpr Tool tools[]{tool<BookingStatusSet>(), tool<BookingMove>(), tool<TicketCheckin>(), tool<PaymentRecord>(),
                       tool<WaitlistOfferTool>()};

}  // namespace

std::span<const Tool> service_tools() { return tools; }

}  // namespace portico::booking
