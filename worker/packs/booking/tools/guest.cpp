// The booking door's tools that both agent modes have.
#include "shared/store/single.hpp"
#include "worker/identity/endpoints.hpp"
#include "worker/identity/throttle.hpp"
#include "worker/packs/booking/bookings.hpp"
#include "worker/packs/booking/lapse.hpp"
#include "worker/packs/booking/tools/callers.hpp"

namespace portico::booking {
namespace {

void write_hours(JsonWriter& out, const Floor& floor, Date today) {
  out.begin_object().member("object_id", floor.object.id).member("name", floor.object.name).key("week").begin_array();
  for (std::size_t day = 0; day < floor.week.size(); ++day) {
    if (floor.week[day].empty()) continue;
    write_sittings(out.begin_object().member("weekday", name_of(static_cast<Weekday>(day))), floor.week[day]);
    out.end_object();
  }
  out.end_array().key("exceptions").begin_array();
  for (const SpecialDays& days : floor.exceptions) {
    if (days.last < today || days.first > today + std::chrono::days(floor.object.horizon_days)) continue;
    out.begin_object().optional_member("name", days.name).member("date_from", days.first);
    write_sittings(out.member("date_till", days.last).member("closed", days.sittings.empty()), days.sittings);
    out.end_object();
  }
  out.end_array().end_object();
}

struct VenueInfo {
  static constexpr About about = visitor_tool(
      {.name = "venue_info",
       .summary = "The venue's name, address, phone, opening hours, policies and local time. Call it first, to know "
                  "what today is. Tier 1.",
       .effect = Effect::read});

  Result<RawJson> run(Call& call) const {
    const Desk desk(call);
    const Settings& settings = desk.settings();
    const Date today = desk.venue->service_time(desk.now()).date;
    JsonWriter out;
    out.begin_object().member("name", settings.name).member("address", settings.address);
    out.member("phone", settings.phone).member("mode", name_of(load_single<DoorSettings>(call.store)->agent_mode));
    out.member("language", name_of(settings.language)).member("currency", settings.currency);
    out.member("time_zone", settings.time_zone).member("local_time", desk.local(desk.now())).member("today", today);
    out.member("sends_messages", can_send_messages(call.store));
    out.key("policies").begin_object().member("text", settings.policy_text);
    out.member("hold_minutes", settings.hold_minutes).member("change_cutoff_minutes", settings.change_cutoff_minutes);
    out.member("cancel_cutoff_minutes", settings.cancel_cutoff_minutes);
    out.member("no_show_minutes", settings.no_show_minutes).member("deposit_per_person", settings.deposit_per_person);
    out.member("deposit_from_number", settings.deposit_from_number).end_object().key("hours").begin_array();
    for (const Floor& floor : desk.venue->floors) {
      if (floor.object.active) write_hours(out, floor, today);
    }
    return out.end_array().end_object().take_json();
  }
};

struct BookingGet {
  std::optional<std::string> reference;
  std::optional<std::string> manage_token;
  std::optional<std::string> hold_token;

  static constexpr About about =
      visitor_tool({.name = "booking_get",
                    .summary = "A guest's own booking, with its cut-offs and what is due; or a hold or offer. Tier 2.",
                    .effect = Effect::read,
                    .right = "booking_view"});
  static constexpr Field fields[]{
      field<&BookingGet::reference>("reference", "The booking's reference.", {.min = 1, .max = 40}),
      field<&BookingGet::manage_token>("manage_token", "The guest's proof. Staff need none.", token_rules),
      field<&BookingGet::hold_token>("hold_token", "In place of both, to see a hold or an offer.", token_rules)};

  Result<RawJson> run(Call& call) const {
    const Desk desk(call);
    if (reference) {
      const OwnBooking own{*reference, manage_token};
      return show_booking(desk, TRY(own.load(call)), audience_of(call, own.token()));
    }
    if (hold_token) return show_hold(desk, TRY(find_hold(desk, *hold_token)), *hold_token);
    return fail(Code::invalid, "reference: is required");
  }
};

struct BookingCancel : OwnBooking {
  using Base = OwnBooking;
  std::string reason;

