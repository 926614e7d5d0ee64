#include "shared/crypto.hpp"
#include "shared/store/table.hpp"
#include "worker/packs/booking/contact.hpp"
#include "worker/packs/booking/lapse.hpp"
#include "worker/packs/booking/tools/callers.hpp"

namespace portico::booking {
namespace {

struct Window {
  std::string from = "05:00";
  std::string till = "04:59";

  static constexpr Field fields[]{field<&Window::from>("from", "The earliest start.", {.min = 1, .max = 5}),
                                  field<&Window::till>("till", "The latest start.", {.min = 1, .max = 5})};
};

struct WaitlistJoin {
  std::optional<Id> object_id;
  std::optional<Date> date;
  Window window;
  std::optional<Id> event_id;
  std::string ticket_type;
  std::int64_t number = 0;
  Contact contact;

  static constexpr About about = visitor_tool(
      {.name = "waitlist_join",
       .summary = "Wait for a table on a full day, or for tickets to a sold-out event. What comes free is held for the "
                  "oldest entry that it fits, and offered by mail. Tier 2.",
       .effect = Effect::create,
       .right = "booking_create"});
  static constexpr Field fields[]{
      field<&WaitlistJoin::object_id>("object_id", object_id_help),
      field<&WaitlistJoin::date>("date", "For a table: the service day."),
      field<&WaitlistJoin::window>("window", "Local times, such as 19:00 and 20:30. Default: all day."),
      field<&WaitlistJoin::event_id>("event_id", "For tickets: the event."),
      field<&WaitlistJoin::ticket_type>("ticket_type", "Default: any.", {.max = 120}),
      field<&WaitlistJoin::number>("number", "People.", {.required = true, .min = 1, .max = largest_party}),
      field<&WaitlistJoin::contact>("contact", "Who is waiting.", {.required = true})};

  Result<WaitlistEntry> for_table(const Desk& desk) const {
    if (!date || event_id) return fail(Code::invalid, "date: is required, and no event_id, in the mode reservations");
    TRY(check_date(*date, "date"));
    const Id object = TRY(desk.venue->choose_floor(object_id))->object.id;
    const auto from = TRY(read_service_clock(window.from, "window.from"));
    const auto till = TRY(read_service_clock(window.till, "window.till"));
    if (till < from) return fail(Code::invalid, "window.till: must not be before window.from");
    return WaitlistEntry{.queue = queue_of(object, *date),
                         .object_id = object,
                         .earliest = desk.venue->zone.reaches(*date, from),
                         .latest = desk.venue->zone.reaches(*date, till)};
  }

  Result<WaitlistEntry> for_event() const {
    if (!event_id || date) return fail(Code::invalid, "event_id: is required, and no date, in the mode events");
    return WaitlistEntry{.queue = queue_of(*event_id), .event_id = event_id, .ticket_type = ticket_type};
  }

  Result<RawJson> run(Call& call) const {
    const Desk desk = TRY(open_desk(call));
    auto entry = TRY(lacks_events_mode(call.store).empty() ? for_event() : for_table(desk));
    entry.number = number;
    entry.contact = TRY(read_contact(contact));
    entry.by_visitor = call.caller.visitor;
    TRY(limit_visitors(call, desk));
    const auto token = TRY(add_entry(desk, entry));
    JsonWriter out;
    write_entry(out.begin_object().member("token", token), desk, entry, audience_of(call));
    out.member("offer_by_mail", !entry.contact.email.empty() && can_send_messages(call.store));
    return out.end_object().take_json();
  }
};

struct WaitlistLeave {
  std::string token;

  static constexpr About about = visitor_tool({.name = "waitlist_leave",
                                               .summary = "Leave the waitlist, giving up any open offer. Tier 2.",
                                               .effect = Effect::remove,
                                               .right = "booking_create"});
  static constexpr Field fields[]{field<&WaitlistLeave::token>("token", "From waitlist_join.", required_token_rules)};

  Result<RawJson> run(Call& call) const {
    const Desk desk = TRY(open_desk(call));
    const auto entry = Table<WaitlistEntry>(call.store).find("token_hash", hash_secret(token));
    if (!entry) return RawJson{R"({"left":false})"};
    if (const auto offer = remove_entry(desk, *entry)) TRY(offer_freed(desk, *offer));
    return RawJson{R"({"left":true})"};
  }
};

constexpr Tool tools[]{tool<WaitlistJoin>(), tool<WaitlistLeave>()};

}  // namespace

std::span<const Tool> waitlist_tools() { return tools; }

}  // namespace portico::booking
