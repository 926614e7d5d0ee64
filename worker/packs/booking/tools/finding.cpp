// Lists and searches for staff. Each reads a bounded part of an index.
#include <algorithm>
#include <ranges>

#include "worker/packs/booking/stock.hpp"
#include "worker/packs/booking/tools/staff.hpp"

namespace portico::booking {
namespace {

constexpr Rules limit_rules{.min = 1, .max = 200};
constexpr Rules cursor_rules{.min = 1, .max = 60};
constexpr std::string_view cursor_help = "The next_cursor of the page before.";
constexpr std::string_view query_help = "The beginnings of names or of an email address, or a phone number.";

struct Days {
  std::optional<Date> date_from;
  std::optional<Date> date_till;

  static constexpr Field fields[]{field<&Days::date_from>("date_from", "The first service day."),
                                  field<&Days::date_till>("date_till", "The last service day.")};

  // What is not given is left open.
  [[nodiscard]] Result<Query> range(const Desk& desk) const {
    const Date first = TRY(read_day(desk, date_from, "date_from"));
    const Date last = TRY(read_day(desk, date_till, "date_till"));
    if (date_from && date_till && last < first) return fail(Code::invalid, "date_till: must not be before date_from");
    Query query = starting_on(*desk.venue, first, last);
    if (!date_from) query.from.reset();
    if (!date_till) query.before.reset();
    return query;
  }
};

struct BookingSearch : Days {
  using Base = Days;
  std::string query;
  std::int64_t limit = 50;

  static constexpr About about = staff_tool(
      {.name = "booking_search",
       .summary = "Find bookings by reference, name, email or phone, latest first; or without a query, those of some "
                  "days, from today on. Tier 3.",
       .effect = Effect::read,
       .right = "booking_view"});
  static constexpr Field fields[]{field<&BookingSearch::query>("query", "A reference, or a guest.", {.max = 254}),
                                  field<&BookingSearch::limit>("limit", "Most bookings to return.", limit_rules)};

  Result<RawJson> run(Call& call) const {
    constexpr std::size_t most_customers = 50;
    const Desk desk(call);
    const Table<Booking> bookings(call.store);
    Query wanted = TRY(range(desk));
    wanted.limit = static_cast<std::uint32_t>(limit + 1);
    std::vector<Booking> found;
    bool more = false;
    if (trim(query).empty()) {
      if (!date_from) wanted.from = key_part(desk.venue->start_of(TRY(read_day(desk, date_till))));
      found = bookings.list(wanted);
    } else if (auto booking = find_by_reference(call.store, query)) {
      found.push_back(*std::move(booking));
    } else {
      const auto customers = TRY(search_customers(call.store, query, most_customers));
      more = customers.size() == most_customers;
      for (const Customer& customer : customers) {
        const Query theirs{"customer_id", {key_part(customer.id)}, wanted.from, wanted.before, wanted.limit, true};
        for (Booking& each : bookings.list(theirs)) {
          const auto place = std::ranges::upper_bound(found, each.date_from, std::greater(), &Booking::date_from);
          found.insert(place, std::move(each));
          if (found.size() > wanted.limit) found.pop_back();
        }
      }
    }
    JsonWriter out;
    write_bookings(out.begin_object(), desk,
                   std::span(found).first(std::min(found.size(), static_cast<std::size_t>(limit))));
    return out.member("more", more || std::ssize(found) > limit).end_object().take_json();
  }
};

struct CustomerSearch {
  std::string query;
  std::int64_t limit = 20;

  static constexpr About about = staff_tool({.name = "customer_search",
                                             .summary = "Find guests by name, email or phone. Tier 3.",
                                             .effect = Effect::read,
                                             .right = "customer_view"});
  static constexpr Field fields[]{
      field<&CustomerSearch::query>("query", query_help, {.required = true, .min = 1, .max = 254}),
      field<&CustomerSearch::limit>("limit", "Most customers to return.", limit_rules)};

