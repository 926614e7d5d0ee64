#include "worker/packs/booking/bookings.hpp"
#include "worker/packs/booking/lapse.hpp"
#include "worker/packs/booking/tools/callers.hpp"

namespace portico::booking {
namespace {

constexpr std::string_view date_from_help = "A slot's date_from, or a local time such as 2027-03-27T19:30.";

Result<Claim> claim_slot(const Desk& desk, std::optional<Id> object_id, std::string_view date_from, const Wish& wish) {
  const Floor& floor = *TRY(desk.venue->choose_floor(object_id));
  const Instant from = TRY(desk.venue->read_time(date_from, "date_from"));
  return claim_table(desk, floor, wish, TRY(Finder(desk.store, *desk.venue, floor, wish).place_or_explain(from)));
}

struct HoldCreate {
  std::optional<Id> object_id;
  std::string date_from;
  std::int64_t number = 0;

  static constexpr About about = visitor_tool(
      {.name = "hold_create",
       .summary = "Keep a table for some minutes while the guest gives their details. Pass its hold_token to "
                  "booking_create. Tier 2.",
       .effect = Effect::create,
       .right = "booking_create",
       .lacks = &lacks_reservations});
  static constexpr Field fields[]{
      field<&HoldCreate::object_id>("object_id", object_id_help),
      field<&HoldCreate::date_from>("date_from", date_from_help, required_time_rules),
      field<&HoldCreate::number>("number", "People.", {.required = true, .min = 1, .max = largest_party})};

  Result<RawJson> run(Call& call) const {
    const Desk desk = TRY(open_desk(call));
    Wish wish = wish_of(call, number);
    wish.is_hold = true;
    return hold_for(call, desk, TRY(claim_slot(desk, object_id, date_from, wish)));
  }
};

struct BookingCreate {
  std::optional<std::string> hold_token;
  std::optional<Id> object_id;
  std::optional<std::string> date_from;
  std::optional<std::int64_t> number;
  std::optional<Contact> contact;
  std::string remarks;
  bool overrides = false;

  static constexpr About about = visitor_tool(
      {.name = "booking_create",
       .summary = "Book a table, from a hold_token or from date_from and number. Tell the guest the reference and "
                  "until when the table is theirs, and keep the manage_token. Tier 2.",
       .effect = Effect::create,
       .right = "booking_create",
       .lacks = &lacks_reservations,
       .retry_token = "hold_token"});
  static constexpr Field fields[]{
      field<&BookingCreate::hold_token>("hold_token", "From hold_create or a waitlist offer.", token_rules),
      field<&BookingCreate::object_id>("object_id", object_id_help),
      field<&BookingCreate::date_from>("date_from", date_from_help, time_rules),
      field<&BookingCreate::number>("number", "People.", party_rules),
      field<&BookingCreate::contact>("contact", "Who is coming. Only an offer needs none."),
      field<&BookingCreate::remarks>("remarks", "The guest's wishes and allergies.", remarks_rules),
      field<&BookingCreate::overrides>("override", "Staff only: exceed hours, pacing and party limits.")};

  Result<Booking> from_hold(Call& call, const Desk& desk, std::string_view token) const {
    const Hold hold = TRY(find_hold(desk, token));
    if (!hold.object_id) return fail(Code::invalid, "hold_token: is for tickets; use event_book");
    const Instant from = date_from ? TRY(desk.venue->read_time(*date_from, "date_from")) : hold.date_from;
    if (from != hold.date_from || number.value_or(hold.number) != hold.number ||
        (object_id && object_id != hold.object_id)) {
      return fail(Code::invalid, "hold_token: is for ", hold.number, " at ", hold.title, ", ",
                  desk.local(hold.date_from), "; release it to book something else");
    }
    return redeem_hold(call, desk, hold, contact);
  }

  Result<Booking> from_slot(Call& call, const Desk& desk) const {
    if (!date_from || !number) return fail(Code::invalid, "give a hold_token, or date_from and number");
    Wish wish = wish_of(call, *number);
    if (overrides) {
      TRY(use_override(call, Door::booking));
      wish.rigor = Rigor::tables_only;
    }
    TRY(limit_visitors(call, desk));
    auto booking = TRY(start_booking(call, desk, TRY(claim_slot(desk, object_id, *date_from, wish)), contact));
    if (overrides) booking.overridden_by = call.caller.actor.name;
    return booking;
  }

  Result<RawJson> run(Call& call) const {
    const Desk desk = TRY(open_desk(call));
    auto booking = TRY(hold_token ? from_hold(call, desk, *hold_token) : from_slot(call, desk));
    booking.remarks = remarks;
    return finish_booking(call, desk, std::move(booking));
  }
};

struct BookingUpdate : OwnBooking {
  using Base = OwnBooking;
  std::optional<std::string> date_from;
  std::optional<std::int64_t> number;
  std::optional<std::string> remarks;

  static constexpr About about = visitor_tool(
      {.name = "booking_update",
       .summary = "Change a table booking's time, party or remarks. If that cannot be done, it stays as it was. Guests "
                  "can until the cut-off. Tier 2.",
       .effect = Effect::update,
       .right = "booking_edit",
       .lacks = &lacks_reservations});
  static constexpr Field fields[]{field<&BookingUpdate::date_from>("date_from", date_from_help, time_rules),
                                  field<&BookingUpdate::number>("number", "People.", party_rules),
                                  field<&BookingUpdate::remarks>("remarks", "Replaces them.", remarks_rules)};

  Result<RawJson> run(Call& call) const {
    const Desk desk = TRY(open_desk(call));
    const Booking before = TRY(load_to("change", desk.settings().change_cutoff_minutes, call, desk));
    if (!before.object_id) return fail(Code::invalid, "reference: is for tickets; use event_booking_update");
    Booking booking = before;
    booking.remarks = remarks.value_or(before.remarks);
    const Instant from = date_from ? TRY(desk.venue->read_time(*date_from, "date_from")) : before.date_from;
    if (const auto party = number.value_or(before.number); from != before.date_from || party != before.number) {
      const Floor& floor = *TRY(desk.venue->choose_floor(before.object_id));
      TRY(rebook(desk, floor, booking, wish_to_change(call, floor, before, party), from));
    } else if (booking.remarks == before.remarks) {
      return show_booking(desk, booking, audience_of(call, token()));
    }
    return finish_change(call, desk, std::move(booking), before, token());
  }
};

constexpr Tool tools[]{tool<HoldCreate>(), tool<BookingCreate>(), tool<BookingUpdate>()};

}  // namespace

std::span<const Tool> reservation_tools() { return tools; }

}  // namespace portico::booking
