#include "worker/packs/booking/demo.hpp"

#include <utility>

#include "shared/store/single.hpp"
#include "shared/store/table.hpp"
#include "worker/packs/booking/bookings.hpp"

namespace portico::booking {
namespace {

namespace chrono = std::chrono;

struct DemoTable {
  std::string_view area;
  std::int64_t min_seats;
  std::int64_t max_seats;
  Channel channel = Channel::online;
  // If not 0: the most that it seats when joined to the table before.
  std::int64_t joined = 0;
};

constexpr DemoTable demo_tables[]{{"Window", 1, 2},
                                  {"Window", 1, 2, Channel::online, 4},
                                  {"Window", 1, 2},
                                  {"Window", 1, 2, Channel::online, 4},
                                  {"Hall", 2, 4},
                                  {"Hall", 2, 4, Channel::online, 8},
                                  {"Hall", 2, 4},
                                  {"Hall", 2, 4, Channel::online, 8},
                                  {"Hall", 4, 6},
                                  {"Back room", 5, 8},
                                  {"Back room", 2, 4, Channel::staff},
                                  {"Bar", 1, 2, Channel::walk_in}};

struct DemoGuest {
  std::string_view name;
  std::string_view email;
  std::string_view time;
  std::int64_t number;
  std::string_view remarks;
};

constexpr DemoGuest demo_guests[]{
    {"Mina Okafor", "mina@example.com", "18:00", 2, "By the window, if possible"},
    {"Jonas Müller", "jonas@example.com", "18:30", 4, "One high chair"},
    {"Aylin Demir", "aylin@example.com", "19:00", 5, "Birthday; one guest has a nut allergy"},
    {"Pavel Novak", "pavel@example.com", "20:00", 2, ""},
    {"Greta Lind", "greta@example.com", "20:30", 3, ""}};

Result<> add_bookings(const Desk& desk, const Floor& floor, Date date) {
  for (const DemoGuest& guest : demo_guests) {
    const Wish wish{.number = guest.number, .rigor = Rigor::hours_and_pacing};
    const Instant from = desk.venue->zone.reaches(date, TRY(read_service_clock(guest.time, "time")));
    const auto placement = Finder(desk.store, *desk.venue, floor, wish).place(from);
    if (!placement) continue;
    auto booking = TRY(new_booking(desk, TRY(claim_table(desk, floor, wish, *placement)),
                                   {std::string(guest.name), std::string(guest.email)}));
    booking.remarks = guest.remarks;
    TRY(save_booking(desk, booking));
  }
  return {};
}

Result<> add_event(const Desk& desk, Event event, Date date) {
  event.starts_at = event.sale_ends_at = desk.venue->zone.reaches(date, chrono::hours(19));
  event.ends_at = event.starts_at + chrono::hours(3);
  event.date_from = desk.local(event.starts_at);
  event.date_till = desk.local(event.ends_at);
  return Table<Event>(desk.store).save(event);
}

}  // namespace

Result<> add_demo_restaurant(Context& context) {
  Store& store = context.store;
  const Id object = TRY(Table<Object>(store).add({.name = "Restaurant", .max_party = 8})).id;
  DiningTable before;
  for (std::int64_t bit = 0; const auto& [area, min_seats, max_seats, channel, joined] : demo_tables) {
    DiningTable table{{}, object, concat('T', bit + 1), std::string(area), min_seats, max_seats, channel};
    table.bit = bit++;
    if (joined != 0) table.combinations.push_back({{before.id}, max_seats + 1, joined});
    before = TRY(Table<DiningTable>(store).add(std::move(table)));
  }
  Shift dinner{{.name = "Dinner", .first_seating = "17:30", .last_seating = "22:00", .reset_minutes = 15}, object};
  dinner.weekdays = {Weekday::tuesday, Weekday::wednesday, Weekday::thursday,
                     Weekday::friday,  Weekday::saturday,  Weekday::sunday};
  dinner.pacing.online = 16;
  dinner.pacing.total = 24;
  TRY(Table<Shift>(store).save(dinner));
  save_single(store, Settings{.name = "Trattoria Esempio",
                              .address = "Beispielstraße 1, 10115 Berlin",
                              .phone = "+49 30 23125000",
                              .policy_text = "We keep your table for 15 minutes. For more than eight, please call."});
  return {};
}

Result<> add_demo_bookings(Context& context) {
  const Desk desk(context);
  const Floor& floor = *TRY(desk.venue->choose_floor({}));
  const Date today = desk.venue->service_time(desk.now()).date;
  const Date tomorrow = today + chrono::days(1);
  const Date saturday = tomorrow + (chrono::Saturday - chrono::weekday(tomorrow));
  TRY(add_bookings(desk, floor, today));
  TRY(add_bookings(desk, floor, saturday));
  // On Mondays, when the restaurant is closed.
  TRY(add_event(desk,
                {.name = "Wines of Piedmont",
                 .description = "Six wines, with small plates.",
                 .capacity = 24,
                 .order_limit = 6,
                 .ticket_types = {{"Standard", {4900}}, {"Without wine", {2900}, 6}}},
                saturday + chrono::days(9)));
  TRY(add_event(desk,
                {.name = "Jazz in the back room",
                 .description = "A trio plays standards.",
                 .capacity = 60,
                 .ticket_types = {{"Standard", {1800}}, {"Reduced", {1200}, 15}}},
                saturday + chrono::days(23)));
  Venue::mark_changed(desk.store);
  return {};
}

}  // namespace portico::booking