  Result<RawJson> run(Call& call) const {
    const auto found = TRY(search_customers(call.store, query, static_cast<std::size_t>(limit + 1)));
    JsonWriter out;
    out.begin_object().key("items").begin_array();
    for (const Customer& customer : found | std::views::take(limit)) {
      write_customer(out.begin_object(), customer);
      out.end_object();
    }
    return out.end_array().member("more", std::ssize(found) > limit).end_object().take_json();
  }
};

// A page of bookings. It ends early, with a cursor, rather than read on and on for ones that pass.
struct Paging {
  std::int64_t limit = 100;
  std::optional<std::string> cursor;

  static constexpr Field fields[]{field<&Paging::limit>("limit", "Most bookings to return.", limit_rules),
                                  field<&Paging::cursor>("cursor", cursor_help, cursor_rules)};

  struct Page {
    std::vector<Booking> bookings;
    std::string next_cursor;
  };

  [[nodiscard]] Result<Page> read(Store& store, Query query, const std::function<bool(const Booking&)>& passes) const {
    constexpr int most_batches = 10;
    if (cursor) {
      if (!std::ranges::all_of(*cursor, [](char c) { return is_alphanumeric(c) || c == ' '; })) {
        return fail(Code::invalid, "cursor: pass the next_cursor of the page before, or none");
      }
      query.from = std::max(query.from.value_or(""), *cursor);
    }
    query.limit = static_cast<std::uint32_t>(std::max<std::int64_t>(limit, 100) + 1);
    Page page;
    for (int batch = 0; batch < most_batches; ++batch) {
      auto bookings = Table<Booking>(store).list(query);
      const bool is_last = bookings.size() < query.limit;
      // The last of a full batch starts the next.
      if (!is_last) query.from = place_in(query, bookings.back());
      for (Booking& booking : std::span(bookings).first(bookings.size() - (is_last ? 0 : 1))) {
        if (!passes(booking)) continue;
        if (std::ssize(page.bookings) == limit) return Page{std::move(page.bookings), place_in(query, booking)};
        page.bookings.push_back(std::move(booking));
      }
      if (is_last) return page;
    }
    return Page{std::move(page.bookings), query.from.value_or("")};
  }
};

RawJson show_page(const Desk& desk, const Paging::Page& page) {
  JsonWriter out;
  write_bookings(out.begin_object(), desk, page.bookings);
  return out.optional_member("next_cursor", page.next_cursor).end_object().take_json();
}

struct BookingList : Paging {
  using Base = Paging;
  std::optional<Date> date;
  std::optional<Date> date_from;
  std::optional<Date> date_till;
  std::optional<Id> object_id;
  std::optional<Id> event_id;
  std::optional<Status> status;

  static constexpr About about = staff_tool(
      {.name = "booking_list",
       .summary = "Bookings and blocks in order of time, or an event's bookings. Default: from today on. Tier 1.",
       .effect = Effect::read,
       .right = "booking_view"});
  static constexpr Field fields[]{field<&BookingList::date>("date", "Only this service day."),
                                  field<&BookingList::date_from>("date_from", "Or from this one."),
                                  field<&BookingList::date_till>("date_till", "Up to this one."),
                                  field<&BookingList::object_id>("object_id", "Only of this object."),
                                  field<&BookingList::event_id>("event_id", "Only of this event, whatever the day."),
                                  field<&BookingList::status>("status", "Only with this status.")};

  Result<RawJson> run(Call& call) const {
    const Desk desk(call);
    if (date && (date_from || date_till)) return fail(Code::invalid, "date: give it, or date_from and date_till");
    const Days days = date ? Days{date, date} : Days{date_from.value_or(TRY(read_day(desk, {}))), date_till};
    const auto query = event_id ? Query{.index = "event_id", .equal = {key_part(*event_id)}} : TRY(days.range(desk));
    return show_page(desk, TRY(read(call.store, query, [this](const Booking& booking) {
                       return (!object_id || booking.object_id == object_id) && (!status || booking.status == status);
                     })));
  }
};

struct AttendeeList : Paging {
  using Base = Paging;
  Id event_id = 0;

  static constexpr About about =
      staff_tool({.name = "attendee_list",
                  .summary = "An event's tickets, with names, codes and check-in times, and its totals. Tier 1.",
                  .effect = Effect::read,
                  .right = "booking_view"});
  static constexpr Field fields[]{field<&AttendeeList::event_id>("event_id", "The event.", id_rules)};

