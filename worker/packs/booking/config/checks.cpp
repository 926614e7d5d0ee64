#include "worker/packs/booking/config/checks.hpp"

#include <algorithm>

#include "shared/store/table.hpp"
#include "shared/text/ascii.hpp"
#include "shared/text/utf8.hpp"
#include "worker/packs/booking/contact.hpp"
#include "worker/packs/booking/stock.hpp"

namespace portico::booking {
namespace {

constexpr std::size_t most_objects = 100;
constexpr std::size_t most_exceptions = 1000;

Result<> check_name(std::string& name, std::string_view argument = "name") {
  name = std::string(trim(name));
  if (name.empty() || !is_one_line(name)) return fail(Code::invalid, argument, ": must be a name, on one line");
  return {};
}

bool has_money(const Hold& hold) { return hold.price > Money{}; }
bool has_money(const Booking& booking) {
  return booking.price > Money{} || booking.deposit > Money{} || !booking.payments.empty();
}

template <class Claimed>
bool any_has_money(Store& store) {
  Query query{.limit = 500, .reverse = true};
  for (std::vector<Claimed> page; !(page = Table<Claimed>(store).list(query)).empty();) {
    if (std::ranges::any_of(page, [](const Claimed& claim) { return has_money(claim); })) return true;
    query.before = key_part(page.back().id);
  }
  return false;
}

Result<> check_apart(const Sitting& a, const Sitting& b, std::string_view argument, std::string_view other) {
  if (a.last < b.first || b.last < a.first) return {};
  return fail(Code::conflict, argument, ": overlaps ", other, ", which seats from ", to_clock(b.first), " to ",
              to_clock(b.last));
}

Result<> check_combinations(const Floor& floor, DiningTable& table) {
  for (auto& [ids, min, max] : table.combinations) {
    // Callers may well name the table itself too.
    std::vector<Id> others;
    for (const Id id : ids) {
      if (table.id != 0 && id == table.id) continue;
      if (!floor.find_table(id))
        return fail(Code::not_found, "combinations: ", floor.object.name, " has no table ", id);
      if (!std::ranges::contains(others, id)) others.push_back(id);
    }
    if (others.empty()) return fail(Code::invalid, "combinations: each needs another table");
    if (min > max) return fail(Code::invalid, "combinations: min must not be above max");
    ids = std::move(others);
  }
  return {};
}

Result<> check_times(const Desk& desk, Event& event) {
  const auto read = [&desk](std::string& text, std::string_view argument) -> Result<Instant> {
    const auto instant = TRY(desk.venue->read_time(text, argument));
    text = desk.local(instant);
    return instant;
  };
  event.starts_at = TRY(read(event.date_from, "date_from"));
  event.ends_at = TRY(read(event.date_till, "date_till"));
  event.sale_starts_at = event.sale_from ? TRY(read(*event.sale_from, "sale_from")) : Instant();
  event.sale_ends_at = event.sale_till ? TRY(read(*event.sale_till, "sale_till")) : event.starts_at;
  if (event.ends_at <= event.starts_at) return fail(Code::invalid, "date_till: must be after date_from");
  if (event.sale_ends_at > event.ends_at) return fail(Code::invalid, "sale_till: must not be after date_till");
  if (event.sale_starts_at >= event.sale_ends_at) return fail(Code::invalid, "sale_from: must be before the sale ends");
  return {};
}

Result<> check_covers_sales(const Desk& desk, const Event& event) {
  const Stock stock(desk, event);
  if (const auto taken = stock.sold() + stock.held(); event.capacity < taken) {
    return fail(Code::conflict, "capacity: must be at least ", taken, ", as many are sold or held");
  }
  for (const auto& [name, quantity] : stock.taken()) {
    const auto type = std::ranges::find(event.ticket_types, name, &TicketType::name);
    if (quantity > (type == event.ticket_types.end() ? 0 : type->quota.value_or(quantity))) {
      return fail(Code::conflict, "ticket_types: must keep ", quote(name), " with a quota of at least ", quantity,
                  ", as many are sold or held");
    }
  }
  return {};
}

template <class T>
void erase_of_object(Store& store, Id object_id) {
  for (const T& record : Table<T>(store).list()) {
    if (record.object_id == object_id) Table<T>(store).erase(record.id);
  }
}

}  // namespace

Result<> check(const Desk& desk, Object& object) {
  if (object.id == 0 && desk.venue->floors.size() >= most_objects) {
    return fail(Code::too_large, "a venue has at most ", most_objects, " objects");
  }
  if (object.min_party > object.max_party) return fail(Code::invalid, "min_party: must not be above max_party");
  TRY(check_name(object.name));
  return check_amount(object.price, desk.settings().currency, "price");
}

Result<> check(const Desk& desk, DiningTable& table) {
  const Floor& floor = *TRY(desk.venue->choose_floor(table.object_id));
  table.object_id = floor.object.id;
  if (table.id != 0 && !floor.find_table(table.id)) {
    return fail(Code::invalid, "object_id: a table stays with its object; delete it and create another");
  }
  if (table.id == 0) {
    if (floor.tables.size() == TableSet::most_tables) {
      return fail(Code::too_large, "an object has at most ", TableSet::most_tables, " tables");
    }
    while (std::ranges::contains(floor.tables, table.bit, &DiningTable::bit)) ++table.bit;
  }
  if (table.min_seats > table.max_seats) return fail(Code::invalid, "min_seats: must not be above max_seats");
  TRY(check_name(table.name));
  return check_combinations(floor, table);
}

Result<> check(const Desk& desk, Shift& shift) {
  shift.object_id = TRY(desk.venue->choose_floor(shift.object_id))->object.id;
  const auto sitting = TRY(Sitting::of(shift));
  for (const Weekday day : shift.weekdays) {
    if (std::ranges::count(shift.weekdays, day) > 1)
      return fail(Code::invalid, "weekdays: has ", name_of(day), " twice");
  }
  for (const Shift& other : Table<Shift>(desk.store).list()) {
    const auto shared = std::ranges::find_first_of(other.weekdays, shift.weekdays);
    if (other.id == shift.id || other.object_id != shift.object_id || shared == other.weekdays.end()) continue;
    TRY(check_apart(sitting, TRY(Sitting::of(other)), "first_seating",
                    concat("shift ", other.id, " on ", name_of(*shared))));
  }
  return {};
}

Result<> check(const Desk& desk, Exception& exception) {
  if (exception.object_id) TRY(desk.venue->choose_floor(exception.object_id));
  if (exception.id == 0 && Table<Exception>(desk.store).list().size() >= most_exceptions) {
    return fail(Code::too_large, "a venue has at most ", most_exceptions, " exceptions; delete past ones");
  }
  const Date last = exception.date_till.value_or(exception.date_from);
  TRY(check_date(exception.date_from, "date_from"));
  TRY(check_date(last, "date_till"));
  if (last < exception.date_from) return fail(Code::invalid, "date_till: must not be before date_from");
  if (exception.closed != exception.shifts.empty()) {
    return fail(Code::invalid, "closed: give either closed as true, or shifts");
  }
  std::vector<Sitting> sittings;
  for (const Hours& hours : exception.shifts) {
    auto sitting = TRY(Sitting::make(hours));
    for (const Sitting& other : sittings) TRY(check_apart(sitting, other, "shifts", "another"));
    sittings.push_back(std::move(sitting));
  }
  return {};
}

Result<> check(const Desk& desk, Event& event) {
  TRY(check_name(event.name));
  TRY(check_times(desk, event));
  for (TicketType& type : event.ticket_types) {
    TRY(check_name(type.name, "ticket_types.name"));
    TRY(check_amount(type.price, desk.settings().currency, "ticket_types.price"));
    if (TRY(find_type(event, type.name)) != &type) {
      return fail(Code::invalid, "ticket_types: has ", quote(type.name), " twice");
    }
  }
  return check_covers_sales(desk, event);
}

Result<> check(const Desk& desk, Settings& settings) {
  settings.time_zone = TRY(Zone::find(settings.time_zone, "time_zone")).name();
  const auto currency = Currency::parse(settings.currency);
  if (!currency) return fail(Code::invalid, "currency: must be three letters, such as EUR");
  settings.currency = currency->code();
  // Totals would add the two.
  if (settings.currency != desk.settings().currency &&
      (any_has_money<Hold>(desk.store) || any_has_money<Booking>(desk.store))) {
    return fail(Code::conflict, "currency: cannot change, as there are bookings with amounts in ",
                desk.settings().currency);
  }
  if (!is_one_line(settings.name)) return fail(Code::invalid, "name: must be on one line");
  const auto& link = settings.payment_link;
  if (!link.empty() && (!link.starts_with("https://") || !is_one_line(link) || link.contains(' '))) {
    return fail(Code::invalid, "payment_link: must be an address that starts with https://");
  }
  return check_amount(settings.deposit_per_person, settings.currency, "deposit_per_person");
}

Result<> erase_parts(const Desk& desk, const Object& object) {
  erase_of_object<DiningTable>(desk.store, object.id);
  erase_of_object<Shift>(desk.store, object.id);
  erase_of_object<Exception>(desk.store, object.id);
  return {};
}

Result<> erase_parts(const Desk& desk, const DiningTable& table) {
  const auto has_it = [&table](const Combination& joined) { return std::ranges::contains(joined.tables, table.id); };
  for (DiningTable other : TRY(desk.venue->choose_floor(table.object_id))->tables) {
    if (std::erase_if(other.combinations, has_it) > 0) TRY(Table<DiningTable>(desk.store).save(other));
  }
  return {};
}

}  // namespace portico::booking
