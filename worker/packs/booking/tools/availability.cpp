#include "worker/packs/booking/tools/callers.hpp"

namespace portico::booking {
namespace {

struct ObjectList {
  static constexpr About about =
      visitor_tool({.name = "object_list",
                    .summary = "What can be reserved, with party limits, notice, horizon and price. Tier 1.",
                    .effect = Effect::read,
                    .lacks = &lacks_reservations_mode});

  Result<RawJson> run(Call& call) const {
    const Desk desk(call);
    JsonWriter out;
    out.begin_object().key("items").begin_array();
    for (const Floor& floor : desk.venue->floors) {
      if (!floor.object.active) continue;
      write_record(out.begin_object(), type_of<Object>, &floor.object, floor.object.id);
      out.member("currency", desk.settings().currency).end_object();
    }
    return out.end_array().end_object().take_json();
  }
};

void write_slots(JsonWriter& out, std::string_view name, const Desk& desk, std::span<const Placement> slots) {
  constexpr std::size_t clock_at = "2027-03-27T"sv.size();
  out.key(name).begin_array();
  for (const Placement& slot : slots) {
    const auto from = desk.local(slot.from);
    out.begin_object().member("time", std::string_view(from).substr(clock_at, "19:30"sv.size()));
    out.member("date_from", from).member("date_till", desk.local(slot.till)).end_object();
  }
  out.end_array();
}

struct AvailabilityCheck {
  std::optional<Id> object_id;
  Date date;
  std::optional<std::string> time;
  std::int64_t number = 0;
  std::optional<std::string> reference;
  std::optional<std::string> manage_token;

  static constexpr About about = visitor_tool(
      {.name = "availability_check",
       .summary = "The times at which a party can be booked on a day, each with when the table is needed back. With a "
                  "time: whether that one is free, or why not and three nearby. Tier 1.",
       .effect = Effect::read,
       .lacks = &lacks_reservations});
  static constexpr Field fields[]{
      field<&AvailabilityCheck::object_id>("object_id", object_id_help),
      field<&AvailabilityCheck::date>("date", "The service day, which runs until 05:00.", {.required = true}),
      field<&AvailabilityCheck::time>("time", "Local, such as 19:30.", {.min = 1, .max = 5}),
      field<&AvailabilityCheck::number>("number", "People.", {.required = true, .min = 1, .max = largest_party}),
      field<&AvailabilityCheck::reference>("reference", "To see where this booking could move.", token_rules),
      field<&AvailabilityCheck::manage_token>("manage_token", "That booking's. Staff need none.", token_rules)};

  // Both showings, if the clocks go back over it.
  Result<DayOffer> check_time(const Desk& desk, Finder& finder, Minutes clock) const {
    const auto shown = desk.venue->zone.showings(date, clock);
    if (!shown) return fail(Code::invalid, "time: the clocks skip ", to_clock(clock), " in that night");
    DayOffer offer;
    for (const Instant from : {shown->first, shown->last}) {
      auto placement = finder.place(from);
      if (placement) {
        offer.slots.push_back(*std::move(placement));
      } else {
        offer.obstacle = placement.error();
      }
      if (shown->first == shown->last) break;
    }
    return offer;
  }

  Result<RawJson> run(Call& call) const {
    const Desk desk(call);
    TRY(check_date(date, "date"));
    std::optional<Booking> own;
    if (reference && !manage_token && !call.caller.visitor && !call.caller.rights.contains("booking_view")) {
      return fail(Code::forbidden, "reference: needs its manage_token, or the right booking_view");
    }
    if (reference) own = TRY(OwnBooking{*reference, manage_token}.load(call));
    const Floor& floor = *TRY(desk.venue->choose_floor(own && own->object_id ? own->object_id : object_id));
    Finder finder(call.store, *desk.venue, floor,
                  own ? wish_to_change(call, floor, *own, number) : wish_of(call, number));
    const auto clock = time ? std::optional(TRY(read_service_clock(*time, "time"))) : std::nullopt;
    const auto [slots, obstacle] = clock ? TRY(check_time(desk, finder, *clock)) : finder.day(date);

    JsonWriter out(128 * (slots.size() + 2));
    out.begin_object().member("object_id", floor.object.id).member("date", date).member("number", number);
    write_slots(out.member("available", !slots.empty()), "slots", desk, slots);
    if (slots.empty()) {
      out.member("reason", name_of(obstacle)).member("message", finder.explain(obstacle, date));
      out.member("waitlist", can_clear(obstacle));
      if (clock) write_slots(out, "alternatives", desk, finder.nearby(desk.venue->zone.reaches(date, *clock)));
    }
    return out.end_object().take_json();
  }
};

constexpr Tool tools[]{tool<ObjectList>(), tool<AvailabilityCheck>()};

}  // namespace

std::span<const Tool> availability_tools() { return tools; }

}  // namespace portico::booking