  Result<RawJson> run(Call& call) const {
    const Desk desk(call);
    const Event event = TRY(load_event(call.store, event_id));
    const Stock stock(desk, event);
    const auto page = TRY(read(call.store, {.index = "event_id", .equal = {key_part(event_id)}},
                               [](const Booking& booking) { return takes_place(booking.status); }));
    JsonWriter out;
    out.begin_object().member("event_id", event_id).member("name", event.name).member("capacity", event.capacity);
    out.member("sold", stock.sold()).member("held", stock.held()).member("checked_in", stock.checked_in());
    out.member("places_left", stock.left({})).member("places_left_online", stock.left({.unverified = true}));
    out.key("items").begin_array();
    for (const Booking& booking : page.bookings) {
      for (const Ticket& ticket : booking.tickets) {
        write_ticket(out.begin_object(), desk, ticket);
        out.member("booking_id", booking.id).member("reference", booking.reference);
        out.member("booked_by", booking.contact.name).member("status", name_of(booking.status)).end_object();
      }
    }
    return out.end_array().optional_member("next_cursor", page.next_cursor).end_object().take_json();
  }
};

struct WaitlistList {
  std::optional<Date> date;
  std::optional<Id> event_id;

  static constexpr About about =
      staff_tool({.name = "waitlist_list",
                  .summary = "Who is waiting, oldest first, with open offers. Default: on any list. Tier 1.",
                  .effect = Effect::read,
                  .right = "booking_view"});
  static constexpr Field fields[]{field<&WaitlistList::date>("date", "Only for tables on this service day."),
                                  field<&WaitlistList::event_id>("event_id", "Only for this event.")};

  Result<RawJson> run(Call& call) const {
    constexpr std::uint32_t most_of_all_lists = 500;
    const Desk desk(call);
    std::vector<WaitlistEntry> entries;
    if (event_id) entries = entries_in(call.store, queue_of(*event_id));
    for (const Floor& floor : desk.venue->floors) {
      if (date) entries.append_range(entries_in(call.store, queue_of(floor.object.id, *date)));
    }
    const bool of_all_lists = !date && !event_id;
    if (of_all_lists) entries = Table<WaitlistEntry>(call.store).list({.limit = most_of_all_lists});
    JsonWriter out;
    out.begin_object().key("items").begin_array();
    for (const WaitlistEntry& entry : entries) {
      write_entry(out.begin_object(), desk, entry, Audience::staff);
      out.end_object();
    }
    return out.end_array().member("more", of_all_lists && entries.size() == most_of_all_lists).end_object().take_json();
  }
};

// It is also what makes `booking_override` a right that a group can be given.
struct ListBookingOverrides : Paging {
  using Base = Paging;
  std::optional<Date> date;

  static constexpr About about{.name = "list_booking_overrides",
                               .summary = "List the bookings that staff made or moved beyond hours, pacing or limits.",
                               .scope = "bookings:read",
                               .effect = Effect::read,
                               .right = override_right};
  static constexpr Field fields[]{field<&ListBookingOverrides::date>("date", "From this day on. Default: today.")};

  Result<RawJson> run(Call& call) const {
    if (!call.caller.rights.contains("booking_view")) return fail(Code::forbidden, "this needs the right booking_view");
    const Desk desk(call);
    const auto query = TRY(Days{TRY(read_day(desk, date))}.range(desk));
    return show_page(desk,
                     TRY(read(call.store, query, [](const Booking& each) { return !each.overridden_by.empty(); })));
  }
};

constexpr Tool searches[]{tool<BookingSearch>(), tool<CustomerSearch>()};
constexpr Tool lists[]{tool<BookingList>(), tool<WaitlistList>(), tool<AttendeeList>()};
constexpr Tool actions[]{tool<ListBookingOverrides>()};

}  // namespace

std::span<const Tool> search_tools() { return searches; }
std::span<const Tool> list_tools() { return lists; }
std::span<const Tool> booking_actions() { return actions; }

}  // namespace portico::booking