  static constexpr About about =
      visitor_tool({.name = "booking_cancel",
                    .summary = "Cancel a booking for good. Guests can until the cut-off, and must call after. Tier 2.",
                    .effect = Effect::remove,
                    .right = "booking_cancel"});
  static constexpr Field fields[]{field<&BookingCancel::reason>("reason", "For the staff.", remarks_rules)};

  Result<RawJson> run(Call& call) const {
    const Desk desk = TRY(open_desk(call));
    if (const auto booking = TRY(load(call)); booking.status == Status::cancelled) {
      return show_booking(desk, booking, audience_of(call, token()));
    }
    auto booking = TRY(load_to("cancel", desk.settings().cancel_cutoff_minutes, call, desk));
    const auto mailing = TRY(cancel_booking(desk, booking, reason));
    TRY(offer_freed(desk, booking));
    return show_booking(desk, booking, audience_of(call, token()), mailing);
  }
};

struct BookingLinkRequest {
  std::string reference;
  std::string email;

  static constexpr About about = visitor_tool(
      {.name = "booking_link_request",
       .summary = "Mail a guest who has lost their manage_token a new link. The answer never says whether the booking "
                  "exists. Tier 2.",
       .effect = Effect::update,
       .right = "booking_view"});
  static constexpr Field fields[]{
      field<&BookingLinkRequest::reference>("reference", "The booking's reference.", required_token_rules),
      field<&BookingLinkRequest::email>("email", "The address that it was made with.",
                                        {.required = true, .min = 3, .max = 254})};

  // Anyone can book under another's address, so the limit is on the address, however many bookings name it.
  void send_link(const Desk& desk, Booking booking) const {
    if (booking.contact.email.empty() || booking.contact.email != lower_case(trim(email))) return;
    if (!is_open(booking.status) || booking.date_till <= desk.now()) return;
    const Throttle limit{concat("booking/links/", booking.customer_id.value_or(0)), 5, std::chrono::days(1)};
    if (limit.is_spent(desk.store)) return;
    limit.count(desk.store);
    // A failure would tell that the booking exists.
    std::ignore = notify(desk, booking, Notice::link);
  }

  Result<RawJson> run(Call& call) const {
    const Desk desk(call);
    if (auto booking = find_by_reference(call.store, reference)) send_link(desk, *std::move(booking));
    const bool sends = can_send_messages(call.store);
    JsonWriter out;
    out.begin_object().member("notification", sends ? "queued_if_known" : name_of(Mailing::not_sent));
    out.member("message", sends ? "If a coming booking has this reference and address, its link is on the way there."
                                : concat("This venue sends no mail", desk.venue->call_us(), '.'));
    return out.end_object().take_json();
  }
};

struct HoldRelease {
  std::string hold_token;

  static constexpr About about =
      visitor_tool({.name = "hold_release",
                    .summary = "Give up a hold, or turn down a waitlist offer, so that others can book. Tier 2.",
                    .effect = Effect::remove,
                    .right = "booking_create"});
  static constexpr Field fields[]{
      field<&HoldRelease::hold_token>("hold_token", "From the hold or the offer.", required_token_rules)};

  Result<RawJson> run(Call& call) const {
    const Desk desk = TRY(open_desk(call));
    const auto hold = find_hold(desk, hold_token);
    if (!hold) return RawJson{R"({"released":false})"};
    give_up_hold(desk, *hold);
    TRY(offer_freed(desk, *hold));
    return RawJson{R"({"released":true})"};
  }
};

constexpr Tool tools[]{tool<VenueInfo>(), tool<BookingGet>(), tool<BookingCancel>(), tool<BookingLinkRequest>(),
                       tool<HoldRelease>()};

}  // namespace

std::span<const Tool> guest_tools() { return tools; }

}  // namespace portico::booking
